"""Finding the weapon that someone means."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game.core.actors import Actor, Bonus
from bot.game.core.scene import Scene
from bot.rules.creatures import Creature
from bot.rules.errors import Invalid, NotYours
from bot.rules.fights.aim import bonus_terms
from bot.rules.parsing.matching import best_matches, named, pick, unknown, which
from bot.rules.parsing.tidying import MAX_LINE
from bot.rules.parsing.weapon_lines import find_addition, is_a_line, weapon_from, with_addition
from bot.rules.printed_attacks import as_totals
from bot.rules.weapons import BUILT_IN, FISTS, D20Design, Weapon, is_printed
from bot.store import weapon_rows
from bot.store.weapon_rows import WeaponTag

_EXAMPLE = "Pick one from the list, or type its damage, such as 2d6+1 19-20/x2."


@dataclass(frozen=True)
class FoundWeapon:
    weapon: Weapon
    owner: Creature | None = None  # none for a built-in weapon or a typed line
    remarks: tuple[str, ...] = ()  # on a typed line: what was doubtful, or passed over
    base: Weapon | None = None  # the owner's copy, where `weapon` is that with more dice

    @property
    def is_built_in(self) -> bool:
        return self.owner is None and self.weapon in BUILT_IN

    @property
    def is_typed(self) -> bool:
        return self.owner is None and not self.is_built_in

    @property
    def kept(self) -> Weapon:
        """The weapon as its owner has it."""
        return self.base or self.weapon

    def to_keep(self) -> "FoundWeapon":
        """Return it as it would be kept. With more dice, as in "Revolver + 1d6", it is a new weapon."""
        return FoundWeapon(replace(self.weapon, id=None), remarks=self.remarks) if self.base else self


def label_of(tag: WeaponTag) -> str:
    """Tell one holder's copy from another's, within an option's 100 characters."""
    return f"{tag.name} ({tag.holder.name[:40]})"


def in_hand(creature: Creature) -> FoundWeapon:
    return FoundWeapon(creature.weapon, creature) if creature.weapon else FoundWeapon(FISTS)


def find_weapon(scene: Scene, actor: Actor, text: str | None, *, a_copy: bool = False) -> FoundWeapon:
    """Look among the actor's own weapons, then the built-in ones, then anyone's, or else read a typed line.

    With `a_copy`, a weapon that someone holds comes before the built-in one of that name.
    """
    creature = actor.creature
    if text is None:
        if creature.weapon is None and actor.combatant is None:
            raise Invalid(
                f"{actor.name} has no weapon equipped. Name one, or try /weapon equip weapon:Revolver."
            )
        return in_hand(creature)
    if len(text) > MAX_LINE:
        raise Invalid(f"A weapon can be at most {MAX_LINE} characters long. {_EXAMPLE}")
    if own := named(text, creature.weapons, _name):
        return FoundWeapon(own[0], creature)
    models = named(text, BUILT_IN, _name)
    if models and not a_copy:
        return FoundWeapon(models[0])
    at_table = weapon_rows.tags(scene.db, scene.campaign.id)
    if copies := named(text, at_table, label_of)[:1] or named(text, at_table, _name):
        return _only_copy(scene, text, copies)
    if models:
        return FoundWeapon(models[0])
    if is_a_line(text):
        return _typed(text, creature)
    if best_matches(text, creature.weapons, _name):
        return FoundWeapon(pick(text, creature.weapons, _name, "weapon"), creature)
    if best_matches(text, BUILT_IN, _name):
        return FoundWeapon(pick(text, BUILT_IN, _name, "weapon"))
    if copies := best_matches(text, at_table, _name):
        return _only_copy(scene, text, copies)
    if find_addition(text, known_to(creature)):
        return _typed(text, creature)
    names = [*map(_name, creature.weapons), *map(_name, BUILT_IN), *map(_name, at_table)]
    raise unknown(text, "weapon", names, _EXAMPLE)


def _name(weapon: Weapon | WeaponTag) -> str:
    return weapon.name


def _only_copy(scene: Scene, text: str, tags: Sequence[WeaponTag]) -> FoundWeapon:
    if len(tags) > 1:
        raise which(text, [label_of(tag) for tag in tags])
    owner = scene.creature_for(tags[0].holder)
    return FoundWeapon(next(weapon for weapon in owner.weapons if weapon.id == tags[0].id), owner)


def known_to(creature: Creature) -> list[Weapon]:
    """Return the weapons that a typed line can add to or copy: its own, and then the built-in ones."""
    return [*creature.weapons, *BUILT_IN]


def _typed(text: str, creature: Creature) -> FoundWeapon:
    """Read a typed line. Dice added to one's own weapon still spend its shots, and can still jam it."""
    if addition := find_addition(text, known_to(creature)):
        weapon, remarks = with_addition(addition)
        if any(own is addition.base for own in creature.weapons):
            return FoundWeapon(weapon, creature, tuple(remarks), base=addition.base)
        return FoundWeapon(weapon, remarks=tuple(remarks))
    weapon, remarks = weapon_from(text, sheet=creature.sheet)
    design = as_totals(weapon, creature.sheet).design
    if creature.character_id and is_printed(design):
        remarks.append(
            f"Its {design.to_hit:+} is the whole attack bonus, and moves with base attack and scores."
        )
    return FoundWeapon(weapon, remarks=tuple(remarks))


def find_usable(scene: Scene, actor: Actor, text: str | None, *, a_copy: bool = False) -> FoundWeapon:
    """Find a weapon, and refuse if it is someone's whom the caller may not play."""
    found = find_weapon(scene, actor, text, a_copy=a_copy and scene.is_gm)
    if (owner := found.owner) and owner is not actor.creature:
        scene.require_owner(owner.user_id, f"{owner.name}'s weapon", owner.player_user_id)
    return found


def find_to_change(scene: Scene, actor: Actor, text: str | None) -> FoundWeapon:
    """Find a weapon to give away, edit or remove, which whoever has borrowed a character may not do."""
    found = find_usable(scene, actor, text, a_copy=True).to_keep()
    character = scene.character(found.owner.character_id) if found.owner else None
    if character and character.owner_id != scene.caller.user_id and not scene.is_gm:
        raise NotYours(
            f"{character.name} is only lent to you. You can use their weapons, "
            f"but only {character.owner_name} or a GM can give away, change or remove one."
        )
    return found


def attack_bonus(actor: Actor, design: D20Design, typed: int) -> Bonus:
    return Bonus.of(*bonus_terms(actor.sheet, design, typed))


def npc_weapons(scene: Scene) -> dict[str, FoundWeapon]:
    """Return what a GM can take from the NPCs in view, by labels such as "Rifle (Bandit 2)"."""
    npcs = [npc for npc in scene.fight.visible if npc.is_npc and scene.knows_of(npc)] if scene.fight else []
    return {
        f"{weapon.name} ({npc.name[:40]})": FoundWeapon(weapon, npc)
        for npc in npcs
        for weapon in npc.weapons
        if weapon != FISTS
    }


def find_to_give(scene: Scene, actor: Actor, text: str) -> FoundWeapon:
    """Find a weapon to give away. A GM can name any NPC's by its label, and a fallen one's by its name."""
    carried = npc_weapons(scene)
    if labels := named(text, carried, str):
        return carried[labels[0]]
    fallen = {label: found for label, found in carried.items() if found.owner and found.owner.is_out}
    labels = named(text, fallen, lambda label: fallen[label].weapon.name)
    if not labels:
        try:
            return find_to_change(scene, actor, text)
        except Invalid:
            if not best_matches(text, carried, str):
                raise
            return carried[pick(text, carried, str, "weapon")]
    players_copies = named(text, weapon_rows.tags(scene.db, scene.campaign.id), _name)
    if players_copies or any(fallen[label].weapon != fallen[labels[0]].weapon for label in labels):
        raise which(text, [*labels, *map(label_of, players_copies)])
    return fallen[labels[0]]
