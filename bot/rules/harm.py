"""How harm lands on a creature, and how it is healed: hit points, and conditions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from bot.rules.characters import MAX_HP, Regrowth, Sheet
from bot.rules.conditions import MAX_CONDITIONS, Condition, renewed
from bot.rules.creatures import Creature
from bot.rules.effects import Clause, Does
from bot.rules.errors import Illegal
from bot.rules.modifiers import clauses_of, is_immune, reduction
from bot.rules.parsing.tidying import fold


@dataclass(frozen=True)
class Lot:
    """Damage that meets its target's defences as one sum, such as one bullet of a burst."""

    amount: int
    reducible: bool = False  # it is a weapon's, so damage reduction comes off it unless it has a type
    type: str | None = None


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
    stopped_by: str = "damage reduction"
    absorbed: int = 0  # of the amount, by temporary hit points
    stopped_regeneration: bool = field(default=False, kw_only=True)

    @property
    def dealt(self) -> int:
        """The damage before any was stopped."""
        return self.amount + self.stopped

    @property
    def met_vulnerability(self) -> bool:
        """Whether it came to more than was dealt, as it does only for someone vulnerable."""
        return self.dealt > sum(lot.amount for lot in self.lots)


def by_type(lots: Iterable[Lot]) -> list[Lot]:
    """Join the lots of each type, since a defence comes off each type once."""
    sums: dict[str | None, Lot] = {}
    for lot in lots:
        before = sums.get(lot.type)
        sums[lot.type] = replace(lot, amount=before.amount + lot.amount) if before else lot
    return list(sums.values())


def after_passing(sheet: Sheet, lots: Sequence[Lot], save: str | None) -> list[Lot]:
    """Return what is left of damage after a passed save for half."""
    if save == "Reflex" and Does.EVASION in sheet.effects:
        return []
    return [replace(lot, amount=lot.amount // 2) for lot in lots]


def _of_type(sheet: Sheet, does: Does, damage_type: str) -> list[Clause]:
    return [clause for _, clause in clauses_of(sheet, does) if clause.of == damage_type]


def _meet_defences(sheet: Sheet, lot: Lot) -> tuple[int, int, str]:
    """Return how much of a lot gets through, how much is stopped, and by what."""
    amount = lot.amount
    if lot.type is None:
        stopped = min(reduction(sheet), amount) if lot.reducible else 0
        return amount - stopped, stopped, "damage reduction"
    if is_immune(sheet, lot.type):
        return 0, amount, "immunity"
    if _of_type(sheet, Does.VULNERABLE, lot.type):
        amount += amount // 2
    resistances = [clause.amount or amount - amount // 2 for clause in _of_type(sheet, Does.RESIST, lot.type)]
    stopped = min(max(resistances, default=0), amount)
    return amount - stopped, stopped, "resistance"


def weigh(sheet: Sheet, lots: Sequence[Lot], *, nonlethal: bool = False) -> Harm:
    """Return what this damage would do to a creature with this sheet, without doing it."""
    if not lots:
        return Harm((), nonlethal, stopped=0, amount=0)
    amount = stopped = 0
    defences = []
    for lot in lots:
        through, held_off, defence = _meet_defences(sheet, lot)
        amount += through
        stopped += held_off
        if held_off and defence not in defences:
            defences.append(defence)
    return Harm(tuple(lots), nonlethal, stopped, amount, stopped_by=" and ".join(defences))


def land(creature: Creature, lots: Sequence[Lot], *, nonlethal: bool = False) -> Harm:
    """Deal the damage: what its defences do not stop takes temporary hit points first, and then real ones."""
    sheet, was_out = creature.sheet, creature.is_out
    if not lots:
        return Harm((), nonlethal, stopped=0, amount=0, health=creature.health, was_out=was_out)
    weighed = weigh(sheet, lots, nonlethal=nonlethal)
    absorbed = min(weighed.amount, sheet.temporary_hp)
    if absorbed:
        sheet = _without_temporary(sheet, absorbed)
    rest = weighed.amount - absorbed
    if rest and nonlethal:
        sheet = replace(sheet, nonlethal=min(sheet.nonlethal + rest, 2 * MAX_HP))
    elif rest:
        lowest = 0 if creature.is_npc else -MAX_HP
        sheet = replace(sheet, wounds=min(sheet.wounds + rest, sheet.full_hp - lowest), stable=False)
    is_stopped = stops_regeneration(creature.sheet, lots)
    creature.sheet = sheet
    is_out = creature.is_out
    if is_stopped:
        creature.sheet = replace(sheet, regrowth=Regrowth.ENDED if is_out else Regrowth.PAUSED)
    return Harm(
        weighed.lots,
        nonlethal,
        weighed.stopped,
        weighed.amount,
        health=creature.health,
        felled=is_out and not was_out,
        was_out=was_out,
        stopped_by=weighed.stopped_by,
        absorbed=absorbed,
        stopped_regeneration=is_stopped,
    )


def stops_regeneration(sheet: Sheet, lots: Sequence[Lot]) -> bool:
    """Return whether any of this damage gets through, of a type that the sheet's regeneration excepts."""
    if Does.REGENERATES not in sheet.effects or sheet.regrowth is Regrowth.ENDED:
        return False
    excepted = {
        word for _, clause in clauses_of(sheet, Does.REGENERATES) for word in (clause.of or "").split(" or ")
    }
    return any(lot.type in excepted and _meet_defences(sheet, lot)[0] for lot in lots)


def _without_temporary(sheet: Sheet, amount: int) -> Sheet:
    """Take away temporary hit points. They are all in one place: on the sheet, or with one condition."""
    conditions = tuple(
        replace(condition, temporary_hp=max(condition.temporary_hp - amount, 0))
        for condition in sheet.conditions
    )
    return replace(sheet, temporary=max(sheet.temporary - amount, 0), conditions=conditions)


def give_temporary(creature: Creature, amount: int, condition_name: str | None = None) -> bool:
    """Give temporary hit points, unless it has more already. They end with the condition named."""
    if amount < creature.sheet.temporary_hp:
        return False
    sheet, amount = _without_temporary(creature.sheet, MAX_HP), min(amount, MAX_HP)
    conditions = tuple(
        replace(condition, temporary_hp=amount) if condition.name == condition_name else condition
        for condition in sheet.conditions
    )
    is_tied = any(condition.name == condition_name for condition in conditions)
    creature.sheet = replace(sheet, conditions=conditions, temporary=0 if is_tied else amount)
    return True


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
    """Wound or heal the creature until it has this many hit points. Temporary ones stay as they are."""
    if hp >= creature.hp:
        heal(creature, hp - creature.hp)
    else:
        lowest = 0 if creature.is_npc else -MAX_HP
        creature.sheet = replace(creature.sheet, wounds=creature.full_hp - max(hp, lowest), stable=False)


def afflict(creature: Creature, condition: Condition) -> Condition | None:
    """Give a condition, and return it as the creature now has it; or None if the creature is immune."""
    sheet = creature.sheet
    if is_immune(sheet, condition.name):
        return None
    others = tuple(other for other in sheet.conditions if fold(other.name) != fold(condition.name))
    for old in sheet.conditions:
        if old not in others:
            condition = renewed(old, condition)
    if len(others) >= MAX_CONDITIONS:
        raise Illegal(
            f"{creature.name} has {MAX_CONDITIONS} conditions, which is the limit. Remove one first."
        )
    creature.sheet = replace(sheet, conditions=(*others, condition))
    return condition


def relieve(creature: Creature, name: str) -> bool:
    """Take a condition away, and return whether the creature had it."""
    sheet = creature.sheet
    others = tuple(other for other in sheet.conditions if fold(other.name) != fold(name))
    creature.sheet = replace(sheet, conditions=others)
    return len(others) < len(sheet.conditions)
