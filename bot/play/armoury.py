"""Keeping weapons of both kinds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.play import arms
from bot.play.actors import Actor, discreet_actor, find_actor, find_character, holder_for, holder_of
from bot.play.arms import Held
from bot.play.gms import Candidate
from bot.play.scene import Notice, Scene
from bot.play.strikes import line_for
from bot.rules.damage import Damage, DamageLine, damage_ladder
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.forge import Build, Stat, forge
from bot.rules.turns import current
from bot.rules.typed.cards import read_card
from bot.rules.typed.text import fold, named, read_name
from bot.rules.typed.weapon import read_damage_line
from bot.rules.weapon_names import name_of
from bot.rules.weapons import BUILT_IN, D20Design, Weapon
from bot.store import characters, weapons
from bot.store.weapons import OwnedWeapon


@dataclass(frozen=True)
class WeaponView:
    weapon: Weapon
    holder: str | None
    equipped: bool
    line: DamageLine | None  # in its holder's hands
    ladder: tuple[Damage, ...]
    note: str | None = None


def _view(scene: Scene, actor: Actor, held: Held, note: str | None = None) -> WeaponView:
    owned, design = held.owned, held.weapon.design
    if owned:
        actor = replace(actor, character=characters.load(scene.db, owned.holder.character_id))
    line = line_for(actor, design) if isinstance(design, D20Design) else None
    ladder = tuple(damage_ladder(line, scene.house)) if line else ()
    holder = owned.holder.name if owned else None
    return WeaponView(held.weapon, holder, bool(owned and owned.equipped), line, ladder, note)


def keep(scene: Scene, actor: Actor, weapon: Weapon) -> WeaponView:
    owned = arms.receive(scene, actor.need_holder(), weapon)
    scene.log("weapon", f"{actor.credit} got {owned.name}.", owned.weapon)
    note = f"Saved for {actor.credit}."
    if not owned.equipped:
        note += " Take it up with /weapon equip."
    if owned.name != weapon.name:
        note += f" They have a {weapon.name} already, so this is {owned.name}."
    return _view(scene, actor, Held(owned.weapon, owned), note)


def add(
    scene: Scene, name: str, stats: str, traits: Mapping[str, int | bool | None], actor: str | None
) -> WeaponView:
    """`stats` is a damage line or a built-in weapon; `traits` sets other fields of its D20Design."""
    models = [model.design for model in named(stats, BUILT_IN, lambda model: model.name)]
    design = models[0] if models else D20Design(read_damage_line(stats))
    design = replace(design, **{key: value for key, value in traits.items() if value is not None})  # type: ignore[arg-type]
    return keep(scene, find_actor(scene, actor), Weapon(read_name(name, "A weapon's name"), design))


def forged(build: Build, name: str | None = None) -> Weapon:
    return Weapon(name_of(build) if name is None else read_name(name, "A weapon's name"), build)


def forge_typed(
    scene: Scene, slots: Mapping[Stat, str | None], name: str | None, actor: str | None
) -> WeaponView:
    build = forge({stat: read_card(text) for stat, text in slots.items() if text is not None})
    return keep(scene, find_actor(scene, actor), forged(build, name))


def show(scene: Scene, text: str | None) -> WeaponView:
    actor = find_actor(scene, None)
    return _view(scene, actor, arms.find_weapon(scene, actor, text))


def everything(scene: Scene) -> list[OwnedWeapon]:
    mine = scene.caller.user_id
    found = weapons.at_table(scene.db, scene.table.id)
    return sorted(found, key=lambda one: (one.holder.owner_id != mine, fold(one.holder.name), fold(one.name)))


def _handler(scene: Scene, name: str | None) -> Actor:
    actor = discreet_actor(scene, name)
    # The controls of whoever is up name their weapon.
    slot = current(scene.fight) if scene.fight else None
    scene.wants_controls = slot is not None and actor.combatant in slot.members
    return actor


def equip(scene: Scene, text: str, actor_name: str | None) -> Notice:
    actor = _handler(scene, actor_name)
    return take_up(scene, actor, arms.find_usable(scene, actor, text))


def take_up(scene: Scene, actor: Actor, held: Held) -> Notice:
    name = held.weapon.name
    if actor.holder is None and actor.combatant:
        actor.combatant.weapon = held.weapon
        return scene.announce("weapon", f"{actor.credit} equipped {name}.", undoable=True)
    holder = actor.need_holder()
    before = arms.in_hand(scene, actor).owned
    owned = held.owned or arms.receive(scene, holder, held.weapon)
    if owned.holder.owner_id == holder.owner_id and owned.holder.character_id is None and holder.character_id:
        owned = arms.receive(scene, holder, owned.weapon, moved=owned.id)
    if (owned.holder.owner_id, owned.holder.character_id) != (holder.owner_id, holder.character_id):
        raise Illegal(f"{name} is {owned.holder.name}'s. Hand it over with /weapon give first.")
    weapons.equip(scene.db, scene.table.id, holder, owned.id)
    scene.effects.switched_weapons.append([before.id if before else 0, owned.id])
    return scene.announce("weapon", f"{actor.credit} equipped {owned.name}.", undoable=True)


def give(scene: Scene, text: str, character: str | None, player: Candidate | None) -> Notice:
    actor = find_actor(scene, None)
    held = arms.find_usable(scene, actor, text)
    if character is not None and player is None:
        holder = holder_of(find_character(scene, character))
    elif player is not None and character is None:
        active = characters.active(scene.db, scene.table.id, player.id)
        holder = holder_for(active, player.id, player.name)
    else:
        raise Invalid("Say who gets it: either a character, as in to:Ada, or a player.")
    before = held.owned.holder if held.owned else None
    if before and (before.owner_id, before.character_id) == (holder.owner_id, holder.character_id):
        raise Illegal(f"{holder.name} has that weapon already.")
    owned = arms.receive(scene, holder, held.weapon, moved=held.owned.id if held.owned else None)
    if before:
        arms.note_rearming(scene, before.owner_id)
    scene.people[holder.owner_id].add(holder.name)
    renamed = f" It is now called {owned.name}." if owned.name != held.weapon.name else ""
    return scene.announce("weapon", f"{actor.credit} gave {held.weapon.name} to {holder.name}.{renamed}")


def repair(scene: Scene, text: str | None, actor_name: str | None) -> Notice:
    actor = _handler(scene, actor_name)
    held = arms.find_usable(scene, actor, text)
    if not held.weapon.broken:
        raise Illegal(f"{held.weapon.name} is not broken. /weapon list marks those that are.")
    return mend(scene, str(actor.credit), [held])


def mend(scene: Scene, who: str, broken: list[Held]) -> Notice:
    for held in broken:
        arms.set_broken(scene, held, False)
    return scene.announce("weapon", f"{who} repaired {broken[0].weapon.name}.", undoable=True)


def find_removable(scene: Scene, text: str) -> OwnedWeapon:
    held = arms.find_usable(scene, find_actor(scene, None), text)
    if held.owned is None:
        raise Illegal(f"You own no {held.weapon.name} to remove. See /weapon list.")
    return held.owned


def remove(scene: Scene, weapon_id: int) -> Notice:
    owned = weapons.load(scene.db, weapon_id)
    if owned is None:
        raise Stale("That weapon has been removed already.")
    scene.require_owner(owned.holder.owner_id, f"{owned.holder.name}'s weapon")
    weapons.delete(scene.db, weapon_id)
    arms.note_rearming(scene, owned.holder.owner_id)
    scene.people[owned.holder.owner_id].add(owned.holder.name)
    return scene.announce("weapon", f"{scene.caller.name} removed {owned.holder.name}'s {owned.name}.")
