"""Checks."""

from dataclasses import dataclass

from bot.play.actors import Bonus, Credit, bonus_using, discreet_actor
from bot.play.scene import Scene
from bot.rules.checks import Check, make_check
from bot.rules.hands import RANK_NAMES
from bot.rules.typed.dc import read_dc
from bot.rules.typed.text import read_name

MAX_LABEL = 100


@dataclass(frozen=True)
class CheckReport:
    credit: Credit
    label: str | None
    bonus: Bonus
    check: Check


def optional_dc(text: str | None, what: str = "DC") -> int | None:
    return None if text is None else read_dc(text, what)


def optional_label(text: str | None) -> str | None:
    return None if text is None else read_name(text, "A label", MAX_LABEL)


def hand_words(check: Check) -> str:
    """Such as "two pair" or "natural 1, minor malfunction"."""
    if check.natural == 1:
        return "natural 1" + (f", {check.malfunction} malfunction" if check.malfunction else "")
    return ("natural 20, " if check.natural else "") + RANK_NAMES[check.rank]


def check(
    scene: Scene,
    *,
    dc: str | None = None,
    bonus: int = 0,
    reliability: int | None = None,
    label: str | None = None,
    using: str | None = None,
    actor: str | None = None,
    secret: bool = False,
) -> CheckReport:
    target, label = optional_dc(dc), optional_label(label)
    who = discreet_actor(scene, actor, secret)
    added = bonus_using(who, using, bonus)
    with scene.drawing_for(who.name) as deck:
        result = make_check(deck, added.total, target, reliability, scene.house)
    scene.note_luck(result)

    report = CheckReport(who.credit, label, added, result)
    about = label or (added.terms[0].name if using else None)
    verdict = f"{'passed' if result.success else 'failed'} a DC {target}" if target else "made a"
    summary = f"{who.credit} {verdict} check{f' ({about})' if about else ''} at {added.total:+}"
    scene.log("check", f"{summary}: {hand_words(result)}.", report, undoable=not scene.secret)
    return report
