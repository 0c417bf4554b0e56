"""A combatant had figures of its own, and a condition had a last round. Now both are on its sheet."""

from collections.abc import Iterable, MutableSequence
from dataclasses import replace
from typing import Any

from bot.released.extending import StandsFor, extends
from bot.rules import conditions as todays
from bot.rules.characters import Sheet
from bot.rules.fights import combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.order import order
from bot.rules.initiative import InitiativeHand, Place
from bot.rules.weapons import D20Design, Weapon


class Condition(todays.Condition, metaclass=StandsFor):
    __slots__ = ("_last_round",)  # outside its fields, so that it is never stored

    def __init__(
        self, name: str, rounds: int | None = None, last_round: int | None = None, **later: Any
    ) -> None:
        super().__init__(name, rounds, **{"ends_with_fight": True, **later})
        object.__setattr__(self, "_last_round", last_round)

    @property
    def last_round(self) -> int | None:
        return getattr(self, "_last_round", None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, todays.Condition) and (self.name, self.rounds) == (other.name, other.rounds)

    def __hash__(self) -> int:
        return hash((self.name, self.rounds))


def _place_now(fight: Fight, one: combatant.Combatant) -> Place | None:
    return next((slot.place for slot in order(fight) if one in slot.members), None)


def lasting(fight: Fight, one: combatant.Combatant, name: str, rounds: int | None) -> Condition:
    if rounds is None:
        return Condition(name)
    place = _place_now(fight, one)
    goes_this_round = place is not None and (fight.turn is None or place < fight.turn)
    return Condition(name, rounds, fight.round + rounds - goes_this_round)


def rounds_left(fight: Fight, one: combatant.Combatant, condition: todays.Condition) -> int | None:
    last_round: int | None = getattr(condition, "last_round", None)
    if condition.rounds is None or last_round is None:
        return condition.rounds  # which is counted down now
    place = _place_now(fight, one)
    turn_not_over = place is not None and (fight.turn is None or place <= fight.turn)
    return max(0, min(condition.rounds, last_round - fight.round + turn_not_over))


class _Conditions(MutableSequence[todays.Condition]):
    """A list that writes each change to the sheet."""

    def __init__(self, one: combatant.Combatant) -> None:
        self._one = one

    def _change(self, method: str, *arguments: object) -> None:
        conditions = self[:]
        getattr(conditions, method)(*arguments)
        self._one.sheet = replace(self._one.sheet, conditions=tuple(conditions))

    def __getitem__(self, index: Any) -> Any:
        return list(self._one.sheet.conditions)[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._change("__setitem__", index, value)

    def __delitem__(self, index: Any) -> None:
        self._change("__delitem__", index)

    def insert(self, index: int, value: todays.Condition) -> None:
        self._change("insert", index, value)

    def __len__(self) -> int:
        return len(self._one.sheet.conditions)

    def __eq__(self, other: object) -> bool:
        return bool(self[:] == other)

    def __repr__(self) -> str:
        return repr(self[:])


def attack_of(sheet: Sheet, weapon: Weapon | None) -> int:
    design = weapon and weapon.design
    if not isinstance(design, D20Design):
        return sheet.attack_bonus(melee=False)
    return design.to_hit if design.printed else sheet.attack_bonus(melee=design.melee)


def saves_of(sheet: Sheet) -> int:
    """An NPC had one bonus for all three. Where they differ, this is the middle one."""
    return sorted(sheet.saves.values())[1]


def with_saves(bonus: int) -> dict[str, Any]:
    return dict.fromkeys(("fortitude", "reflex", "will"), bonus)


def _on_the_sheet(read: Any, fields_for: Any) -> property:
    def write(one: combatant.Combatant, value: object) -> None:
        one.sheet = replace(one.sheet, **fields_for(one, value))

    return property(read, write)


_TODAY = vars(combatant.Combatant)


@extends(combatant.Combatant, replacing="hp full_hp ac initiative")
class _Figures:
    hp = _on_the_sheet(_TODAY["hp"].fget, lambda one, hp: {"wounds": one.full_hp - hp})
    full_hp = _on_the_sheet(_TODAY["full_hp"].fget, lambda one, full: {"hp": full, "wounds": full - one.hp})
    ac = _on_the_sheet(_TODAY["ac"].fget, lambda one, ac: {"ac": ac})
    initiative = _on_the_sheet(_TODAY["initiative"].fget, lambda one, n: {"initiative": n - one.typed_bonus})
    attack = _on_the_sheet(lambda one: attack_of(one.sheet, one.weapon), lambda one, n: {"attack": n})
    saves = _on_the_sheet(lambda one: saves_of(one.sheet), lambda one, bonus: with_saves(bonus))
    conditions = _on_the_sheet(_Conditions, lambda one, conditions: {"conditions": tuple(conditions)})


class Combatant(combatant.Combatant, metaclass=StandsFor):
    def __init__(
        self,
        id: int,
        name: str,
        slot: int,
        group: str | None = None,
        user_id: int | None = None,
        character_id: int | None = None,
        initiative: int | None = None,
        typed_bonus: int = 0,
        ac: int | None = None,
        hp: int | None = None,
        full_hp: int | None = None,
        attack: int | None = None,
        saves: int | None = None,
        weapon: Weapon | None = None,
        hidden: bool = False,
        holding: bool = False,
        spent_round: int = 0,
        hand: InitiativeHand | None = None,
        earlier_hand: InitiativeHand | None = None,
        first_in: list[int] | None = None,
        conditions: Iterable[todays.Condition] | None = None,
        damage_dealt: int = 0,
        **later: Any,  # today's other fields, which `dataclasses.replace` passes
    ) -> None:
        super().__init__(id, name, slot, group=group, user_id=user_id, character_id=character_id, **later)
        self.typed_bonus, self.weapon, self.hidden, self.holding = typed_bonus, weapon, hidden, holding
        self.spent_round, self.hand, self.earlier_hand = spent_round, hand, earlier_hand
        self.first_in, self.damage_dealt = [] if first_in is None else first_in, damage_dealt
        figures = {"initiative": initiative, "ac": ac, "full_hp": full_hp, "hp": hp}
        for figure, value in (figures | {"attack": attack, "saves": saves, "conditions": conditions}).items():
            if value is not None:
                setattr(self, figure, value)


def copy_figures(one: combatant.Combatant, sheet: Sheet) -> None:
    one.sheet = sheet


def bonuses_of(sheet: Sheet | None, one: combatant.Combatant | None) -> dict[str, int]:
    return (sheet or (one.sheet if one else Sheet())).bonuses
