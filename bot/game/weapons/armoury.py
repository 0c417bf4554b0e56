"""Keeping weapons of both kinds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.game.core.actors import Actor, Credit, find_actor, find_character, holder_for, holder_of, playing
from bot.game.core.caller import Candidate
from bot.game.core.events import Event, Shown, Undoing, Who
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.game.weapons.finding import Held
from bot.rules.creatures import MAX_SPARES
from bot.rules.damage import Damage, DamageLine, damage_ladder
from bot.rules.errors import Illegal, Invalid, NotYours, Stale
from bot.rules.fights.combatant import Combatant
from bot.rules.parsing.matching import named
from bot.rules.parsing.tidying import fold, read_name
from bot.rules.parsing.weapon_lines import weapon_from
from bot.rules.weapon_edits import Traits, name_passed_over, renamed, with_traits
from bot.rules.weapons import BUILT_IN, FISTS, D20Design, Weapon
from bot.store import weapons
from bot.store.weapons import Holder, OwnedWeapon


@dataclass(frozen=True)
class WeaponView:
    weapon: Weapon
    holder: str | None
    equipped: bool
    line: DamageLine | None  # in its holder's hands
    ladder: tuple[Damage, ...]
    note: str | None = None
    remarks: tuple[str, ...] = field(default=(), kw_only=True)
    private: bool = field(default=False, kw_only=True)  # an NPC's figures are not for the table


@dataclass(frozen=True)
class WeaponEvent(Event):
    kind: ClassVar = "weapon"

    credit: Credit
    holder: Who
    weapon: str
    remarks: tuple[str, ...] = field(default=(), kw_only=True)  # on the line that was typed


class Got(WeaponEvent):
    pass


class Equipped(WeaponEvent):
    pass


class Repaired(WeaponEvent):
    pass


class Removed(WeaponEvent):
    undoing: ClassVar = Undoing.CONFIRMED


@dataclass(frozen=True)
class Given(WeaponEvent):
    giver: Who | None  # who held it; none if a GM made it for them
    new_name: str


def who_holds(holder: Holder) -> Who:
    return Who(holder.name, holder.owner_id)


def view(scene: Scene, actor: Actor, held: Held, note: str | None = None) -> WeaponView:
    owned, design = held.owned, held.weapon.design
    if owned:
        actor = replace(actor, character=scene.character(owned.holder.character_id), combatant=None)
    line = finding.line_for(actor, design) if isinstance(design, D20Design) else None
    ladder = tuple(damage_ladder(line, scene.house)) if line else ()
    holder = owned.holder.name if owned else held.npc.name if held.npc else None
    in_hand = owned.equipped if owned else bool(held.npc and held.weapon == (held.npc.weapon or FISTS))
    return WeaponView(
        held.weapon, holder, in_hand, line, ladder, note, remarks=held.remarks, private=actor.holder is None
    )


def keep(scene: Scene, actor: Actor, weapon: Weapon, remarks: Sequence[str] = ()) -> Shown[WeaponView]:
    owned = finding.receive(scene, actor.need_holder(), weapon)
    note = f"Saved for {actor.credit}."
    if not owned.equipped:
        note += " Take it up with /weapon equip."
    if owned.name != weapon.name:
        note += f" They have a {weapon.name} already, so this is {owned.name}."
    return Shown(
        Got(actor.credit, actor.who, owned.name),
        view(scene, actor, Held(owned.weapon, owned, remarks=tuple(remarks)), note),
    )


def add(scene: Scene, name: str, stats: str, traits: Traits, actor: str | None) -> Shown[WeaponView]:
    """`stats` is a typed line or a built-in weapon; `traits` sets other fields of its D20Design."""
    models = named(stats, BUILT_IN, lambda model: model.name)
    weapon, remarks = (models[0], []) if models else weapon_from(stats)
    weapon = renamed(with_traits(weapon, traits), read_name(name, "A weapon's name"))
    remarks += [] if models or weapon.blows else name_passed_over(stats, weapon.name)
    return keep(scene, find_actor(scene, actor), weapon, remarks)


def show(scene: Scene, text: str | None, actor_name: str | None = None) -> WeaponView:
    actor = find_actor(scene, actor_name)
    return view(scene, actor, finding.find_weapon(scene, actor, text, a_copy=scene.is_gm).to_keep())


def everything(scene: Scene) -> list[OwnedWeapon]:
    mine = scene.caller.user_id
    found = weapons.at_table(scene.db, scene.campaign.id)
    return sorted(found, key=lambda one: (one.holder.owner_id != mine, fold(one.holder.name), fold(one.name)))


def equip(scene: Scene, text: str, actor_name: str | None) -> Equipped:
    actor = find_actor(scene, actor_name)
    return take_up(scene, actor, finding.find_usable(scene, actor, text))


def take_up(scene: Scene, actor: Actor, held: Held) -> Equipped:
    held = held.to_keep()
    if actor.holder is None and actor.combatant:
        _swap(actor.combatant, held.weapon)
        return Equipped(actor.credit, actor.who, held.weapon.name, remarks=held.remarks)
    holder = actor.need_holder()
    owned = held.owned or _copy_of(scene, actor, held.weapon) or finding.receive(scene, holder, held.weapon)
    if owned.holder.owner_id == holder.owner_id and owned.holder.character_id is None and holder.character_id:
        owned = finding.receive(scene, holder, owned.weapon, moved=owned.id)
    if (owned.holder.owner_id, owned.holder.character_id) != (holder.owner_id, holder.character_id):
        raise Illegal(f"{owned.name} is {owned.holder.name}'s. Hand it over with /weapon give first.")
    weapons.equip(scene.db, scene.campaign.id, holder, owned.id)
    return Equipped(actor.credit, actor.who, owned.name, remarks=held.remarks)


def _copy_of(scene: Scene, actor: Actor, weapon: Weapon) -> OwnedWeapon | None:
    """So that typing the same line again makes no second weapon."""
    same_name = named(weapon.name, finding.own_weapons(scene, actor), lambda one: one.name)
    figures = weapon.design, weapon.blows
    return next((one for one in same_name if (one.weapon.design, one.weapon.blows) == figures), None)


def _swap(npc: Combatant, weapon: Weapon) -> None:
    """What an NPC puts down stays with it, as jammed or empty as it was, unless this one has its name."""
    spares = [one for one in (npc.weapon, *npc.spares) if one and fold(one.name) != fold(weapon.name)]
    spares = spares[1:] if spares[:1] == [FISTS] else spares
    if len(spares) > MAX_SPARES:
        raise Illegal(
            f"{npc.name} has {len(spares)} weapons, which is the limit. Change one with /weapon edit."
        )
    npc.weapon, npc.spares = weapon, tuple(spares)


def give(scene: Scene, text: str, character: str | None, player: Candidate | None) -> Given:
    actor = find_actor(scene, None)
    if character is not None and player is None:
        holder = holder_of(find_character(scene, character))
    elif player is not None and character is None:
        holder = holder_for(playing(scene, player.id), player.id, player.name)
    else:
        raise Invalid("Say who gets it: either a character, as in to:Ada, or a player.")
    held = finding.find_to_change(scene, actor, text)
    before = held.owned.holder if held.owned else None
    if before is None and not scene.is_gm:
        raise NotYours(
            f"You own no {held.weapon.name} to give, and only a GM can make one. See /weapon list."
        )
    if before and (before.owner_id, before.character_id) == (holder.owner_id, holder.character_id):
        raise Illegal(f"{holder.name} has that weapon already.")
    owned = finding.receive(scene, holder, held.weapon, moved=held.owned.id if held.owned else None)
    return Given(
        actor.credit,
        who_holds(holder),
        held.weapon.name,
        who_holds(before) if before else None,
        owned.name,
        remarks=held.remarks,
    )


def repair(scene: Scene, text: str | None, actor_name: str | None) -> Repaired:
    actor = find_actor(scene, actor_name)
    held = finding.find_usable(scene, actor, text, a_copy=True)
    if not held.weapon.broken:
        raise Illegal(f"{held.weapon.name} is not broken. /weapon list marks those that are.")
    finding.set_broken(scene, held, False)
    return Repaired(actor.credit, who_holds(held.owned.holder) if held.owned else actor.who, held.weapon.name)


def find_removable(scene: Scene, text: str) -> OwnedWeapon:
    held = finding.find_to_change(scene, find_actor(scene, None), text)
    if held.owned is None:
        raise Illegal(f"You own no {held.weapon.name} to remove. See /weapon list.")
    scene.require_may_destroy(held.owned.holder.owner_id)
    return held.owned


def remove(scene: Scene, weapon_id: int) -> Removed:
    owned = weapons.load(scene.db, weapon_id)
    if owned is None:
        raise Stale("That weapon has been removed already.")
    scene.require_may_destroy(owned.holder.owner_id)
    weapons.delete(scene.db, weapon_id)
    return Removed(
        Credit(scene.caller.name, user_id=scene.caller.user_id), who_holds(owned.holder), owned.name
    )
