"""Lending a character to another player, until it is taken back."""

from dataclasses import dataclass, replace

from bot.game.core.actors import find_character, find_own_character
from bot.game.core.caller import Candidate
from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.game.creatures.characters import CharacterEvent, who_plays
from bot.rules.errors import Ambiguous, Illegal
from bot.rules.parsing.tidying import quoted
from bot.store import characters
from bot.store.characters import Character, CharacterTag


@dataclass(frozen=True)
class Lent(CharacterEvent):
    to: Who
    plays_another: bool  # so the borrower has to choose this one
    was_lent: bool  # to someone else, whose loan this ends


@dataclass(frozen=True)
class Returned(CharacterEvent):
    owner: Who


def lend(scene: Scene, name: str | None, to: Candidate) -> Lent:
    character = find_character(scene, name)
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character to lend")
    if to.id == character.owner_id:
        raise Illegal(
            f"{character.name} is {character.owner_name}'s own. To end a loan, use /character reclaim."
        )
    if to.id == character.borrower_user_id:
        raise Illegal(f"{character.name} is lent to {to.name} already.")
    scene.save_character(replace(character, borrower_user_id=to.id))
    played = characters.active(scene.db, scene.campaign.id, to.id)
    return Lent(
        *(scene.me, who_plays(character), Who(to.name, to.id)),
        plays_another=played is None or played.id != character.id,
        was_lent=character.borrower_user_id is not None,
    )


def reclaim(scene: Scene, name: str | None) -> Returned:
    character = _only_loan(scene) if name is None else find_own_character(scene, name)
    if character.borrower_user_id is None:
        raise Illegal(f"{character.name} is not lent to anyone.")
    scene.save_character(replace(character, borrower_user_id=None))
    return Returned(scene.me, who_plays(character), Who(character.owner_name, character.owner_id))


def loans_of(scene: Scene, *, anyones: bool) -> list[CharacterTag]:
    lent = (tag for tag in characters.tags(scene.db, scene.campaign.id) if tag.borrower_user_id)
    return [tag for tag in lent if anyones or tag.is_played_by(scene.caller.user_id)]


def _only_loan(scene: Scene) -> Character:
    loans = loans_of(scene, anyones=False) or loans_of(scene, anyones=scene.is_gm)
    if not loans:
        raise Illegal("You have lent no character here, and borrowed none.")
    if len(loans) > 1:
        raise Ambiguous(f"More than one is on loan. Give a name, such as {quoted(loans[0].name)}.")
    return find_own_character(scene, loans[0].name)
