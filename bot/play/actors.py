"""Who a command is played as, and the bonus they bring to it."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.play.scene import Scene
from bot.rules.characters import Sheet
from bot.rules.checks import net_modifier
from bot.rules.errors import Invalid
from bot.rules.fight import Combatant
from bot.rules.turns import current
from bot.rules.typed.text import fold, named, pick, unknown
from bot.store import characters
from bot.store.characters import Character, CharacterTag
from bot.store.weapons import Holder


@dataclass(frozen=True)
class Credit:
    who: str
    by: str | None = None  # the GM who acted as them

    def __str__(self) -> str:
        return f"{self.who} (by {self.by})" if self.by else self.who


@dataclass(frozen=True)
class Term:
    name: str
    amount: int


@dataclass(frozen=True)
class Bonus:
    terms: tuple[Term, ...]
    total: int

    @classmethod
    def of(cls, *terms: Term | None) -> "Bonus":
        kept = tuple(term for term in terms if term)
        return cls(kept, net_modifier(*(term.amount for term in kept)))


def if_any(name: str, amount: int) -> Term | None:
    return Term(name, amount) if amount else None


@dataclass(frozen=True)
class Actor:
    credit: Credit
    holder: Holder | None  # none for an NPC
    character: Character | None
    combatant: Combatant | None

    @property
    def name(self) -> str:
        return self.credit.who

    @property
    def attack(self) -> int:
        if self.character:
            return self.character.sheet.attack
        return self.combatant.attack if self.combatant else 0

    def need_holder(self) -> Holder:
        if self.holder is None:
            raise Invalid(
                f"{self.name} is an NPC, which has only the one weapon. Use /weapon equip to change it."
            )
        return self.holder


def holder_of(character: Character | CharacterTag) -> Holder:
    return Holder(character.owner_id, character.owner_name, character.id, character.name)


def holder_for(character: Character | None, user_id: int, name: str) -> Holder:
    """The character, or with none, its would-be player."""
    return holder_of(character) if character else Holder(user_id, name, None, name)


def credit_for(scene: Scene, name: str, user_id: int | None) -> Credit:
    return Credit(name, None if user_id == scene.caller.user_id else scene.caller.name)


def of_combatant(scene: Scene, one: Combatant) -> Actor:
    character = characters.load(scene.db, one.character_id) if one.character_id else None
    holder = holder_for(character, one.user_id, one.name) if one.user_id else None
    return Actor(credit_for(scene, one.name, one.user_id), holder, character, one)


def of_character(scene: Scene, character: Character) -> Actor:
    combatants = scene.fight.combatants if scene.fight else []
    combatant = next((one for one in combatants if one.character_id == character.id), None)
    return Actor(
        credit_for(scene, character.name, character.owner_id), holder_of(character), character, combatant
    )


def outside_fight(scene: Scene) -> Actor:
    """The caller's active character, or the caller."""
    caller = scene.caller
    if character := characters.active(scene.db, scene.table.id, caller.user_id):
        return of_character(scene, character)
    return Actor(Credit(caller.name), holder_for(None, caller.user_id, caller.name), None, None)


def find_character(scene: Scene, name: str | None) -> Character:
    if name is None:
        character = characters.active(scene.db, scene.table.id, scene.caller.user_id)
    else:
        tags = characters.tags(scene.db, scene.table.id)
        tag = pick(name, tags, lambda tag: tag.name, "character", "See /character list.")
        character = characters.load(scene.db, tag.id)
    if character is None:
        raise Invalid("You have no character at this table. Try /character create name:Ada method:random.")
    scene.people[character.owner_id].add(character.name)
    return character


def find_own_character(scene: Scene, name: str | None) -> Character:
    character = find_character(scene, name)
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character")
    return character


def find_actor(scene: Scene, name: str | None, *, attacking: bool = False) -> Actor:
    """Whoever is named, if the caller may act as them; by default, the caller's own."""
    fight = scene.fight
    if name is not None:
        seen = [] if fight is None else fight.combatants if scene.is_gm else fight.visible
        if found := named(name, seen, lambda one: one.name):
            scene.require_owner(found[0].user_id, found[0].name)
            return of_combatant(scene, found[0])
        return of_character(scene, find_own_character(scene, name))

    actor = outside_fight(scene)
    if fight is None:
        return actor
    slot = current(fight)
    for one in slot.able if slot else []:
        if one.user_id == scene.caller.user_id or (attacking and one.is_npc and scene.is_gm):
            return of_combatant(scene, one)
    mine = [one for one in fight.combatants if one.user_id == scene.caller.user_id]
    return of_combatant(scene, mine[0]) if mine and actor.combatant is None else actor


def discreet_actor(scene: Scene, name: str | None, secret: bool = False) -> Actor:
    """For what does not reveal a hidden NPC, and so is secret when one does it."""
    actor = find_actor(scene, name)
    scene.secret = secret or bool(actor.combatant and actor.combatant.hidden)
    return actor


def find_using(text: str, names: Iterable[str]) -> str:
    """An ability, save or skill, whole or shortened as in "dex" and "fort"."""
    known, key = list(names), fold(text[:100]).rstrip(".")
    starting = [name for name in known if len(key) >= 3 and fold(name).startswith(key)]
    found = named(text, known, str) or starting
    if len(found) != 1:
        raise unknown(
            text, "ability, save or skill", known, "Try Dexterity, or add skills with /character edit."
        )
    return found[0]


def bonus_using(actor: Actor, using: str | None, typed: int) -> Bonus:
    term = None
    if using is not None:
        bonuses = bonuses_of(actor.character.sheet if actor.character else None, actor.combatant)
        name = find_using(using, bonuses)
        term = Term(name, bonuses[name])
    return Bonus.of(term, if_any("bonus", typed))


def bonuses_of(sheet: Sheet | None, one: Combatant | None) -> dict[str, int]:
    """With no sheet, every ability is +0 and an NPC has its one bonus for saves."""
    if sheet:
        return sheet.bonuses
    saves = one.saves if one else 0
    return Sheet(fortitude=saves, reflex=saves, will=saves).bonuses
