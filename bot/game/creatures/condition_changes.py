"""Putting a condition on someone, and taking it off."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.creatures.hit_points import patients
from bot.rules import harm
from bot.rules.conditions import MAX_CONDITION_NAME, Condition, amended
from bot.rules.effects import VEILED, Clause, Does, Effect
from bot.rules.fights.upkeep import counting_this_turn, is_about_to_act
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS, condition_called, once_each, read_effect
from bot.rules.parsing.matching import unknown
from bot.rules.parsing.tidying import fold, read_name


@dataclass(frozen=True)
class Bearing:
    """Those who now have a condition in just this form."""

    bearers: tuple[Who, ...]
    condition: Condition
    renewed: bool  # they had it already, so some of it is from before


@dataclass(frozen=True)
class ConditionGiven(Event):
    kind: ClassVar = "condition"

    given: Condition
    bearings: tuple[Bearing, ...]
    immune: tuple[Who, ...]
    left_out: tuple[Who, ...]
    in_fight: bool


@dataclass(frozen=True)
class ConditionRemoved(Event):
    kind: ClassVar = "condition"

    name: str
    bearers: tuple[Who, ...]


def read_condition_name(text: str) -> str:
    name = read_name(text, "A condition", MAX_CONDITION_NAME)
    built_in = condition_called(name)
    return built_in if built_in and fold(built_in) != fold(name) else name


def _typed_clauses(scene: Scene, effect: str | None, figures: Mapping[Does, int | None]) -> Effect:
    skills = [skill for creature in roster.roster(scene) for skill in creature.sheet.skills]
    clauses = [Clause(does, amount=amount) for does, amount in figures.items() if amount is not None]
    return once_each([*clauses, *(read_effect(effect, skills) if effect is not None else ())])


def _in_play(scene: Scene, name: str) -> Effect:
    """Return a table's own condition as someone in view has it, unless a copy would give a secret away."""
    for creature in roster.roster(scene):
        for condition in creature.sheet.conditions:
            if creature.hidden or not condition.effect or fold(condition.name) != fold(name):
                continue
            is_veiled = creature.is_npc and any(clause.does in VEILED for clause in condition.effect)
            if not is_veiled or scene.knows_of(creature):
                return condition.effect
    return ()


def give_condition(
    scene: Scene,
    names: str | None,
    name: str,
    *,
    rounds: int | None = None,
    effect: str | None = None,
    figures: Mapping[Does, int | None] | None = None,
    loses_turn: bool | None = None,
) -> ConditionGiven:
    """Typed clauses amend a built-in condition's, or those of the same name that the bearer has."""
    name = read_condition_name(name)
    typed = _typed_clauses(scene, effect, figures or {})
    if loses_turn:
        typed = (*typed, Clause(Does.LOSES_TURN))
    built_in = BUILT_IN_CONDITIONS.get(condition_called(name) or "", Condition(name))
    usual = built_in.effect or (() if typed else _in_play(scene, name))
    given = Condition(name, rounds or built_in.rounds, effect=amended(usual, typed))
    chosen = patients(scene, names, roster.is_standing)
    alike: dict[tuple[Condition, bool], list[Who]] = {}
    immune = []
    in_fight = scene.fight is not None
    for creature in chosen.found:
        had = any(fold(other.name) == fold(name) for other in creature.sheet.conditions)
        condition = replace(given, effect=typed) if had else given
        for fight, combatant in scene.places_of(creature):
            in_fight = True
            if is_about_to_act(fight, combatant):
                condition = counting_this_turn(condition)
        borne = harm.afflict(creature, condition)
        if borne is None:
            immune.append(who_is(creature))
            continue
        if loses_turn is False:
            harm.relieve(creature, name)
            borne = replace(
                borne, effect=tuple(clause for clause in borne.effect if clause.does is not Does.LOSES_TURN)
            )
            harm.afflict(creature, borne)
        shown = Condition(name, borne.rounds, effect=borne.effect, until_rest=borne.until_rest)
        alike.setdefault((shown, had), []).append(who_is(creature))
    bearings = tuple(Bearing(tuple(bearers), *key) for key, bearers in alike.items())
    return ConditionGiven(given, bearings, tuple(immune), chosen.left_out, in_fight=in_fight)


def remove_condition(scene: Scene, names: str | None, name: str) -> ConditionRemoved:
    typed, name = name, read_condition_name(name)
    chosen = patients(scene, names, lambda _: True).found
    had = [condition.name for creature in chosen for condition in creature.sheet.conditions]
    # One that was stored under another name for a built-in condition is still a label of that name.
    bearers = [
        creature for creature in chosen if harm.relieve(creature, typed) or harm.relieve(creature, name)
    ]
    if not bearers:
        raise unknown(name, "condition", had, "The tracker, or a character's sheet, shows who has which.")
    return ConditionRemoved(name, tuple(map(who_is, bearers)))
