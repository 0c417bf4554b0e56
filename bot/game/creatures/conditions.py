"""Putting a condition on someone, and taking it off."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.game.creatures.hit_points import patients
from bot.rules.conditions import MAX_CONDITION_NAME, MAX_CONDITIONS, Condition
from bot.rules.errors import Illegal
from bot.rules.typed.text import fold, read_name, unknown


@dataclass(frozen=True)
class ConditionChanged(Event):
    kind: ClassVar = "condition"

    bearers: tuple[Who, ...]
    condition: Condition
    removed: bool
    left_out: tuple[Who, ...]


def change_condition(
    scene: Scene, names: str | None, name: str, rounds: int | None, remove: bool
) -> ConditionChanged:
    condition = Condition(read_name(name, "A condition", MAX_CONDITION_NAME), rounds)
    key = fold(condition.name)
    chosen = patients(scene, names, (lambda one: True) if remove else roster.is_standing)
    bearers = chosen.found
    if remove:
        had = [other.name for one in bearers for other in one.sheet.conditions]
        bearers = [one for one in bearers if any(fold(other.name) == key for other in one.sheet.conditions)]
        if not bearers:
            raise unknown(condition.name, "condition", had, "The tracker shows who has which.")
    for one in bearers:
        others = tuple(other for other in one.sheet.conditions if fold(other.name) != key)
        if len(others) >= MAX_CONDITIONS:
            raise Illegal(
                f"{one.name} has {MAX_CONDITIONS} conditions, which is the limit. Remove one first."
            )
        one.sheet = replace(one.sheet, conditions=others if remove else (*others, condition))
    return ConditionChanged(tuple(map(roster.who_is, bearers)), condition, remove, chosen.left_out)
