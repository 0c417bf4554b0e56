"""Getting, changing, handing over and removing weapons of both kinds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.game.core.actors import (
    Actor,
    Credit,
    acting_as,
    creature_of_player,
    find_actor,
    find_character,
    find_keeper,
    spend_attack,
)
from bot.game.core.caller import PersonOrRole
from bot.game.core.events import Event, Shown, Undoing, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.weapons import finding
from bot.game.weapons.finding import FoundWeapon
from bot.rules.characters import Sheet
from bot.rules.creatures import MAX_SPARES, Creature
from bot.rules.damage import Damage, DamageLine, damage_ladder
from bot.rules.effects import MELEE, RANGED
from bot.rules.errors import Illegal, Invalid, NotYours, Stale
from bot.rules.fights.aim import line_for
from bot.rules.parsing.matching import named
from bot.rules.parsing.tidying import MAX_LINE, fold, free_name, quoted, read_name
from bot.rules.parsing.weapon_lines import weapon_from
from bot.rules.printed_attacks import as_totals, from_totals, handed_over
from bot.rules.weapon_edits import (
    Traits,
    design_of,
    name_passed_over,
    renamed,
    with_line,
    with_shots_left,
    with_traits,
)
from bot.rules.weapon_names import enhancement
from bot.rules.weapons import BUILT_IN, D20Design, Weapon, is_printed
from bot.store import weapon_rows
from bot.store.weapon_rows import OwnedWeapon

MAX_WEAPONS, MAX_WEAPONS_EACH = 1000, 250


@dataclass(frozen=True)
class WeaponView:
    weapon: Weapon
    sheet: Sheet  # its holder's, or else the viewer's
    holder: str | None
    equipped: bool
    line: DamageLine | None  # in its holder's hands
    ladder: tuple[Damage, ...]
    note: str | None = None
    remarks: tuple[str, ...] = ()
    private: bool = False  # an NPC's figures are not for the table
    is_new: bool = False


@dataclass(frozen=True)
class WeaponEvent(Event):
    kind: ClassVar = "weapon"

    credit: Credit
    holder: Who
    weapon: str
    remarks: tuple[str, ...] = field(default=(), kw_only=True)  # on the line that was typed
    made: Weapon | None = field(default=None, kw_only=True)  # just now, from that line


class WeaponGained(WeaponEvent):
    pass


class WeaponEquipped(WeaponEvent):
    pass


@dataclass(frozen=True)
class WeaponRepaired(WeaponEvent):
    took_attack: bool = False


class WeaponRemoved(WeaponEvent):
    undoing: ClassVar = Undoing.CONFIRMED


@dataclass(frozen=True)
class WeaponGiven(WeaponEvent):
    giver: Who | None  # who held it; none if a GM made it for them
    new_name: str


def view(scene: Scene, actor: Actor, found: FoundWeapon, note: str | None = None) -> WeaponView:
    weapon, owner = found.weapon, found.owner
    sheet = owner.sheet if owner else actor.sheet
    line = line_for(sheet, weapon.design)[0] if isinstance(weapon.design, D20Design) else None
    return WeaponView(
        weapon=weapon,
        sheet=sheet,
        holder=owner.name if owner else None,
        equipped=owner is not None and owner.weapon is weapon,
        line=line,
        ladder=tuple(damage_ladder(line, scene.house)) if line else (),
        note=note,
        remarks=found.remarks,
        private=actor.creature.is_npc,
    )


def _require_room(scene: Scene, creature: Creature) -> None:
    if creature.user_id is None:
        if len(creature.spares) >= MAX_SPARES:
            raise Illegal(
                f"{creature.name} has {len(creature.weapons)} weapons, which is the limit. "
                "Change one with /weapon edit."
            )
        return
    unsaved = sum(weapon.id is None for weapon in creature.weapons)
    require_room_for(scene, creature.user_id, unsaved + 1)


def require_room_for(scene: Scene, user_id: int, more: int) -> None:
    """Refuse if this player, or the campaign, has no room for this many more weapons."""
    theirs = weapon_rows.count(scene.db, scene.campaign.id, user_id) + more
    everyones = weapon_rows.count(scene.db, scene.campaign.id) + more
    if more > 0 and (theirs > MAX_WEAPONS_EACH or everyones > MAX_WEAPONS):
        raise Illegal(
            f"A table has room for {MAX_WEAPONS:,} weapons, and each player for {MAX_WEAPONS_EACH}. "
            "Make room with /weapon remove."
        )


def receive(scene: Scene, creature: Creature, weapon: Weapon) -> Weapon:
    """Add a weapon to a creature's, under a name that is free. It is in hand if nothing else was."""
    if weapon.id is None:
        _require_room(scene, creature)
    weapon = replace(weapon, name=free_name(weapon.name, (other.name for other in creature.weapons)))
    if creature.weapon is None:
        creature.weapon = weapon
    else:
        creature.spares = (*creature.spares, weapon)
    return weapon


def _as_saved(scene: Scene, creature: Creature, weapon: Weapon) -> Weapon:
    """Return a weapon that was just received, with the id that a button needs to find it again."""
    scene.save()
    return next(own for own in creature.weapons if own.name == weapon.name)


def keep(scene: Scene, actor: Actor, weapon: Weapon, remarks: Sequence[str] = ()) -> Shown[WeaponView]:
    actor.need_player()
    kept = _as_saved(scene, actor.creature, receive(scene, actor.creature, weapon))
    note = f"Saved for {actor.credit}."
    if kept is not actor.creature.weapon:
        note += " Take it up with /weapon equip."
    if kept.name != weapon.name:
        note += f" They have a {weapon.name} already, so this is {kept.name}."
    found = FoundWeapon(kept, actor.creature, tuple(remarks))
    shown = replace(view(scene, actor, found, note), is_new=True)
    return Shown(WeaponGained(actor.credit, actor.who, kept.name), shown)


def add(scene: Scene, name: str, stats: str, traits: Traits, actor: str | None) -> Shown[WeaponView]:
    """Save a weapon from a typed line, or a copy of a known one. `traits` sets other fields of its design."""
    keeper, name = find_keeper(scene, actor), read_name(name, "A weapon's name")
    sheet, known = keeper.sheet, finding.known_to(keeper.creature)
    remarks: list[str] = []
    if models := named(stats, BUILT_IN, _name):
        weapon = with_traits(models[0], {"to_hit": design_of(models[0]).to_hit + enhancement(name)})
    elif own := named(stats, known, _name):
        weapon = own[0]
    else:
        weapon, remarks = weapon_from(stats, known, sheet, called=name)
        remarks += [] if weapon.blows else name_passed_over(stats, name, known)
    weapon = from_totals(with_traits(as_totals(weapon, sheet), traits), sheet)
    return keep(scene, keeper, replace(renamed(weapon, name), id=None, spent=0, broken=False), remarks)


def _name(weapon: Weapon) -> str:
    return weapon.name


def show(scene: Scene, text: str | None, actor_name: str | None = None) -> WeaponView:
    actor = find_actor(scene, actor_name)
    return view(scene, actor, finding.find_weapon(scene, actor, text, a_copy=scene.is_gm).to_keep())


def everything(scene: Scene) -> list[tuple[OwnedWeapon, Sheet]]:
    """Return the campaign's weapons, the caller's first, each with its holder's sheet."""
    mine = scene.caller.user_id
    found = weapon_rows.in_campaign(scene.db, scene.campaign.id)
    found.sort(key=lambda owned: (owned.holder.owner_id != mine, fold(owned.holder.name), fold(owned.name)))
    holders = [scene.character(owned.holder.character_id) for owned in found]
    return [
        (owned, holder.sheet if holder else Sheet()) for owned, holder in zip(found, holders, strict=True)
    ]


def equip(scene: Scene, text: str, actor_name: str | None) -> WeaponEquipped:
    actor = find_actor(scene, actor_name)
    return take_up(scene, actor, finding.find_usable(scene, actor, text))


def take_up(scene: Scene, actor: Actor, found: FoundWeapon) -> WeaponEquipped:
    """Put a weapon in the actor's hand. One that is no one's becomes its own copy."""
    found, creature = found.to_keep(), actor.creature
    weapon, owner = found.weapon, found.owner
    if owner is not creature:
        if owner and not creature.is_npc:
            raise Illegal(f"{weapon.name} is {owner.name}'s. Hand it over with /weapon give first.")
        weapon = _own_copy(scene, creature, replace(handed_over(weapon) if owner else weapon, id=None))
    creature.take_up(weapon)
    made = _as_saved(scene, creature, weapon) if found.is_typed else None
    return WeaponEquipped(actor.credit, actor.who, weapon.name, remarks=found.remarks, made=made)


def _own_copy(scene: Scene, creature: Creature, weapon: Weapon) -> Weapon:
    """Give the creature a copy, unless it has the same already. An NPC drops any other of that name."""
    for namesake in named(weapon.name, creature.weapons, lambda other: other.name):
        if creature.is_npc:
            creature.drop(namesake)
        elif (namesake.design, namesake.blows) == (weapon.design, weapon.blows):
            return namesake
    return receive(scene, creature, weapon)


def give(scene: Scene, text: str, character: str | None, player: PersonOrRole | None) -> WeaponGiven:
    actor = find_keeper(scene, None)
    if character is not None and player is None:
        receiver = scene.creature_of(find_character(scene, character))
    elif player is not None and character is None:
        receiver = creature_of_player(scene, player.id, player.name)
    else:
        raise Invalid("Say who gets it: either a character, as in to:Ada, or a player.")
    found = finding.find_to_give(scene, actor, text)
    weapon, giver = found.weapon, found.owner
    if (giver is None or giver.is_npc) and not scene.is_gm:
        raise NotYours(f"You own no {weapon.name} to give, and only a GM can make one. See /weapon list.")
    if giver is receiver:
        raise Illegal(f"{receiver.name} has that weapon already.")
    if giver:
        giver.drop(weapon)
        receiver.drop(weapon)  # a player's characters all reach a weapon that is none of theirs
    if found.owner:
        weapon = handed_over(weapon)
    elif is_printed(weapon.design):
        # A typed line's totals are the receiver's.
        weapon = weapon_from(text, finding.known_to(actor.creature), receiver.sheet)[0]
    received = receive(scene, receiver, weapon)
    return WeaponGiven(
        actor.credit,
        who_is(receiver),
        weapon.name,
        who_is(giver) if giver else None,
        received.name,
        remarks=found.remarks,
        made=_as_saved(scene, receiver, received) if found.is_typed else None,
    )


def repair(scene: Scene, text: str | None, actor_name: str | None) -> WeaponRepaired:
    actor = find_actor(scene, actor_name)
    found = finding.find_usable(scene, actor, text, a_copy=True)
    if not (found.owner and found.kept.broken):
        raise Illegal(f"{found.weapon.name} is not broken. /weapon list marks those that are.")
    # A GM who mends someone else's weapon, without playing as them, only corrects the record.
    is_ruling = scene.is_gm and found.owner is not actor.creature
    took_attack = not is_ruling and spend_attack(scene, actor.creature, "repair")
    found.owner.change_weapon(found.kept, replace(found.kept, broken=False))
    return WeaponRepaired(actor.credit, who_is(found.owner), found.weapon.name, took_attack)


def find_removable(scene: Scene, text: str) -> OwnedWeapon:
    weapon = finding.find_to_change(scene, find_keeper(scene, None), text).weapon
    owned = weapon_rows.load(scene.db, weapon.id)
    if owned is None:
        raise Illegal(f"You own no {weapon.name} to remove. See /weapon list.")
    scene.require_may_destroy(owned.holder.owner_id)
    return owned


def remove(scene: Scene, weapon_id: int) -> WeaponRemoved:
    owned = weapon_rows.load(scene.db, weapon_id)
    if owned is None:
        raise Stale("That weapon has been removed already.")
    scene.require_may_destroy(owned.holder.owner_id)
    weapon_rows.delete(scene.db, weapon_id)
    return WeaponRemoved(
        Credit(scene.caller.name, user_id=scene.caller.user_id),
        Who(owned.holder.name, owned.holder.owner_id),
        owned.name,
    )


@dataclass(frozen=True)
class WeaponEdited(WeaponEvent):
    before: Weapon
    after: Weapon
    sheet: Sheet  # its holder's


class NpcWeaponEdited(WeaponEdited):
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
) -> WeaponEdited:
    if all(value is None for value in (name, stats, note, left, *traits.values())):
        raise Invalid("Say what to change, as in /weapon edit stats:1d8+2 or /weapon edit shots-left:6.")
    actor = find_actor(scene, actor_name)
    found = finding.find_to_change(scene, actor, text)
    before, owner = found.weapon, found.owner
    if owner is None or (actor_name is not None and owner is not actor.creature):
        raise Illegal(f"{actor.name} has no {before.name} to change. Get one with /weapon equip.")
    if owner.is_npc:
        scene.require_gm("change an NPC's weapon")
    weapon, known = as_totals(before, owner.sheet), finding.known_to(owner)
    remarks: list[str] = []
    if name is not None:
        weapon = renamed(weapon, _unused_name(owner, before, name))
    if stats is not None:
        models = named(stats, BUILT_IN, lambda model: model.name)
        line = _with_its_bonus(design_of(models[0])) if models else stats
        weapon, remarks = with_line(weapon, line, owner.sheet, known)
    if note is not None:
        note = "" if fold(note) == "none" else read_name(note, "A note", MAX_LINE)
    weapon = with_traits(weapon, {**traits, "note": note})
    if left is not None:
        weapon = with_shots_left(weapon, left)
    weapon = from_totals(weapon, owner.sheet)
    if weapon == before:
        raise Illegal(" ".join([f"{weapon.name} is like that already, so nothing changed.", *remarks]))
    owner.change_weapon(before, weapon)
    kind = NpcWeaponEdited if owner.is_npc else WeaponEdited
    return kind(actor.credit, who_is(owner), before.name, before, weapon, owner.sheet, remarks=tuple(remarks))


def _with_its_bonus(design: D20Design) -> str:
    """Print a line with its flat bonus even if that is +0, so that it replaces another's."""
    assert design.line
    dice, critical = str(replace(design.line, bonus=0)).split()
    return f"{dice}{design.line.bonus:+} {critical}"


def change_reach(scene: Scene, weapon_id: int, *, melee: bool) -> Shown[WeaponView]:
    """Make a player's weapon melee or ranged, from the button under its first message."""
    tag = next((tag for tag in weapon_rows.tags(scene.db, scene.campaign.id) if tag.id == weapon_id), None)
    if tag is None:
        raise Stale("That weapon is no longer at this table.")
    scene.require_owner(tag.holder.owner_id, f"{tag.holder.name}'s weapon")
    owner = scene.creature_for(tag.holder)
    before = next(weapon for weapon in owner.weapons if weapon.id == weapon_id)
    if design_of(before).melee == melee:
        raise Stale(f"{before.name} is {MELEE if melee else RANGED} already.")
    after = from_totals(with_traits(as_totals(before, owner.sheet), {"melee": melee}), owner.sheet)
    owner.change_weapon(before, after)
    actor = acting_as(scene, owner)
    found = FoundWeapon(next(weapon for weapon in owner.weapons if weapon.id == weapon_id), owner)
    event = WeaponEdited(actor.credit, actor.who, before.name, before, after, owner.sheet)
    return Shown(event, replace(view(scene, actor, found), is_new=True))


def _unused_name(owner: Creature, weapon: Weapon, text: str) -> str:
    name = read_name(text, "A weapon's name")
    if fold(name) != fold(weapon.name) and any(fold(other.name) == fold(name) for other in owner.weapons):
        raise Illegal(f"They have a weapon called {quoted(name)} already. Choose another name.")
    return name
