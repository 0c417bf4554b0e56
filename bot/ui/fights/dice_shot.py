"""A card-built weapon's shot, with every die."""

from collections.abc import Iterable

from bot.rules.fights.strikes import Strike
from bot.rules.forge import Keyword, Stat
from bot.rules.shooting import NO_SAVE, Defence, Die, Salvo, Shot
from bot.ui.fights.harm_words import Taken, health_words, taken_in
from bot.ui.text import count, short, small_print


def dice_words(dice: Iterable[Die]) -> str:
    faces = (f"{die.rerolled_from}→{die.face}" if die.rerolled_from else str(die.face) for die in dice)
    return f"`{' '.join(faces)}`"


def title(shot: Shot, damage_words: str) -> str:
    hits = shot.salvo.hits + sum(cut.salvo.hits for cut in shot.cuts)
    verdict = f"{count(hits, 'hit')} for {damage_words}" if hits else "Miss"
    return f"{verdict}, and it breaks" if shot.breaks else verdict


def _hit_words(salvo: Salvo) -> str:
    return count(salvo.hits, "hit") + (f" ({salvo.brutal} Brutal: no save)" if salvo.brutal else "")


def in_brief(shot: Shot) -> str:
    """Describe a shot in one line, for a volley of several."""
    cuts = f" and {sum(cut.salvo.hits for cut in shot.cuts)} Bladed" if shot.cuts else ""
    failures = sum(defence.failures for defence in (*shot.defences, *(cut.defence for cut in shot.cuts)))
    unsaved = f", {failures} unsaved" if shot.salvo.hits or shot.cuts else ""
    return f"rolled {dice_words(shot.salvo.dice)} {count(shot.salvo.hits, 'hit')}{cuts}{unsaved}"


def _defence_words(defence: Defence, taken: Taken, per_failure: int) -> str:
    if defence.dice:
        rolled = f"saves on {defence.needed}+ `{' '.join(map(str, defence.dice))}`"
    elif defence.failures:
        rolled = "has no save" if defence.needed == NO_SAVE else "can't save"
    else:
        return "no damage"
    harm = f"**{defence.total}**{taken.stopped_words}{health_words(taken.harm)}"
    return f"{rolled}: {defence.failures} failed × {per_failure} = {harm}"


def lines(strike: Strike, shot: Shot, name_length: int) -> list[str]:
    build, harms = shot.build, iter(taken_in(strike))
    found = [
        f"## {dice_words(shot.salvo.dice)}",
        f"{_hit_words(shot.salvo)}, hitting on {build.final[Stat.HIT]}+",
    ]
    for defence in shot.defences:
        taken = next(harms)
        name = short(taken.target.name, name_length)
        found.append(f"**{name}** {_defence_words(defence, taken, shot.per_failure)}")
    for cut, taken in zip(shot.cuts, harms, strict=True):
        found.append(
            f"Bladed, on **{short(taken.target.name, name_length)}** {dice_words(cut.salvo.dice)} "
            f"{_hit_words(cut.salvo)}, {_defence_words(cut.defence, taken, shot.per_failure)}"
        )
    if shot.reliability_die:
        verdict = "fails" if shot.breaks else "holds"
        found += small_print(
            f"Reliability {build.final[Stat.RELIABILITY]}+: {dice_words([shot.reliability_die])} {verdict}"
        )
    return found + small_print(*(f"{keyword}: {KEYWORD_RULES[keyword]}" for keyword in build.keywords))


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
