"""Putting a condition on someone, and taking it off."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from bot.game.core import roster
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.game.creatures.hit_points import patients
from bot.rules.conditions import EFFECTS, MAX_CONDITION_NAME, MAX_CONDITIONS, Condition, Effect
from bot.rules.errors import Illegal, Invalid
from bot.rules.parsing.matching import unknown
from bot.rules.parsing.tidying import fold, read_name


@dataclass(frozen=True)
class ConditionChanged(Event):
    kind: ClassVar = "condition"

    bearers: tuple[Who, ...]
    condition: Condition
    removed: bool
    left_out: tuple[Who, ...]
    in_fight: bool = True


def _effect_of(scene: Scene, key: str, figures: Mapping[str, Any]) -> Effect | None:
    """Typed figures amend the rule's. A table's own condition, named alone, is the one already in play."""
    if figures:
        effect = replace(EFFECTS.get(key, Effect()), **figures)
        return None if effect == Effect() else effect
    # A hidden NPC's is not copied, or the reply would give its figures away.
    visible = (creature for creature in roster.roster(scene) if not creature.hidden)
    borne = (condition for creature in visible for condition in creature.sheet.conditions)
    effects = (condition.effect for condition in borne if condition.effect and fold(condition.name) == key)
    return EFFECTS.get(key) or next(effects, None)


def change_condition(
    scene: Scene,
    names: str | None,
    name: str,
    rounds: int | None,
    remove: bool,
    figures: Mapping[str, int | bool | None] | None = None,
) -> ConditionChanged:
    """`figures` are by the fields of an Effect, with None for any that was not typed."""
    name = read_name(name, "A condition", MAX_CONDITION_NAME)
    key, given = fold(name), {field: value for field, value in (figures or {}).items() if value is not None}
    if remove and given:
        raise Invalid(
            "Figures are for adding a condition. To take one off, try /condition name:prone remove:True."
        )
    condition = Condition(name, rounds, effect=_effect_of(scene, key, given))
    chosen = patients(scene, names, (lambda _: True) if remove else roster.is_standing)
    bearers = chosen.found
    if remove:
        had = [other.name for bearer in bearers for other in bearer.sheet.conditions]
        bearers = [
            bearer for bearer in bearers if any(fold(other.name) == key for other in bearer.sheet.conditions)
        ]
        if not bearers:
            raise unknown(name, "condition", had, "The tracker, or a character's sheet, shows who has which.")
    for bearer in bearers:
        others = tuple(other for other in bearer.sheet.conditions if fold(other.name) != key)
        if len(others) >= MAX_CONDITIONS:
            raise Illegal(
                f"{bearer.name} has {MAX_CONDITIONS} conditions, which is the limit. Remove one first."
            )
        bearer.sheet = replace(bearer.sheet, conditions=others if remove else (*others, condition))
    whom = tuple(map(roster.who_is, bearers))
    return ConditionChanged(whom, condition, remove, chosen.left_out, scene.fight is not None)
