"""Playing a character from the controls under its sheet."""

from bot.game.cards import check_actions
from bot.game.core.actors import find_actor
from bot.game.core.events import Event
from bot.game.core.roster import Chosen
from bot.game.core.scene import Scene
from bot.game.creatures import counting
from bot.game.creatures.counting import CountersChanged
from bot.rules.counters import Recount
from bot.rules.errors import Ambiguous, Stale
from bot.rules.parsing.skill_names import split_bonus
from bot.store import character_rows
from bot.store.character_rows import Character


def character_here(scene: Scene, character_id: int) -> Character:
    """Return the character whose sheet was tapped, or refuse if it has gone."""
    is_here = any(tag.id == character_id for tag in character_rows.tags(scene.db, scene.campaign.id))
    character = scene.character(character_id) if is_here else None
    if character is None:
        raise Stale("That character is no longer at this table. See /character list.")
    return character


def own_character(scene: Scene, character_id: int) -> Character:
    """Return the character whose sheet was tapped, or refuse if the caller may not play it."""
    character = character_here(scene, character_id)
    scene.require_owner(character.owner_id, f"{character.owner_name}'s character", character.borrower_user_id)
    return character


def acting_name(scene: Scene, character_id: int) -> str:
    """Return the name by which a command's `as` option means this character."""
    name = own_character(scene, character_id).name
    if find_actor(scene, name).creature.character_id != character_id:
        raise Ambiguous(f"Someone else in this fight is called {name} too. Tap Join on the tracker first.")
    return name


def roll(scene: Scene, character_id: int, using: str) -> Event:
    return check_actions.check(scene, using=using, actor=acting_name(scene, character_id))


def typed_check(scene: Scene, character_id: int, text: str, dc: str | None) -> Event:
    """Make the check typed in a form, where a modifier may follow the skill: "Listen +2"."""
    using, bonus = split_bonus(text)
    return check_actions.check(scene, using=using, bonus=bonus, dc=dc, actor=acting_name(scene, character_id))


def spend(scene: Scene, character_id: int, counter: str) -> CountersChanged:
    creature = scene.creature_of(own_character(scene, character_id))
    if counter not in creature.sheet.counters:
        raise Stale(
            f"{creature.name} no longer has that counter. /character show has the sheet as it is now."
        )
    return counting.recount(scene, Chosen([creature]), counter, Recount(add=-1), exact=True)


def target_name(scene: Scene, fight_id: int, combatant_id: int) -> str:
    for combatant in scene.fight.visible if scene.fight and scene.fight_id == fight_id else ():
        if combatant.id == combatant_id:
            return combatant.name
    raise Stale("That target is no longer in a fight here. /character show has the sheet as it is now.")
