"""Finding the weapon that someone means, and keeping that copy's state."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.play.actors import Actor
from bot.play.scene import Scene
from bot.rules.errors import Illegal, Invalid
from bot.rules.fight import Combatant
from bot.rules.turns import current
from bot.rules.typed.text import MAX_NAME, fold, named, pick, unknown
from bot.rules.typed.weapon import has_dice, read_damage_line
from bot.rules.weapons import BUILT_IN, FISTS, D20Design, Weapon
from bot.store import weapons
from bot.store.weapons import Holder, OwnedWeapon

MAX_WEAPONS = 1000
_EXAMPLE = "Pick one from the list, or type its damage, such as 2d6+1 19-20/x2."


@dataclass(frozen=True)
class Held:
    """A player's copy, an NPC's copy, a built-in model that no one owns yet, or just a typed line."""

    weapon: Weapon
    owned: OwnedWeapon | None = None
    npc: Combatant | None = None

    @property
    def is_built_in(self) -> bool:
        return self.owned is None and self.npc is None and self.weapon in BUILT_IN


def label_of(owned: OwnedWeapon) -> str:
    """Tells one holder's copy from another's, within an option's 100 characters."""
    return f"{owned.name} ({owned.holder.name[:40]})"


def own_weapons(scene: Scene, actor: Actor) -> list[OwnedWeapon]:
    return weapons.within_reach(scene.db, scene.table.id, actor.holder) if actor.holder else []


def equipped(actor: Actor, own: list[OwnedWeapon]) -> Held | None:
    if actor.holder is None and actor.combatant:
        return Held(actor.combatant.weapon or FISTS, npc=actor.combatant)
    return next((Held(one.weapon, one) for one in own if one.equipped), None)


def in_hand(scene: Scene, actor: Actor) -> Held:
    return equipped(actor, own_weapons(scene, actor)) or Held(FISTS)


def find_weapon(scene: Scene, actor: Actor, text: str | None) -> Held:
    """The actor's own weapons come first, then the built-in ones, then anyone's, then a typed line."""
    own = own_weapons(scene, actor)
    carried = equipped(actor, own)
    if text is None:
        if carried is None and actor.combatant:
            return Held(FISTS)
        if carried is None:
            raise Invalid(
                f"{actor.name} has no weapon equipped. Name one, or try /weapon equip weapon:Revolver."
            )
        return carried
    if carried and named(text, [carried.weapon], lambda weapon: weapon.name):
        return carried
    if mine := named(text, own, lambda one: one.name):
        return Held(mine[0].weapon, mine[0])
    if models := named(text, BUILT_IN, lambda weapon: weapon.name):
        return Held(models[0])
    at_table = weapons.at_table(scene.db, scene.table.id)
    theirs = named(text, at_table, label_of)[:1] or named(text, at_table, lambda one: one.name)
    if theirs:
        one = pick(theirs[0].name, theirs, lambda one: one.name, "weapon")
        scene.people[one.holder.owner_id].add(one.holder.name)
        return Held(one.weapon, one)
    if has_dice(text):
        line = read_damage_line(text)
        return Held(Weapon(str(line), D20Design(line)))
    names = [one.name for one in own] + [model.name for model in BUILT_IN] + [one.name for one in at_table]
    raise unknown(text, "weapon", names, _EXAMPLE)


def find_usable(scene: Scene, actor: Actor, text: str | None) -> Held:
    held = find_weapon(scene, actor, text)
    if held.owned:
        scene.require_owner(held.owned.holder.owner_id, f"{held.owned.holder.name}'s weapon")
    return held


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, or the first of "Name 2", "Name 3"… that is not taken."""
    keys = {fold(other) for other in taken}
    numbered = (f"{name[: MAX_NAME - len(str(n)) - 1].rstrip()} {n}" for n in itertools.count(2))
    return next(option for option in itertools.chain([name], numbered) if fold(option) not in keys)


def note_rearming(scene: Scene, owner_id: int) -> None:
    """The controls of whoever is up name their weapons, so they are posted again."""
    slot = current(scene.fight) if scene.fight else None
    scene.wants_controls |= slot is not None and slot.members[0].user_id == owner_id


def receive(scene: Scene, holder: Holder, weapon: Weapon, *, moved: int | None = None) -> OwnedWeapon:
    """Give a holder a new copy, or the copy `moved`. A first weapon is equipped by itself."""
    note_rearming(scene, holder.owner_id)
    others = weapons.within_reach(scene.db, scene.table.id, holder)
    theirs = [one for one in others if one.holder.character_id == holder.character_id]
    weapon = replace(weapon, name=free_name(weapon.name, (one.name for one in theirs)))
    if moved:
        weapon_id = moved
        weapons.hand_over(scene.db, moved, holder)
        weapons.save(scene.db, moved, weapon)
    elif weapons.count(scene.db, scene.table.id) >= MAX_WEAPONS:
        raise Illegal(f"This table has its limit of {MAX_WEAPONS:,} weapons. Make room with /weapon remove.")
    else:
        weapon_id = weapons.add(scene.db, scene.table.id, holder, weapon)
    if not any(one.equipped for one in theirs):
        weapons.equip(scene.db, scene.table.id, holder, weapon_id)
    owned = weapons.load(scene.db, weapon_id)
    assert owned is not None
    return owned


def set_broken(scene: Scene, held: Held, broken: bool) -> None:
    if held.weapon.broken == broken:
        return
    weapon = replace(held.weapon, broken=broken)
    if held.npc:
        held.npc.weapon = weapon
    elif held.owned:
        weapons.save(scene.db, held.owned.id, weapon)
        scene.effects.toggled_weapons.append(held.owned.id)
        scene.effects.were_broken = not broken


def keep_broken_copy(scene: Scene, holder: Holder, model: Weapon) -> None:
    """A built-in weapon that jams becomes its user's own copy, so that it stays jammed for them alone."""
    if weapons.count(scene.db, scene.table.id) < MAX_WEAPONS:
        copy_id = weapons.add(scene.db, scene.table.id, holder, replace(model, broken=True))
        scene.effects.made_weapons.append(copy_id)
