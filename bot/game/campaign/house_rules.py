"""A table's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core.events import Event, Shown, Who
from bot.game.core.scene import Scene
from bot.rules.house import HouseRules


@dataclass(frozen=True)
class SettingsView:
    house: HouseRules
    changed: tuple[str, ...]


@dataclass(frozen=True)
class RulesChanged(Event):
    kind: ClassVar = "settings"

    by: Who
    values: dict[str, str]


def settings(
    scene: Scene, preset: str | None, choices: Mapping[str, str | None]
) -> SettingsView | Shown[SettingsView]:
    """Show the house rules, after applying a preset and then any choices.

    `choices` maps a field of HouseRules to its new value, or to None to leave it.
    """
    old = vars(scene.house)
    # Each rule's values are an enum of its own.
    chosen = {name: type(old[name])(value) for name, value in choices.items() if value is not None}
    if preset or chosen:
        scene.require_charge("change the house rules")
    house = scene.house
    if preset:
        house = house.tuned() if preset == "tuned" else house.as_written()
    house = replace(house, **chosen)
    changed = {name: value for name, value in vars(house).items() if value != old[name]}
    view = SettingsView(house, tuple(changed))
    if not changed:
        return view
    scene.change_campaign(replace(scene.campaign, house=house))
    return Shown(RulesChanged(scene.me, changed), view)
