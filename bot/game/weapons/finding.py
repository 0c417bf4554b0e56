"""Finding the weapon that someone means, and keeping that copy's state."""

from dataclasses import dataclass, replace

from bot.game.core.actors import Actor, Bonus, if_any
from bot.game.core.scene import Scene
from bot.rules.damage import DamageLine
from bot.rules.errors import Illegal, Invalid, NotYours
from bot.rules.fights import aim, ammunition
from bot.rules.fights.combatant import Combatant
from bot.rules.parsing.matching import best_matches, named, pick, unknown, which
from bot.rules.parsing.tidying import MAX_LINE, fold, free_name
from bot.rules.parsing.weapon_lines import base_of, is_a_line, weapon_from
from bot.rules.weapons import BUILT_IN, FISTS, D20Design, Weapon
from bot.store import weapons
from bot.store.weapons import Holder, OwnedWeapon, WeaponTag

MAX_WEAPONS, MAX_WEAPONS_EACH = 1000, 250
_EXAMPLE = "Pick one from the list, or type its damage, such as 2d6+1 19-20/x2."


@dataclass(frozen=True)
class Held:
    """A player's copy, an NPC's copy, a built-in model that no one owns yet, or just a typed line."""

    weapon: Weapon
    owned: OwnedWeapon | None = None
    npc: Combatant | None = None
    remarks: tuple[str, ...] = ()  # on a typed line: what was doubtful, or passed over
    base: Weapon | None = None  # the copy as it is kept, where `weapon` is that with more dice

    @property
    def is_built_in(self) -> bool:
        return self.owned is None and self.npc is None and self.weapon in BUILT_IN

    def to_keep(self) -> "Held":
        """A copy with more dice, such as "Revolver + 1d6", is another weapon once it is kept."""
        return Held(self.weapon, remarks=self.remarks) if self.base else self


def label_of(owned: WeaponTag) -> str:
    """Tells one holder's copy from another's, within an option's 100 characters."""
    return f"{owned.name} ({owned.holder.name[:40]})"


def own_weapons(scene: Scene, actor: Actor) -> list[OwnedWeapon]:
    return weapons.within_reach(scene.db, scene.campaign.id, actor.holder) if actor.holder else []


def equipped(actor: Actor, own: list[OwnedWeapon]) -> Held | None:
    if actor.holder is None and actor.combatant:
        return Held(actor.combatant.weapon or FISTS, npc=actor.combatant)
    return next((Held(one.weapon, one) for one in own if one.equipped), None)


def in_hand(scene: Scene, actor: Actor) -> Held:
    return equipped(actor, own_weapons(scene, actor)) or Held(FISTS)


def find_weapon(scene: Scene, actor: Actor, text: str | None, *, a_copy: bool = False) -> Held:
    """The actor's own weapons come first, then the built-in ones, then anyone's, then a typed line.

    With `a_copy`, a weapon that someone holds comes before the built-in one of that name.
    """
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
    npc = None if actor.holder else actor.combatant
    if len(text) > MAX_LINE:
        raise Invalid(f"A weapon can be at most {MAX_LINE} characters long. {_EXAMPLE}")
    if found := _own(text, carried, own, npc):
        return found
    models = named(text, BUILT_IN, _name)
    if models and not a_copy:
        return Held(models[0])
    at_table = weapons.tags(scene.db, scene.campaign.id)
    theirs = named(text, at_table, label_of)[:1] or named(text, at_table, _name)
    if not (theirs or models) and is_a_line(text):
        return _typed(text, actor, carried, own, npc)
    if not (theirs or models):
        if npc and best_matches(text, arms_of(npc), _name):
            return Held(pick(text, arms_of(npc), _name, "weapon"), npc=npc)
        theirs = best_matches(text, own, _name)
        models = [] if theirs else best_matches(text, BUILT_IN, _name)
        theirs = theirs or ([] if models else best_matches(text, at_table, _name))
    if len(theirs or models) > 1:
        raise which(text, [*map(label_of, theirs)] or [*map(_name, models)])
    if theirs:
        owned = weapons.of_tag(scene.db, theirs[0])
        return Held(owned.weapon, owned)
    if models:
        return Held(models[0])
    names = [*map(_name, arms_of(npc)), *map(_name, own), *map(_name, BUILT_IN), *map(_name, at_table)]
    raise unknown(text, "weapon", names, _EXAMPLE)


def _name(weapon: Weapon | WeaponTag) -> str:
    return weapon.name


def arms_of(npc: Combatant | None) -> list[Weapon]:
    return [weapon for weapon in (npc.weapon, *npc.spares) if weapon] if npc else []


def _own(name: str, carried: Held | None, own: list[OwnedWeapon], npc: Combatant | None) -> Held | None:
    mine = [carried] if carried else []
    mine += [Held(one.weapon, one) for one in named(name, own, _name)]
    mine += [Held(spare, npc=npc) for spare in npc.spares] if npc else []
    return next(iter(named(name, mine, lambda held: held.weapon.name)), None)


def _typed(
    text: str, actor: Actor, carried: Held | None, own: list[OwnedWeapon], npc: Combatant | None
) -> Held:
    """Dice added to one's own weapon still spend its shots, and can still jam it."""
    start = fold(text)
    names = [*map(_name, arms_of(npc)), *map(_name, own)]
    starts = [name for name in names if start.startswith(fold(name))]
    copy = _own(max(starts, key=len), carried, own, npc) if starts else None
    known = [copy.weapon, *BUILT_IN] if copy else list(BUILT_IN)
    weapon, remarks = weapon_from(text, known)
    design = weapon.design
    if copy and named(base_of(text, known) or "", [copy.weapon], _name):
        # A fight finds an NPC's copy by its name.
        weapon = replace(weapon, name=copy.weapon.name) if copy.npc else weapon
        return Held(weapon, copy.owned, copy.npc, tuple(remarks), copy.weapon)
    if actor.character and isinstance(design, D20Design) and design.printed:
        remarks.append(f"Its {design.to_hit:+} is the whole attack bonus, so the sheet adds nothing.")
    return Held(weapon, remarks=tuple(remarks))


def is_within_reach(actor: Actor, owned: OwnedWeapon) -> bool:
    mine, its = actor.holder, owned.holder
    return (
        mine is not None and its.owner_id == mine.owner_id and its.character_id in (None, mine.character_id)
    )


def find_usable(scene: Scene, actor: Actor, text: str | None, *, a_copy: bool = False) -> Held:
    held = find_weapon(scene, actor, text, a_copy=a_copy and scene.is_gm)
    if held.owned and not is_within_reach(actor, held.owned):
        holder = held.owned.holder
        character = scene.character(holder.character_id)
        scene.require_owner(
            holder.owner_id, f"{holder.name}'s weapon", character.borrower_user_id if character else None
        )
    return held


def find_to_change(scene: Scene, actor: Actor, text: str | None) -> Held:
    """To give away, edit or remove, which whoever has borrowed a character may not do."""
    held = find_usable(scene, actor, text, a_copy=True).to_keep()
    holder = held.owned.holder if held.owned else None
    if holder and holder.owner_id != scene.caller.user_id and not scene.is_gm:
        raise NotYours(
            f"{holder.name} is only lent to you. You can use their weapons, but only {holder.owner_name} "
            "or a GM can give away, change or remove one."
        )
    return held


def names_beside(scene: Scene, held: Held) -> list[str]:
    """Of all the weapons that this copy's holder has."""
    if held.owned is None:
        return [*map(_name, arms_of(held.npc))]
    return [*map(_name, weapons.within_reach(scene.db, scene.campaign.id, held.owned.holder))]


def line_for(actor: Actor, design: D20Design) -> DamageLine | None:
    """The weapon's line in this actor's hands."""
    return aim.line_for(actor.sheet, design)[0]


def attack_bonus(actor: Actor, design: D20Design, typed: int) -> Bonus:
    return Bonus.of(*(if_any(term.name, term.amount) for term in aim.bonus_terms(actor.sheet, design, typed)))


def _has_room(scene: Scene, holder: Holder) -> bool:
    db, campaign_id = scene.db, scene.campaign.id
    theirs = weapons.count(db, campaign_id, holder.owner_id)
    return theirs < MAX_WEAPONS_EACH and weapons.count(db, campaign_id) < MAX_WEAPONS


def receive(scene: Scene, holder: Holder, weapon: Weapon, *, moved: int | None = None) -> OwnedWeapon:
    """Give a holder a new copy, or the copy `moved`. It is equipped if they have nothing else in hand."""
    others = [one for one in weapons.within_reach(scene.db, scene.campaign.id, holder) if one.id != moved]
    theirs = [one for one in others if one.holder.character_id == holder.character_id]
    weapon = replace(weapon, name=free_name(weapon.name, (one.name for one in theirs)))
    if moved:
        weapon_id = moved
        weapons.hand_over(scene.db, moved, holder)
        weapons.save(scene.db, moved, weapon)
    elif _has_room(scene, holder):
        weapon_id = weapons.add(scene.db, scene.campaign.id, holder, weapon)
    else:
        raise Illegal(
            f"A table has room for {MAX_WEAPONS:,} weapons, and each player for {MAX_WEAPONS_EACH}. "
            "Make room with /weapon remove."
        )
    if not any(one.equipped for one in others):
        weapons.equip(scene.db, scene.campaign.id, holder, weapon_id)
    owned = weapons.load(scene.db, weapon_id)
    assert owned is not None
    return owned


def store(scene: Scene, held: Held, weapon: Weapon) -> None:
    """Keep a new state of this copy, wherever it lives."""
    if held.base:
        weapon = replace(held.base, broken=weapon.broken, spent=weapon.spent)
    if npc := held.npc:
        kept = ammunition.carried(npc, held.weapon.name)
        if kept is None or kept is npc.weapon:
            npc.weapon = weapon
        else:
            npc.spares = tuple(weapon if spare is kept else spare for spare in npc.spares)
    elif held.owned:
        weapons.save(scene.db, held.owned.id, weapon)


def set_broken(scene: Scene, held: Held, broken: bool) -> None:
    store(scene, held, replace(held.weapon, broken=broken))


def keep_broken_copy(scene: Scene, holder: Holder, model: Weapon) -> None:
    """A built-in weapon that jams becomes its user's own copy, so that it stays jammed for them alone."""
    if copies := named(model.name, weapons.within_reach(scene.db, scene.campaign.id, holder), _name):
        set_broken(scene, Held(copies[0].weapon, copies[0]), True)
    elif _has_room(scene, holder):
        weapons.add(scene.db, scene.campaign.id, holder, replace(model, broken=True))
