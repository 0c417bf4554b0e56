"""The history's sentence for an attack, and what its message must say besides its hands and its damage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.game.core.events import Who, theirs, unmarked
from bot.game.fights.attacks import AttackReport, Scorch
from bot.game.fights.reloading import Reloaded
from bot.rules.creatures import Tag
from bot.rules.d20_attacks import Attack, Suppression
from bot.rules.fights.fight import Mode
from bot.rules.fights.strikes import Strike
from bot.rules.fights.volleys import Stop, Why
from bot.rules.hands import RANK_NAMES
from bot.rules.shooting import Shot
from bot.ui.cards.check_messages import made_words
from bot.ui.fights.attack_working import ALWAYS_HITS, shows_need
from bot.ui.fights.harm_words import Taken, taken_in
from bot.ui.people import left_out_words, names_of, weapon_of
from bot.ui.power_words import casting_line, casting_words, payment_words
from bot.ui.results import tells
from bot.ui.text import clip, count, safe, short, signed

_VERBS = {Mode.BURST: "fired a burst with", Mode.BLAST: "blasted with", Mode.SUPPRESS: "suppressed with"}
_BEYOND = {Mode.BURST: "fire bursts", Mode.BLAST: "blast", Mode.SUPPRESS: "suppress"}
_WHY = {
    Why.OUT: "out of the fight",
    Why.TURN_LOST: "this turn is lost",
    Why.RELOADED: "reloading took the turn's attack",
    Why.BROKEN: "the weapon is broken",
    Why.EMPTY: "too few shots are left",
}
_LONGEST_ASIDE = 300


def _who(tag: Tag) -> Who:
    return Who(tag.name, tag.user_id)


def _how_words(report: AttackReport, strike: Strike) -> str:
    result = strike.result
    if isinstance(result, Shot):
        return "rolled " + " ".join(str(die.face) for die in result.salvo.dice)
    check = result.check
    if not check.cards:
        return f"it {ALWAYS_HITS}"
    if strike.mode.is_area:
        figure, verdict = "DC", "passed" if check.success else "failed"
    else:
        figure, verdict = "AC", "hit" if check.success else "missed"
    against = f" against {figure} {check.dc}" if shows_need(report, strike) else ""
    if any(impact.typed_ac for impact in strike.impacts):
        against += ", with a typed AC" if strike.mode.is_area else ", as typed"
    words = f"at {signed(check.modifier)}{against}: {made_words(check)}, {verdict}"
    if isinstance(result, Suppression) and result.volley_hand:
        words += f"; the volley was {RANK_NAMES[result.volley_hand.rank]}"
    return words


def _harm_words(taken: Taken) -> str:
    to = f" to {_who(taken.target)}" if taken.target.name else ""
    return f"{taken.damage_words}{to}{taken.stopped_words}{', who went down' if taken.harm.felled else ''}"


def _strike_words(report: AttackReport, strike: Strike, attacker: str) -> str:
    harms = ", ".join(map(_harm_words, taken_in(strike)))
    if not harms and isinstance(strike.result, Attack):
        harms = f"{strike.result.total} damage"
    verb = "attacked with" if isinstance(strike.result, Shot) else _VERBS.get(strike.mode, "attacked with")
    deed = f"{verb} {weapon_of(_who(strike.attacker), strike.blow)}"
    if report.out_of_turn:
        deed += ", out of turn"
    broke = " The weapon broke." if report.broke(strike) else ""
    sentences = [f"{attacker} {deed} ({_how_words(report, strike)}): {harms}.{broke}"]
    for casting in strike.castings:
        happened = f"{casting.power.name}: {casting_words(casting)}"
        sentences.append(
            f"{_who(casting.target)}, {theirs(happened, strike.attacker.user_id, stand_in='a power')}."
        )
    return " ".join(sentences)


@tells(AttackReport)
def _attacked(report: AttackReport) -> str:
    first, *others = report.volley.strikes
    words = [_strike_words(report, first, replace(report.credit, who=first.attacker.name).marked)]
    words += [_strike_words(report, strike, str(_who(strike.attacker))) for strike in others]
    return " ".join([*words, *scorch_sentences(report.burns)])


def scorch_sentences(burns: Sequence[Scorch]) -> list[str]:
    return [f"{burn.who} took {burn.amount} from conditions." for burn in burns if burn.amount > 0]


def scorch_lines(burns: Sequence[Scorch]) -> Iterator[str]:
    """Yield a line of markup for each of the first few ambushers whom their conditions hurt or healed."""
    for burn in burns[:5]:
        how = f"took {burn.amount}" if burn.amount >= 0 else "healed"
        yield f"**{safe(burn.who.name)}** {how} from conditions as its turn began · {burn.health}"


@tells(Reloaded)
def _reloaded(event: Reloaded) -> str:
    weapon = weapon_of(event.holder, event.weapon)
    words = f"{event.credit.marked} reloaded {weapon}: {count(event.shots, 'shot')}."
    return f"{words} That takes a turn's attack." if event.took_attack else words


def _text(sentence: str) -> str:
    return clip(safe(unmarked(sentence)[0]), _LONGEST_ASIDE)


def _lost_words(stops: Sequence[Stop]) -> Iterator[str]:
    for why in dict.fromkeys(stop.why for stop in stops):
        those = [stop for stop in stops if stop.why is why]
        attacks = count(sum(stop.left for stop in those), "attack")
        yield f"{names_of([_who(stop.attacker) for stop in those])} could not make {attacks}: {_WHY[why]}."


def asides(report: AttackReport) -> Iterator[str]:
    """Yield a line of markup for each thing that the table must be told besides the result."""
    volley, landed = report.volley, not (report.pending or report.too_late)
    first = volley.strikes[0]
    wielding = report.wielding(first)
    for note in dict.fromkeys(strike.note for strike in volley.strikes if strike.note):
        yield f"On a hit: {_text(note)}"
    for casting in volley.castings:
        power = casting.power
        against = f" ({power.save.name} {power.save.dc})" if power.save else ""
        label = f"{safe(power.name)}{against} → **{short(casting.target.name or 'the target', 24)}**"
        yield casting_line(
            casting if landed else replace(casting, aftermath=None, threat=None), label, with_effect=True
        )
        if casting.aftermath and casting.aftermath.note:
            yield f"“{_text(casting.aftermath.note)}”"
    for payment in (payment for strike in volley.strikes for payment in strike.payments):
        if first.attacker.user_id and (words := payment_words(payment)):
            yield _text(f"{payment.power} · {words}")
    yield from map(_text, _lost_words(volley.stops))
    if landed and volley.unfinished:
        left = sum(rest.left for rest in volley.unfinished)
        yield f"{count(left, 'attack')} not drawn can go to another target"
    yield from scorch_lines(report.burns)
    if len(volley.strikes) == 1 and report.broke(first):
        if report.pending:
            yield f"**{safe(first.weapon)} breaks when revealed**"
        elif landed:
            yield f"**{safe(first.weapon)} is broken** until it is repaired"
    if landed and wielding.shots is not None and first.attacker == volley.strikes[-1].attacker:
        yield f"{count(wielding.shots - sum(strike.shots for strike in volley.strikes), 'shot')} left"
    if any(impact.typed_ac for impact in volley.impacts):
        yield "*The AC was typed, in place of the target's own*"
    if report.setup.ignores_dr:
        yield "*Ignores damage reduction*"
    if report.setup.modifier and isinstance(first.result, Shot):
        yield "*No bonus changes the dice of a weapon built from cards*"
    if report.out_of_turn:
        yield "*Made out of turn*"
    if wielding.beyond_weapon:
        yield f"*Beyond what the weapon does: it is not made to {_BEYOND[first.mode]}*"
    if volley.total and (report.too_late or report.outside_fight):
        why = "Revealed after its turn" if report.too_late else "Outside a fight"
        yield f"*{why}, so no hit points changed. `/hp` applies the damage.*"
    if report.left_out:
        yield _text(left_out_words(report.left_out))
    yield from map(_text, report.remarks)
