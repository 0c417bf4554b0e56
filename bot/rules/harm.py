"""How harm lands, and how it is healed. Nothing else changes a creature's hit points in play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.characters import MAX_HP, Sheet
from bot.rules.creatures import Creature


@dataclass(frozen=True)
class Lot:
    """Damage that meets its target's defences as one sum, such as one bullet of a burst."""

    amount: int
    reducible: bool = False  # it is a weapon's, so damage reduction comes off it


@dataclass(frozen=True)
class Harm:
    """What some damage did to one creature, which may be nothing."""

    lots: tuple[Lot, ...]
    nonlethal: bool
    stopped: int  # by its defences
    amount: int  # that got through
    health: str | None = None  # afterwards, or none if it has not landed
    felled: bool = False
    was_out: bool = False

    @property
    def dealt(self) -> int:
        """The damage before any was stopped."""
        return self.amount + self.stopped


def weigh(sheet: Sheet, lots: Sequence[Lot], *, nonlethal: bool = False) -> Harm:
    """Return what this damage would do to a creature with this sheet, without doing it."""
    stopped = _stopped(sheet, lots)
    return Harm(tuple(lots), nonlethal, stopped, sum(lot.amount for lot in lots) - stopped)


def _stopped(sheet: Sheet, lots: Sequence[Lot]) -> int:
    return sum(min(sheet.dr, lot.amount) for lot in lots if lot.reducible)


def land(creature: Creature, lots: Sequence[Lot], *, nonlethal: bool = False) -> Harm:
    """Deal the damage, less what the creature's defences stop."""
    sheet, was_out = creature.sheet, creature.is_out
    weighed = weigh(sheet, lots, nonlethal=nonlethal)
    amount = weighed.amount
    if amount and nonlethal:
        creature.sheet = replace(sheet, nonlethal=min(sheet.nonlethal + amount, 2 * MAX_HP))
    elif amount:
        lowest = 0 if creature.is_npc else -MAX_HP
        wounds = min(sheet.wounds + amount, sheet.full_hp - lowest)
        creature.sheet = replace(sheet, wounds=wounds, stable=False)
    felled = not was_out and creature.is_out
    return Harm(weighed.lots, nonlethal, weighed.stopped, amount, creature.health, felled, was_out)


def heal(creature: Creature, amount: int) -> int:
    """Give back hit points, and return how many were really regained.

    Any healing makes the dying stable, and removes as much nonlethal damage.
    """
    sheet = creature.sheet
    if not amount:
        return 0
    regained = min(amount, sheet.wounds)
    creature.sheet = replace(
        sheet,
        wounds=sheet.wounds - regained,
        nonlethal=max(sheet.nonlethal - amount, 0),
        stable=sheet.hp_left + regained < 0,
    )
    return regained


def set_hp(creature: Creature, hp: int) -> None:
    """Wound or heal the creature until it has this many hit points."""
    if hp < creature.hp:
        land(creature, [Lot(creature.hp - hp)])
    else:
        heal(creature, hp - creature.hp)
