"""A table's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.play.scene import Scene
from bot.rules.house import HouseRules
from bot.store import fights


@dataclass(frozen=True)
class SettingsView:
    house: HouseRules
    changed: tuple[str, ...]


def settings(scene: Scene, preset: str | None, choices: Mapping[str, str | None]) -> SettingsView:
    """`choices` maps a field of HouseRules to its new value, or to None to leave it."""
    chosen = {
        name: type(vars(scene.house)[name])(value) for name, value in choices.items() if value is not None
    }
    if preset or chosen:
        scene.require_charge("change the house rules")
    old = scene.house
    house = old if preset is None else old.tuned() if preset == "tuned" else old.as_written()
    house = replace(house, **chosen)
    changed = tuple(name for name, value in vars(house).items() if value != vars(old)[name])
    if changed:
        scene.change_table(replace(scene.table, house=house))
        listed = ", ".join(f"{name.replace('_', '-')} to {vars(house)[name]}" for name in changed)
        scene.log("settings", f"{scene.caller.name} set {listed}.", house)
    if "cards" in changed:
        for stored in fights.at_table(scene.db, scene.table.id):
            fights.save(scene.db, stored, stored.as_loaded)
            scene.other_fights.add(stored.id)
    return SettingsView(house, changed)
