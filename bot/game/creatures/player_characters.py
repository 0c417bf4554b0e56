"""Players' characters: making room for them, choosing, lending and deleting them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core.actors import find_character, find_own_character
from bot.game.core.caller import PersonOrRole
from bot.game.core.events import Event, Shown, Undoing, Who
from bot.game.core.options import Option
from bot.game.core.scene import Scene
from bot.game.creatures.power_menus import power_menu
from bot.game.creatures.sheet_views import SheetAddress, SheetSource, SheetView, snapshot
from bot.game.weapons.armoury import receive
from bot.rules.characters import Sheet
from bot.rules.errors import Ambiguous, Illegal, Stale
from bot.rules.parsing.tidying import fold, quoted, read_name
from bot.rules.weapons import FISTS, Weapon
from bot.store import character_rows, fights, log
from bot.store.character_rows import Character, CharacterTag

MAX_CHARACTERS, MAX_CHARACTERS_EACH = 200, 25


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
class CharacterMade(CharacterEvent):
    scores: tuple[int | None, ...]


@dataclass(frozen=True)
class CharacterChosen(CharacterEvent):
    is_linked: bool  # so the choice holds in other channels too


class CharacterDeleted(CharacterEvent):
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
        SheetAddress(SheetSource.CHARACTER, character.id),
        snapshot(creature),
        note=note,
        owner_name=character.owner_name,
        borrower_name=borrower_name(scene, character),
        powers=power_menu(scene, [creature]),
    )
    if fight is None or creature not in fight.combatants:
        return shown
    others = [other for other in fight.visible if other is not creature and not other.is_out]
    others.sort(key=lambda other: not other.is_npc)
    targets = tuple(Option(str(other.id), other.name, other.health) for other in others)
    return replace(shown, fight_id=scene.fight_id, targets=targets)


def unused_name(scene: Scene, text: str, renaming: int | None = None) -> str:
    """Read a name, and refuse it if a character other than `renaming` has it."""
    name = read_name(text)
    others = [tag for tag in character_rows.tags(scene.db, scene.campaign.id) if tag.id != renaming]
    if any(fold(tag.name) == fold(name) for tag in others):
        raise Illegal(f"This table has a character called {quoted(name)} already. Pick another name.")
    return name


def require_room(scene: Scene, owner_id: int) -> None:
    tags = character_rows.tags(scene.db, scene.campaign.id)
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
    scene: Scene,
    owner_id: int,
    owner_name: str,
    name: str,
    sheet: Sheet,
    note: str = "",
    weapons: Sequence[Weapon] = (),
) -> Shown[SheetView]:
    """Add a character to the campaign, and make it the one that its owner plays."""
    name = unused_name(scene, name)
    require_room(scene, owner_id)
    character_id = character_rows.add(
        scene.db, scene.campaign.id, owner_id, owner_name, name, sheet.checked()
    )
    character_rows.activate(scene.db, scene.campaign.id, owner_id, character_id)
    character_rows.choose_borrowed(scene.db, scene.campaign.id, owner_id, None)
    character = Character(character_id, owner_id, owner_name, name, True, sheet)
    creature = scene.creature_of(character)
    own = [receive(scene, creature, weapon) for weapon in weapons if weapon != FISTS]
    if own:
        creature.take_up(own[0])
    made = CharacterMade(Who(owner_name, owner_id), who_plays(character), sheet.scores)
    return Shown(made, view(scene, character, f"{name} is ready. {note}".strip()))


def show(scene: Scene, name: str | None) -> SheetView:
    return view(scene, find_character(scene, name))


def everyone(scene: Scene) -> list[ListedCharacter]:
    """List the campaign's characters, the caller's first."""
    found = character_rows.in_campaign(scene.db, scene.campaign.id)
    # Someone who plays a borrowed character is not using their own.
    away = set()
    for user_id in {character.borrower_user_id for character in found if character.borrower_user_id}:
        played = character_rows.active(scene.db, scene.campaign.id, user_id)
        if played and played.owner_id != user_id:
            away.add(user_id)
    found = [
        replace(character, active=False) if character.owner_id in away else character for character in found
    ]
    found.sort(key=lambda character: (character.owner_id != scene.caller.user_id, fold(character.name)))
    return [ListedCharacter(character, borrower_name(scene, character)) for character in found]


def use(scene: Scene, name: str) -> CharacterChosen:
    character, user_id = find_character(scene, name), scene.caller.user_id
    if user_id not in (character.owner_id, character.borrower_user_id):
        advice = f"As GM, add as:{character.name} to a command." if scene.is_gm else "Pick one of your own."
        raise Illegal(f"{character.name} is {character.owner_name}'s character. {advice}")
    if character.owner_id == user_id:
        character_rows.activate(scene.db, scene.campaign.id, user_id, character.id)
    character_rows.choose_borrowed(scene.db, scene.campaign.id, user_id, character.id)
    return CharacterChosen(scene.me, who_plays(character), is_linked=len(scene.campaign_tables) > 1)


def refuse_if_fighting(scene: Scene, character: Character) -> None:
    for fight_id in fights.ids_in_campaign(scene.db, scene.campaign.id, character.owner_id):
        stored = fights.load(scene.db, fight_id)
        if stored and any(combatant.character_id == character.id for combatant in stored.state.combatants):
            raise Illegal(
                f"{character.name} is in the fight {stored.state.name}. Use /initiative remove there first."
            )


def require_deletable(scene: Scene, character: Character) -> None:
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character")
    scene.require_may_destroy(character.owner_id)
    refuse_if_fighting(scene, character)


def delete(scene: Scene, character_id: int) -> CharacterDeleted:
    character = scene.character(character_id)
    if character is None:
        raise Stale("That character has been deleted already.")
    require_deletable(scene, character)
    character_rows.delete(scene.db, character_id)
    theirs = [
        tag for tag in character_rows.tags(scene.db, scene.campaign.id) if tag.owner_id == character.owner_id
    ]
    if character.active and theirs:
        character_rows.activate(scene.db, scene.campaign.id, character.owner_id, theirs[-1].id)
    return CharacterDeleted(scene.me, who_plays(character))


@dataclass(frozen=True)
class CharacterLent(CharacterEvent):
    to: Who
    plays_another: bool  # so the borrower has to choose this one
    was_lent: bool  # to someone else, whose loan this ends


@dataclass(frozen=True)
class CharacterReturned(CharacterEvent):
    owner: Who


def lend(scene: Scene, name: str | None, to: PersonOrRole) -> CharacterLent:
    character = find_character(scene, name)
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character to lend")
    if to.id == character.owner_id:
        raise Illegal(
            f"{character.name} is {character.owner_name}'s own. To end a loan, use /character reclaim."
        )
    if to.id == character.borrower_user_id:
        raise Illegal(f"{character.name} is lent to {to.name} already.")
    scene.save_character(replace(character, borrower_user_id=to.id))
    played = character_rows.active(scene.db, scene.campaign.id, to.id)
    return CharacterLent(
        by=scene.me,
        who=who_plays(character),
        to=Who(to.name, to.id),
        plays_another=played is None or played.id != character.id,
        was_lent=character.borrower_user_id is not None,
    )


def reclaim(scene: Scene, name: str | None) -> CharacterReturned:
    character = _only_loan(scene) if name is None else find_own_character(scene, name)
    if character.borrower_user_id is None:
        raise Illegal(f"{character.name} is not lent to anyone.")
    scene.save_character(replace(character, borrower_user_id=None))
    return CharacterReturned(scene.me, who_plays(character), Who(character.owner_name, character.owner_id))


def loans_of(scene: Scene, *, anyones: bool) -> list[CharacterTag]:
    lent = (tag for tag in character_rows.tags(scene.db, scene.campaign.id) if tag.borrower_user_id)
    return [tag for tag in lent if anyones or tag.is_played_by(scene.caller.user_id)]


def _only_loan(scene: Scene) -> Character:
    loans = loans_of(scene, anyones=False) or loans_of(scene, anyones=scene.is_gm)
    if not loans:
        raise Illegal("You have lent no character here, and borrowed none.")
    if len(loans) > 1:
        raise Ambiguous(f"More than one is on loan. Give a name, such as {quoted(loans[0].name)}.")
    return find_own_character(scene, loans[0].name)
