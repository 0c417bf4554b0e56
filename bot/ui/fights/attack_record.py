"""The history's sentence for an attack. Its message is drawn in `attack_message`."""

from dataclasses import replace

from bot.game.fights.attack_record import Gunfire, Strike
from bot.rules.attacks import Attack, Suppression
from bot.rules.fights.fight import Mode
from bot.rules.hands import RANK_NAMES
from bot.rules.shooting import Shot
from bot.ui.cards.checks import made_words
from bot.ui.fights.attack_message import gunfire
from bot.ui.fights.harm import taken_in
from bot.ui.fights.working import is_area, shows_need
from bot.ui.people import weapon_of
from bot.ui.results import shows, tells
from bot.ui.text import signed

_VERBS = {Mode.BURST: "fired a burst with", Mode.BLAST: "blasted with", Mode.SUPPRESS: "suppressed with"}


def _how_words(strike: Strike) -> str:
    result = strike.result
    if isinstance(result, Shot):
        return "rolled " + " ".join(str(die.face) for die in result.salvo.dice)
    check, area = result.check, is_area(strike)
    verdict = ("passed" if check.success else "failed") if area else "hit" if check.success else "missed"
    against = f" against {'DC' if area else 'AC'} {check.dc}" if shows_need(strike) else ""
    words = f"at {signed(check.modifier)}{against}: {made_words(check)}, {verdict}"
    if isinstance(result, Suppression) and result.volley_hand:
        words += f"; the volley was {RANK_NAMES[result.volley_hand.rank]}"
    return words


def _strike_words(strike: Strike, attacker: str) -> str:
    harm = [
        f"{one.damage_words}{f' to {one.wound.who}' if one.wound.name else ''}{one.stopped_words}"
        + ", who went down" * one.wound.felled
        for one in taken_in(strike)
    ]
    if not harm and isinstance(strike.result, Attack):
        harm = [f"{strike.result.total} damage"]
    verb = "attacked with" if isinstance(strike.result, Shot) else _VERBS.get(strike.mode, "attacked with")
    deed = f"{verb} {weapon_of(strike.attacker, strike.blow or strike.weapon)}"
    broke = " The weapon broke." if strike.stopped else ""
    deed += ", out of turn" * strike.out_of_turn
    return f"{attacker} {deed} ({_how_words(strike)}): {', '.join(harm)}.{broke}"


@tells(Gunfire)
def _told(report: Gunfire) -> str:
    first, *others = report.strikes
    words = [_strike_words(first, replace(report.credit, who=first.who).marked)]
    words += [_strike_words(one, str(one.attacker)) for one in others]
    words += [f"{one.who} took {one.amount} from conditions." for one in report.burns if one.amount > 0]
    return " ".join(words)


shows(Gunfire)(gunfire)
