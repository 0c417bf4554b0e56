"""Changing a weapon in place."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.actors import find_actor
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.game.weapons.armoury import WeaponEvent
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid
from bot.rules.parsing.matching import named
from bot.rules.parsing.tidying import MAX_LINE, fold, quoted, read_name
from bot.rules.weapon_edits import (
    Traits,
    design_of,
    name_passed_over,
    renamed,
    with_line,
    with_shots_left,
    with_traits,
)
from bot.rules.weapons import BUILT_IN, Weapon


@dataclass(frozen=True)
class Edited(WeaponEvent):
    before: Weapon
    after: Weapon


class NpcWeaponEdited(Edited):
    for_gms: ClassVar = True


def edit(
    scene: Scene,
    text: str | None,
    actor_name: str | None,
    traits: Traits,
    *,
    name: str | None = None,
    stats: str | None = None,
    note: str | None = None,
    left: int | None = None,
) -> Edited:
    if all(value is None for value in (name, stats, note, left, *traits.values())):
        raise Invalid("Say what to change, as in /weapon edit stats:1d8+2 or /weapon edit shots-left:6.")
    actor = find_actor(scene, actor_name)
    found = finding.find_to_change(scene, actor, text)
    before, owner = found.weapon, found.owner
    if owner is None or (actor_name is not None and owner is not actor.creature):
        raise Illegal(f"{actor.name} has no {before.name} to change. Get one with /weapon equip.")
    if owner.is_npc:
        scene.require_gm("change an NPC's weapon")
    weapon = before
    remarks: list[str] = []
    if stats is not None:
        models = named(stats, BUILT_IN, lambda model: model.name)
        line = str(design_of(models[0]).line) if models else stats
        weapon, remarks = with_line(weapon, line)
        remarks += name_passed_over(line, name or weapon.name)
    if note is not None:
        note = "" if fold(note) == "none" else read_name(note, "A note", MAX_LINE)
    weapon = with_traits(weapon, {**traits, "note": note})
    if left is not None:
        weapon = with_shots_left(weapon, left)
    if name is not None:
        weapon = renamed(weapon, _unused_name(owner, before, name))
    if weapon == before:
        raise Illegal(" ".join([f"{weapon.name} is like that already, so nothing changed.", *remarks]))
    owner.change_weapon(before, weapon)
    kind = NpcWeaponEdited if owner.is_npc else Edited
    return kind(actor.credit, who_is(owner), before.name, before, weapon, remarks=tuple(remarks))


def _unused_name(owner: Creature, weapon: Weapon, text: str) -> str:
    name = read_name(text, "A weapon's name")
    if fold(name) != fold(weapon.name) and any(fold(other.name) == fold(name) for other in owner.weapons):
        raise Illegal(f"They have a weapon called {quoted(name)} already. Choose another name.")
    return name
