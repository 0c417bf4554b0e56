"""Checks: against a DC, against someone, or to make the dying stable."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from bot.game.cards import opposed
from bot.game.core.actors import Actor, Bonus, Credit, bonus_named, bonus_using, discreet_actor, using_or_in
from bot.game.core.events import DrawEvent, Who
from bot.game.core.options import optional_dc, optional_label
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.rules.characters import ABILITIES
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


@dataclass(frozen=True)
class _Attempt:
    """Who makes a check, and with what."""

    actor: Actor
    bonus: Bonus
    typed: int  # the part of the bonus that is not the sheet's
    reliability: int | None
    label: str | None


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
) -> CheckReport | opposed.Challenged:
    """Make a check. With `against` it is an opposed check, or with Heal on a character, first aid."""
    number = optional_dc(dc)
    label = optional_label(label)
    using = using_or_in(using, dc)
    who = discreet_actor(scene, actor, secret)
    attempt = _Attempt(who, bonus_using(who, using, bonus), typed=bonus, reliability=reliability, label=label)
    if against is None:
        return _draw(scene, attempt, number)
    other = opposed.find_rival(scene, who, against)
    if is_first_aid(attempt.bonus.using) and not other.is_npc:
        if other.is_dying and number not in (None, FIRST_AID_DC):
            raise Invalid(f"Making the dying stable is always DC {FIRST_AID_DC}. Leave out dc.")
        return _first_aid(scene, attempt, other)
    if other.is_dying and not other.is_npc:
        raise Illegal(
            f"{other.name} is dying, and can't oppose a check. For first aid, try using:Heal with no dc."
        )
    if number is not None or reliability is not None:
        raise Invalid("An opposed check has no DC and no reliability. Try /check using:Bluff against:Ada.")
    return opposed.challenge(scene, who, attempt.bonus, label, other)


def _draw(scene: Scene, attempt: _Attempt, dc: int | None) -> CheckReport:
    actor, bonus = attempt.actor, attempt.bonus
    # A save or an ability check may still be called for, such as to see whether they live.
    is_skill = bonus.using is not None and bonus.using not in (*ABILITIES, *actor.sheet.saves)
    if is_skill and actor.creature.is_out:
        raise Illegal(f"{actor.name} is {actor.creature.state}, and can't use a skill.")
    with scene.drawing_for(actor.name, actor.credit.user_id) as deck:
        result = make_check(deck, bonus.total, dc, attempt.reliability, scene.house)
    scene.note_luck(result)
    return CheckReport(actor.credit, attempt.label, bonus, result, using=bonus.using, typed=attempt.typed)


def _first_aid(scene: Scene, attempt: _Attempt, patient: Creature) -> CheckReport:
    if not patient.is_dying:
        raise Illegal(
            f"{patient.name} is {patient.sheet.state or 'up'}, not dying. /hp heal:3 gives hit points back."
        )
    if attempt.actor.creature.is_out:
        raise Illegal(f"{attempt.actor.name} is down, and can't tend anyone.")
    if scene.secret:
        raise Illegal("Everyone would see the dying become stable, so that check can't be made in secret.")
    report = _draw(scene, attempt, FIRST_AID_DC)
    if report.check.success:
        patient.sheet = replace(patient.sheet, stable=True)
    return replace(report, patient=who_is(patient))


def again(scene: Scene, entry_id: int) -> CheckReport:
    """Make the check in this entry again, for the caller and with their own sheet."""
    entry = log.load(scene.db, scene.campaign.id, entry_id)
    if not (entry and entry.outcome and entry.kind == CheckReport.kind) or entry.secret or entry.imported:
        raise Stale("That check is no longer in the history. Make a new one with /check.")
    if entry.undone:
        raise Stale("That check was undone. Make a new one with /check.")
    first = CheckReport.of_entry(entry)
    who = discreet_actor(scene, None)
    bonus = bonus_named(who, first.using, first.typed)
    attempt = _Attempt(who, bonus, typed=first.typed, reliability=first.check.reliability, label=None)
    if first.patient is None:
        report = _draw(scene, attempt, first.check.dc)
    elif first.patient.user_id is None:
        raise Stale("Whoever that check was for is no longer here.")
    else:
        patient = opposed.find_rival(scene, who, first.patient.name)
        if (patient.name, patient.user_id) != (first.patient.name, first.patient.user_id):
            raise Stale("Whoever that check was for is gone, or has a new name. Make a new one with /check.")
        report = _first_aid(scene, attempt, patient)
    label = Who(first.label, entry.user_id) if first.label else first.earlier_label
    return replace(report, earlier_label=label)
