"""Who a command is played as, and the bonus they bring to it."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from bot.game.core import roster
from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.rules.characters import ABILITIES, Sheet
from bot.rules.checks import net_modifier
from bot.rules.creatures import Creature
from bot.rules.errors import Invalid
from bot.rules.fights.ammunition import give_up_attack
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.turn_order import current
from bot.rules.modifiers import check_terms
from bot.rules.parsing.dc import using_in_dc
from bot.rules.parsing.matching import best_matches, named, pick
from bot.rules.parsing.skill_names import read_skill_name
from bot.rules.parsing.tidying import fold
from bot.rules.skills import INITIATIVE, key_ability
from bot.rules.terms import Term
from bot.store import character_rows, saved_npcs
from bot.store.character_rows import Character
from bot.store.saved_npcs import SavedNpc
from bot.store.weapon_rows import Holder


@dataclass(frozen=True)
class Credit:
    who: str
    by: str | None = None  # the GM who acted as them
    _: KW_ONLY
    user_id: int | None = None
    by_user_id: int | None = None

    def __str__(self) -> str:
        return f"{self.who} (by {self.by})" if self.by else self.who

    @property
    def marked(self) -> str:
        """The credit as it goes into an event's sentence."""
        who = Who(self.who, self.user_id)
        return f"{who} (by {Who(self.by, self.by_user_id)})" if self.by else str(who)


@dataclass(frozen=True)
class Bonus:
    terms: tuple[Term, ...]
    total: int
    _: KW_ONLY
    using: str | None = None  # the ability, save or skill that the first term is for
    unknown_skill: bool = False
    no_character: bool = False

    @classmethod
    def of(cls, *terms: Term | None) -> "Bonus":
        kept = tuple(term for term in terms if term)
        return cls(kept, net_modifier(*(term.amount for term in kept)))


def if_any(name: str, amount: int) -> Term | None:
    return Term(name, amount) if amount else None


@dataclass(frozen=True)
class Actor:
    """The creature that a command is played as, and whom the result names for it."""

    credit: Credit
    creature: Creature

    @property
    def name(self) -> str:
        return self.credit.who

    @property
    def who(self) -> Who:
        return Who(self.name, self.credit.user_id, self.creature.hidden)

    @property
    def sheet(self) -> Sheet:
        return self.creature.sheet

    @property
    def combatant(self) -> Combatant | None:
        return self.creature if isinstance(self.creature, Combatant) else None

    def need_player(self) -> int:
        """Return its owner's id, or refuse if it is an NPC."""
        if self.creature.user_id is None:
            raise Invalid(
                f"{self.name} is an NPC, whose weapons are its own copies. Use /weapon equip to arm it."
            )
        return self.creature.user_id


def credit_for(scene: Scene, name: str, user_id: int | None) -> Credit:
    caller = scene.caller
    if user_id == caller.user_id:
        return Credit(name, user_id=user_id)
    return Credit(name, caller.name, user_id=user_id, by_user_id=caller.user_id)


def credit_for_group(scene: Scene, group: Sequence[Creature]) -> Credit:
    """Name one creature, or several of a group as "Bandit ×3"."""
    first = group[0]
    name = f"{first.group} ×{len(group)}" if isinstance(first, Combatant) and len(group) > 1 else first.name
    return credit_for(scene, name, first.user_id)


def acting_as(scene: Scene, creature: Creature) -> Actor:
    return Actor(credit_for(scene, creature.name, creature.user_id), creature)


def of_character(scene: Scene, character: Character) -> Actor:
    return Actor(credit_for(scene, character.name, character.owner_id), scene.creature_of(character))


def creature_of_player(scene: Scene, user_id: int, name: str) -> Creature:
    """Return the character that someone plays now, or with none, the person."""
    if character := playing(scene, user_id):
        return scene.creature_of(character)
    return scene.creature_for(Holder.of_player(user_id, name))


def playing(scene: Scene, user_id: int) -> Character | None:
    """Return the character that someone plays now."""
    character = character_rows.active(scene.db, scene.campaign.id, user_id)
    return character and scene.remember(character)


def own_actor(scene: Scene) -> Actor:
    """Return the caller's active character, or the caller."""
    return acting_as(scene, creature_of_player(scene, scene.caller.user_id, scene.caller.name))


def find_character(scene: Scene, name: str | None) -> Character:
    if name is None:
        character = playing(scene, scene.caller.user_id)
    else:
        tags = character_rows.tags(scene.db, scene.campaign.id)
        character = scene.character(
            pick(name, tags, lambda tag: tag.name, "character", "See /character list.").id
        )
    if character is None:
        raise Invalid("You have no character at this table. Try /character create name:Ada method:random.")
    return character


def find_own_character(scene: Scene, name: str | None) -> Character:
    character = find_character(scene, name)
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character", character.borrower_user_id)
    return character


def find_actor(scene: Scene, name: str | None, *, attacking: bool = False) -> Actor:
    """Return whoever is named, if the caller may act as them, or by default the caller's own creature."""
    fight = scene.fight
    if name is not None:
        seen = roster.roster(scene) if fight else []
        label, tags = roster.labeller(seen), character_rows.tags(scene.db, scene.campaign.id) if seen else []
        in_fight = {combatant.character_id for combatant in seen}
        # A character who is not in the fight still wins over a looser match with someone who is.
        names = [*map(label, seen), *(tag.name for tag in tags if tag.id not in in_fight)]
        if set(best_matches(name, names, str)) & set(map(label, seen)):
            combatant = pick(name, seen, label, "one")
            scene.require_owner(combatant.user_id, combatant.name, combatant.player_user_id)
            return acting_as(scene, combatant)
        return of_character(scene, find_own_character(scene, name))
    actor = own_actor(scene)
    if fight is None:
        return actor
    slot = current(fight)
    for combatant in slot.able if slot else []:
        if combatant.is_played_by(scene.caller.user_id) or (attacking and combatant.is_npc and scene.is_gm):
            return acting_as(scene, combatant)
    mine = [combatant for combatant in fight.combatants if combatant.user_id == scene.caller.user_id]
    return acting_as(scene, mine[0]) if mine and actor.combatant is None else actor


def known_npcs(scene: Scene) -> list[SavedNpc]:
    """Return the saved NPCs that the caller may see: their own, and for a GM everyone's."""
    sees_all = scene.caller.manages_channel and not scene.campaign.gms
    return [
        npc
        for npc in saved_npcs.in_campaign(scene.db, scene.campaign.id)
        if sees_all or npc.maker_user_id == scene.caller.user_id or scene.is_gm_of("npcs", npc.id)
    ]


def saved_npc_called(scene: Scene, name: str, among: Sequence[SavedNpc]) -> SavedNpc | None:
    """Return the saved NPC with this whole name, unless there is a fight here or a character has it."""
    if scene.fight or named(name, character_rows.tags(scene.db, scene.campaign.id), lambda tag: tag.name):
        return None
    return next(iter(named(name, among, lambda npc: npc.name)), None)


def find_checker(scene: Scene, name: str | None, *, attacking: bool = False) -> Actor:
    """Find an actor, which may be one of the caller's saved NPCs. The scene saves no change to those."""
    if name is not None and (npc := saved_npc_called(scene, name, known_npcs(scene))):
        return acting_as(scene, npc.creature)
    return find_actor(scene, name, attacking=attacking)


def discreet_actor(scene: Scene, name: str | None, secret: bool = False) -> Actor:
    """Find who makes a check or a save. A hidden NPC draws in secret, so that it stays hidden."""
    actor = find_checker(scene, name)
    scene.secret = secret or actor.creature.hidden
    return actor


def find_using(text: str, names: Iterable[str]) -> str:
    """Return the ability, save or skill that was typed, whole or shortened as in "dex" and "fort"."""
    return read_skill_name(text, names)


def using_or_in(using: str | None, dc: str | None) -> str | None:
    """Return what a test is made with, which may have been typed beside the DC: "Reflex DC 15"."""
    return using or (using_in_dc(dc) if dc else None)


def bonus_using(actor: Actor, using: str | None, typed: int, *, save: bool = False) -> Bonus:
    """Return the actor's bonus with what was typed as `using`. With `save`, effects count as for a save."""
    name = None if using is None else find_using(using, actor.sheet.bonuses)
    return bonus_named(actor, name, typed, save=save)


def bonus_named(actor: Actor, name: str | None, typed: int, *, save: bool = False) -> Bonus:
    """Return the actor's bonus with a name that `find_using` gave, perhaps from someone else's sheet."""
    bonus = bonus_on(actor.sheet, name, typed, save=save)
    return (
        replace(bonus, no_character=True)
        if name and not (actor.creature.character_id or actor.creature.is_npc or actor.combatant)
        else bonus
    )


def bonus_on(sheet: Sheet, name: str | None, typed: int, *, save: bool = False) -> Bonus:
    term = _term_for(sheet, name) if name else None
    effects = check_terms(sheet, name, save=save)
    if name is None:
        return Bonus.of(if_any("bonus", typed), *effects)
    bonus = Bonus.of(term or Term(name, 0), if_any("bonus", typed), *effects)
    return Bonus(bonus.terms, bonus.total, using=name, unknown_skill=term is None)


def _term_for(sheet: Sheet, name: str) -> Term | None:
    key = fold(name)
    for other, amount in sheet.bonuses.items():
        if fold(other) == key:
            return Term(name, amount)
    if name == INITIATIVE:
        return Term(name, sheet.initiative_bonus)
    ability = key_ability(name)
    return None if ability is None else Term(f"{name} ({ABILITIES[ability]})", sheet.modifier(ability))


def player_of(scene: Scene, creature: Creature) -> int | None:
    """Return whom to ping for a creature. An NPC falls to the GM who added it, or who started the fight.

    A GM is not pinged for what they have just done themself.
    """
    if player := creature.player_user_id or creature.user_id:
        return player
    gms, starter = scene.campaign.gms, scene.stored_fight and scene.stored_fight.gm_id
    adder = creature.gm_user_id if isinstance(creature, Combatant) else None
    seated = (user for user in (adder, starter, *gms.users) if user and (gms.roles or user in gms.users))
    runner = next(seated, None)
    return None if runner == scene.caller.user_id else runner


def spend_attack(scene: Scene, creature: Creature, deed: str) -> bool:
    """Spend a turn's attack on a reload or a repair, and return whether the creature is in a fight."""
    places = scene.places_of(creature)
    for fight, combatant in places:
        give_up_attack(fight, combatant, deed)
    return bool(places)


def find_keeper(scene: Scene, name: str | None) -> Actor:
    """Find who a new weapon is for: as `find_actor` does, but never a squad's unit just for being up."""
    actor = find_actor(scene, name)
    return own_actor(scene) if name is None and actor.creature.is_npc else actor
