"""A card-built weapon's shot, with every die."""

from collections.abc import Iterable

from bot.game.core.roster import Wound
from bot.game.fights.attacks import Strike
from bot.rules.forge import Keyword, Stat
from bot.rules.shooting import NO_SAVE, Defence, Die, Salvo, Shot
from bot.ui.text import count, safe, short


def health_words(wound: Wound) -> str:
    return f" · {wound.health}" if wound.health else ""


def wound_line(wound: Wound, name_length: int) -> str:
    return f"**{short(wound.name, name_length)}** takes {wound.amount}{health_words(wound)}"


def stopped_lines(strike: Strike) -> list[str]:
    return [f"**{safe(strike.weapon)} is broken** until it is repaired"] if strike.stopped else []


def dice_words(dice: Iterable[Die]) -> str:
    faces = (f"{die.rerolled_from}→{die.face}" if die.rerolled_from else str(die.face) for die in dice)
    return f"`{' '.join(faces)}`"


def title(shot: Shot) -> str:
    hits = shot.salvo.hits + sum(cut.salvo.hits for cut in shot.cuts)
    total = sum(one.total for one in shot.defences) + sum(cut.defence.total for cut in shot.cuts)
    return (f"{count(hits, 'hit')} for {total} damage" if hits else "Miss") + (
        ", and it breaks" if shot.breaks else ""
    )


def _hit_words(salvo: Salvo) -> str:
    return count(salvo.hits, "hit") + (f" ({salvo.brutal} Brutal: no save)" if salvo.brutal else "")


def _defence_words(defence: Defence, wound: Wound, per_failure: int) -> str:
    if defence.dice:
        rolled = f"saves on {defence.needed}+ `{' '.join(map(str, defence.dice))}`"
    elif defence.failures:
        rolled = "has no save" if defence.needed == NO_SAVE else "can't save"
    else:
        return "no damage"
    return f"{rolled}: {defence.failures} failed × {per_failure} = **{defence.total}**{health_words(wound)}"


def lines(strike: Strike, shot: Shot, name_length: int) -> list[str]:
    build, wounds = shot.build, iter(strike.wounds)
    found = [
        f"Attack dice, hitting on {build.final[Stat.HIT]}+: {dice_words(shot.salvo.dice)}",
        _hit_words(shot.salvo),
    ]
    for defence in shot.defences:
        wound = next(wounds)
        found.append(
            f"**{short(wound.name, name_length)}** {_defence_words(defence, wound, shot.per_failure)}"
        )
    for cut, wound in zip(shot.cuts, wounds, strict=True):
        found.append(
            f"Bladed, on **{short(wound.name, name_length)}** {dice_words(cut.salvo.dice)} "
            f"{_hit_words(cut.salvo)}, {_defence_words(cut.defence, wound, shot.per_failure)}"
        )
    if shot.reliability_die:
        verdict = "fails" if shot.breaks else "holds"
        found.append(
            f"Reliability {build.final[Stat.RELIABILITY]}+: {dice_words([shot.reliability_die])} {verdict}"
        )
    if build.keywords:
        found.append("; ".join(f"*{keyword}*: {KEYWORD_RULES[keyword]}" for keyword in build.keywords))
    return found + stopped_lines(strike)


KEYWORD_RULES = {
    Keyword.BLADED: "also 1 attack on each unit within 2″ of the shooter",
    Keyword.RUGGED: "a failed reliability die is rerolled",
    Keyword.UNBREAKABLE: "no reliability die",
    Keyword.PIERCING: "saves need 1 more",
    Keyword.BRUTAL: "an attack die of 6 allows no save",
    Keyword.HEAVY: "+1 damage for each failed save",
    Keyword.STEADY: "attack dice of 1 are rerolled",
    Keyword.RAPID: "an attack die of 6 that hits, hits twice",
    Keyword.TWINNED: "missed attack dice are rerolled",
    Keyword.SCOPED: "reaches 4″ past its range",
    Keyword.SCATTERING: "reaches 1″ past its radius",
    Keyword.SHATTERING: "reaches 2″ past its radius",
}
