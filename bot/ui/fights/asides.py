"""What an attack's result must say besides its hands and its damage."""

from bot.game.core.events import unmarked
from bot.game.fights.attack_record import Gunfire, Lost
from bot.rules.fights.fight import Mode
from bot.rules.fights.volleys import Why
from bot.rules.shooting import Shot
from bot.ui.fights import dice_shot
from bot.ui.people import left_out_words, names_of
from bot.ui.text import clip, count, safe

_BEYOND = {Mode.BURST: "fire bursts", Mode.BLAST: "blast", Mode.SUPPRESS: "suppress"}
_WHY = {
    Why.OUT: "out of the fight",
    Why.TURN_LOST: "this turn is lost",
    Why.RELOADED: "reloading took the turn's attack",
    Why.BROKEN: "the weapon is broken",
    Why.EMPTY: "too few shots are left",
}
_LONGEST = 300


def _text(sentence: str) -> str:
    return clip(safe(unmarked(sentence)[0]), _LONGEST)


def lines(report: Gunfire) -> list[str]:
    first, last, landed = report.strikes[0], report.strikes[-1], not (report.pending or report.too_late)
    found = [f"On a hit: {_text(note)}" for note in dict.fromkeys(one.note for one in report.strikes) if note]
    found += [_text(sentence) for sentence in lost_words(report.lost)]
    if left := sum(rest.left for rest in report.unfinished) * landed:
        found.append(f"{count(left, 'attack')} not drawn can go to another target")
    for burn in report.burns[:5]:
        how = f"took {burn.amount}" if burn.amount >= 0 else "healed"
        found.append(
            f"**{safe(burn.name)}** {how} from conditions as its turn began{dice_shot.health_words(burn)}"
        )
    if len(report.strikes) == 1 and first.stopped:
        pending = [f"**{safe(first.weapon)} breaks when revealed**"]
        found += pending if report.pending else dice_shot.stopped_lines(first) * landed
    if landed and last.shots_left is not None and first.who == last.who:
        found.append(f"{count(last.shots_left, 'shot')} left")
    if report.setup.ignores_dr:
        found.append("*Ignores damage reduction*")
    if report.setup.modifier and isinstance(first.result, Shot):
        found.append("*No bonus changes the dice of a weapon built from cards*")
    if first.out_of_turn:
        found.append("*Made out of turn*")
    if first.beyond_weapon:
        found.append(f"*Beyond what the weapon does: it is not made to {_BEYOND[first.mode]}*")
    if report.total and (report.too_late or report.outside_fight):
        why = "Revealed after its turn" if report.too_late else "Outside a fight"
        found.append(f"*{why}, so no hit points changed. `/hp` applies the damage.*")
    return found + [_text(one) for one in (left_out_words(report.left_out), *report.remarks) if one]


def lost_words(lost: tuple[Lost, ...]) -> list[str]:
    sentences = []
    for why in dict.fromkeys(one.stop.why for one in lost):
        those = [one for one in lost if one.stop.why is why]
        attacks = count(sum(one.stop.left for one in those), "attack")
        sentences.append(f"{names_of([one.who for one in those])} could not make {attacks}: {_WHY[why]}.")
    return sentences
