"""What a turn's More… menu offers: only what applies now."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from bot.game.core.options import MAX_OPTIONS, Option
from bot.game.fights.plans import PLAIN, Plan
from bot.game.fights.turn_view import TurnView
from bot.rules.checks import MAX_MODIFIER
from bot.rules.fights.ammunition import shots_for
from bot.rules.fights.fight import Mode
from bot.rules.forge import Build, Keyword
from bot.rules.weapons import D20Design
from bot.ui import power_controls
from bot.ui.text import count, signed

_MOST_WEAPONS = 4  # more than this are listed in the first menu
_MODIFIERS = (2, 4, -2, -4)
_MODE_WORDS = {
    Mode.BURST: ("Burst", "Up to 3 bullets hit one target"),
    Mode.SUPPRESS: ("Suppress", "One hand meets the AC of every target"),
    Mode.BLAST: ("Blast", "One test, and damage to every target"),
    Mode.SPREAD: ("Spread fire", "Share the attacks out among several targets"),
}


class MoreChoice(StrEnum):
    """How a choice's value starts. Old messages hold these, so add and never rename."""

    PLAN = "plan"
    CLEAR = "clear"  # sets a plan too, and so can share a menu with a modifier that comes to the same one
    DISTANCE = "distance"
    WEAPON = "weapon"
    REFOCUS = "refocus"
    DELAY = "delay"

    def with_plan(self, plan: Plan) -> str:
        return ":".join([self, *map(str, plan.numbers)])


def read_pick(value: str) -> tuple[MoreChoice, Plan, str]:
    """Read a choice's value as its kind, the plan that it sets and the weapon that it names."""
    name, _, rest = value.partition(":")
    if name == MoreChoice.WEAPON:
        return MoreChoice.WEAPON, PLAIN, rest
    return MoreChoice(name), Plan.of([int(number) for number in rest.split(":") if number]), ""


def _sets(plan: Plan, name: str, detail: str = "") -> Option:
    return Option(MoreChoice.PLAN.with_plan(plan), name, detail)


def choices(turn: TurnView, plan: Plan) -> list[Option]:
    found: list[Option] = []
    base = replace(plan, picking_weapon=False, picking_adjacent=False)
    if base != plan:
        found.append(_sets(base, "Back to the targets"))
    if turn.attacks_left and not base.afresh:
        found.append(_sets(Plan(afresh=True), "A new attack", "Instead of the attacks that are left"))
    elif turn.targets and not turn.hindrance:
        found += _settings(turn, base)
    if base != PLAIN:
        if base.setup.modifier and (unmodified := base.setting(modifier=0)) != PLAIN:
            found.append(
                Option(MoreChoice.CLEAR.with_plan(unmodified), f"Clear the {signed(base.setup.modifier)}")
            )
        found.append(Option(MoreChoice.CLEAR.with_plan(PLAIN), "Start over", "Clear what has been set"))
    if len(turn.weapons) <= _MOST_WEAPONS:
        found += [
            Option(f"{MoreChoice.WEAPON}:{option.value}", f"Switch to {option.name}")
            for option in turn.weapons
        ]
    elif not plan.picking_weapon:
        found.append(_sets(replace(base, picking_weapon=True), "Another weapon"))
    if turn.is_whole:
        found.append(Option(MoreChoice.REFOCUS, "Refocus", "Give up this turn, and go first next round"))
        found.append(Option(MoreChoice.DELAY, "Delay", "Wait, and step in after anyone's turn"))
    # Two choices can come to the same plan, and Discord refuses a menu that repeats a value.
    first: dict[str, Option] = {}
    found = [option for option in found if first.setdefault(option.value, option) is option]
    return [*power_controls.first_choices(turn.powers, MAX_OPTIONS - len(found)), *found]


def _modes(turn: TurnView) -> list[Mode]:
    design = turn.weapon.design
    modes = [Mode.BURST, Mode.SUPPRESS, Mode.BLAST] if isinstance(design, D20Design) else []
    if turn.is_group and len(turn.targets) > 1:
        modes.append(Mode.SPREAD)
    return [
        mode for mode in modes if mode.suits(design) and (turn.shots is None or turn.shots >= shots_for(mode))
    ]


def _settings(turn: TurnView, plan: Plan) -> Iterator[Option]:
    design = turn.weapon.design
    if turn.attacks > 1 and plan.mode not in (Mode.BLAST, Mode.SUPPRESS):
        words = (
            ("Full attack", count(turn.attacks, "attack")) if not plan.setup.full else ("Single attack", "")
        )
        yield _sets(plan.setting(full=not plan.setup.full), *words)
    for mode in _modes(turn):
        if mode is not plan.mode:
            yield _sets(replace(plan, mode=mode), *_MODE_WORDS[mode])
    if isinstance(design, Build):
        if Keyword.BLADED in design.keywords:
            detail = f"Bladed also attacks each unit within 2″ of {'them all' if turn.is_group else 'you'}"
            yield _sets(replace(plan, picking_adjacent=True), "Adjacent units", detail)
        yield Option(
            MoreChoice.DISTANCE.with_plan(plan), "Distance", f"Check the range: it reaches {design.reach}″"
        )
    else:
        for modifier in _MODIFIERS:
            total = plan.setup.modifier + modifier
            if abs(total) <= MAX_MODIFIER:
                detail = f"That makes {signed(total)}" if plan.setup.modifier else ""
                yield _sets(plan.setting(modifier=total), f"{signed(modifier)} on this attack", detail)
        if design.line is None and turn.attacks == 1:
            return
    if not (plan.setup.nonlethal or (isinstance(design, D20Design) and design.nonlethal)):
        yield _sets(plan.setting(nonlethal=True), "Nonlethal", "Knock out, and do not kill")
    # Offered whoever the targets are, or the menu would tell which have any.
    if not (plan.setup.ignores_dr or (isinstance(design, D20Design) and design.ignores_dr)):
        yield _sets(
            plan.setting(ignores_dr=True), "Ignore damage reduction", "For silver, magic and the like"
        )
