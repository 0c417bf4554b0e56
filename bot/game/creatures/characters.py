"""Keeping characters: their sheets, which one is played, and deleting them."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from bot.game.core.actors import find_character
from bot.game.core.events import Event, Shown, Undoing, Who
from bot.game.core.options import Option
from bot.game.core.scene import Scene
from bot.rules.characters import Sheet
from bot.rules.errors import Illegal, Stale
from bot.rules.parsing.tidying import fold, quoted, read_name
from bot.store import characters, fights, log
from bot.store.characters import Character

MAX_CHARACTERS, MAX_CHARACTERS_EACH = 200, 25


@dataclass(frozen=True)
class SheetView:
    character: Character
    equipped: str | None
    note: str | None = None
    _: KW_ONLY
    fight_id: int | None = None  # of the fight here, if the character is in it
    targets: tuple[Option, ...] = ()
    borrower_name: str | None = None


@dataclass(frozen=True)
class ListedCharacter:
    character: Character
    borrower_name: str | None


@dataclass(frozen=True)
class CharacterEvent(Event):
    kind: ClassVar = "character"

    by: Who
    who: Who


@dataclass(frozen=True)
class Made(CharacterEvent):
    scores: tuple[int | None, ...]


class Chose(CharacterEvent):
    pass


class Deleted(CharacterEvent):
    undoing: ClassVar = Undoing.CONFIRMED


def who_plays(character: Character) -> Who:
    return Who(character.name, character.owner_id)


def borrower_name(scene: Scene, character: Character) -> str | None:
    if character.borrower_user_id is None:
        return None
    return log.name_of(scene.db, scene.campaign.id, character.borrower_user_id) or log.SOMEONE


def view(scene: Scene, character: Character, note: str | None = None) -> SheetView:
    creature, fight = scene.creature_of(character), scene.fight
    shown = SheetView(
        replace(character, sheet=creature.sheet),
        creature.weapon.name if creature.weapon else None,
        note,
        borrower_name=borrower_name(scene, character),
    )
    if fight is None or creature not in fight.combatants:
        return shown
    others = [one for one in fight.visible if one is not creature and not one.is_out]
    others.sort(key=lambda one: not one.is_npc)
    targets = tuple(Option(str(one.id), one.name, one.health) for one in others)
    return replace(shown, fight_id=scene.fight_id, targets=targets)


def unused_name(scene: Scene, text: str, renaming: int | None = None) -> str:
    name = read_name(text)
    others = [tag for tag in characters.tags(scene.db, scene.campaign.id) if tag.id != renaming]
    if any(fold(tag.name) == fold(name) for tag in others):
        raise Illegal(f"This table has a character called {quoted(name)} already. Pick another name.")
    return name


def require_room(scene: Scene, owner_id: int) -> None:
    tags = characters.tags(scene.db, scene.campaign.id)
    if len(tags) >= MAX_CHARACTERS:
        raise Illegal(
            f"This table has its limit of {MAX_CHARACTERS} characters. Make room with /character delete."
        )
    if sum(tag.owner_id == owner_id for tag in tags) >= MAX_CHARACTERS_EACH:
        raise Illegal(
            f"Each player has a limit of {MAX_CHARACTERS_EACH} characters here. "
            "Make room with /character delete."
        )


def enrol(
    scene: Scene, owner_id: int, owner_name: str, name: str, sheet: Sheet, note: str = ""
) -> Shown[SheetView]:
    name = unused_name(scene, name)
    require_room(scene, owner_id)
    character_id = characters.add(scene.db, scene.campaign.id, owner_id, owner_name, name, sheet.checked())
    characters.activate(scene.db, scene.campaign.id, owner_id, character_id)
    characters.choose_borrowed(scene.db, scene.campaign.id, owner_id, None)
    character = Character(character_id, owner_id, owner_name, name, True, sheet)
    made = Made(Who(owner_name, owner_id), who_plays(character), sheet.scores)
    return Shown(made, view(scene, character, f"{name} is ready. {note}".strip()))


def show(scene: Scene, name: str | None) -> SheetView:
    return view(scene, find_character(scene, name))


def everyone(scene: Scene) -> list[ListedCharacter]:
    found = characters.at_table(scene.db, scene.campaign.id)
    borrowers = {one.borrower_user_id for one in found if one.borrower_user_id}
    played = (characters.active(scene.db, scene.campaign.id, user_id) for user_id in borrowers)
    # Someone who plays a borrowed character is not using their own.
    away = {
        user_id for user_id, one in zip(borrowers, played, strict=True) if one and one.owner_id != user_id
    }
    found = [replace(one, active=False) if one.owner_id in away else one for one in found]
    found.sort(key=lambda character: (character.owner_id != scene.caller.user_id, fold(character.name)))
    return [ListedCharacter(character, borrower_name(scene, character)) for character in found]


def use(scene: Scene, name: str) -> Chose:
    character, user_id = find_character(scene, name), scene.caller.user_id
    if user_id not in (character.owner_id, character.borrower_user_id):
        advice = f"As GM, add as:{character.name} to a command." if scene.is_gm else "Pick one of your own."
        raise Illegal(f"{character.name} is {character.owner_name}'s character. {advice}")
    if character.owner_id == user_id:
        characters.activate(scene.db, scene.campaign.id, user_id, character.id)
    characters.choose_borrowed(scene.db, scene.campaign.id, user_id, character.id)
    return Chose(scene.me, who_plays(character))


def refuse_if_fighting(scene: Scene, character: Character) -> None:
    for fight_id in fights.ids_in_campaign(scene.db, scene.campaign.id, character.owner_id):
        stored = fights.load(scene.db, fight_id)
        if stored and any(one.character_id == character.id for one in stored.state.combatants):
            raise Illegal(
                f"{character.name} is in the fight {stored.state.name}. Use /initiative remove there first."
            )


def require_deletable(scene: Scene, character: Character) -> None:
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character")
    scene.require_may_destroy(character.owner_id)
    refuse_if_fighting(scene, character)


def delete(scene: Scene, character_id: int) -> Deleted:
    character = scene.character(character_id)
    if character is None:
        raise Stale("That character has been deleted already.")
    require_deletable(scene, character)
    characters.delete(scene.db, character_id)
    theirs = [
        tag for tag in characters.tags(scene.db, scene.campaign.id) if tag.owner_id == character.owner_id
    ]
    if character.active and theirs:
        characters.activate(scene.db, scene.campaign.id, character.owner_id, theirs[-1].id)
    return Deleted(scene.me, who_plays(character))
