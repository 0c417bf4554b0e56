"""Checks: against a DC, against someone, or to make the dying stable."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from bot.game.cards import opposed
from bot.game.core.actors import Actor, Bonus, Credit, bonus_named, bonus_using, discreet_actor, using_or_in
from bot.game.core.events import DrawEvent, Who
from bot.game.core.options import optional_dc, optional_label
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.rules.checks import Check, make_check
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.skills import FIRST_AID_DC, is_first_aid
from bot.store import log
from bot.store.log import Weight


@dataclass(frozen=True)
class CheckReport(DrawEvent):
    kind: ClassVar = "check"

    credit: Credit
    label: str | None
    bonus: Bonus
    check: Check
    _: KW_ONLY
    using: str | None = None
    typed: int = 0  # the part of the bonus that is not the sheet's
    patient: Who | None = None  # who is stable if it succeeded
    # The label of a check that this one repeats, beside who typed it, so that it is forgotten with them.
    earlier_label: Who | None = None

    @property
    def weight(self) -> Weight:
        saved_a_life = self.patient and self.check.success
        return Weight.NOTABLE if self.check.natural or saved_a_life else Weight.ORDINARY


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
    against: str | None = None,
) -> "CheckReport | opposed.Challenged":
    """With `against`, an opposed check; or with Heal, on a character, first aid."""
    target, label, using = optional_dc(dc), optional_label(label), using_or_in(using, dc)
    who = discreet_actor(scene, actor, secret)
    added = bonus_using(who, using, bonus)
    if against is None:
        return _draw(scene, who, added, bonus, target, reliability, label)
    other = opposed.find_rival(scene, who, against)
    if is_first_aid(added.using) and not other.is_npc:
        if other.is_dying and target not in (None, FIRST_AID_DC):
            raise Invalid(f"Making the dying stable is always DC {FIRST_AID_DC}. Leave out dc.")
        return _first_aid(scene, who, added, bonus, reliability, label, other)
    if other.is_dying and not other.is_npc:
        raise Illegal(
            f"{other.name} is dying, and can't oppose a check. For first aid, try using:Heal with no dc."
        )
    if target is not None or reliability is not None:
        raise Invalid("An opposed check has no DC and no reliability. Try /check using:Bluff against:Ada.")
    return opposed.challenge(scene, who, added, label, other)


def _draw(
    scene: Scene, who: Actor, bonus: Bonus, typed: int, dc: int | None, gizmo: int | None, label: str | None
) -> CheckReport:
    with scene.drawing_for(who.name, who.credit.user_id) as deck:
        result = make_check(deck, bonus.total, dc, gizmo, scene.house)
    scene.note_luck(result)
    return CheckReport(who.credit, label, bonus, result, using=bonus.using, typed=typed)


def _first_aid(
    scene: Scene, who: Actor, bonus: Bonus, typed: int, gizmo: int | None, label: str | None, one: Creature
) -> CheckReport:
    if not one.is_dying:
        raise Illegal(
            f"{one.name} is {one.sheet.state or 'up'}, not dying. /hp heal:3 gives hit points back."
        )
    if who.creature.is_out:
        raise Illegal(f"{who.name} is down, and can't tend anyone.")
    if scene.secret:
        raise Illegal("Everyone would see the dying become stable, so that check can't be made in secret.")
    report = _draw(scene, who, bonus, typed, FIRST_AID_DC, gizmo, label)
    if report.check.success:
        one.sheet = replace(one.sheet, stable=True)
    return replace(report, patient=who_is(one))


def again(scene: Scene, entry_id: int) -> CheckReport:
    """The check in this entry, for the caller and with their own sheet."""
    entry = log.load(scene.db, scene.campaign.id, entry_id)
    if not (entry and entry.outcome and entry.kind == CheckReport.kind) or entry.secret or entry.imported:
        raise Stale("That check is no longer in the history. Make a new one with /check.")
    if entry.undone:
        raise Stale("That check was undone. Make a new one with /check.")
    first, who = CheckReport.of_entry(entry), discreet_actor(scene, None)
    bonus, gizmo = bonus_named(who, first.using, first.typed), first.check.reliability
    if first.patient is None:
        report = _draw(scene, who, bonus, first.typed, first.check.dc, gizmo, None)
    elif first.patient.user_id is None:
        raise Stale("Whoever that check was for is no longer here.")
    else:
        patient = opposed.find_rival(scene, who, first.patient.name)
        if (patient.name, patient.user_id) != (first.patient.name, first.patient.user_id):
            raise Stale("Whoever that check was for is gone, or has a new name. Make a new one with /check.")
        report = _first_aid(scene, who, bonus, first.typed, gizmo, None, patient)
    label = Who(first.label, entry.user_id) if first.label else first.earlier_label
    return replace(report, earlier_label=label)
