"""Asking before a character, a weapon, an NPC, a table or a person's data is deleted."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from bot.game.campaign import privacy
from bot.game.campaign.holdings import Holdings, holdings_of
from bot.game.campaign.tasks import Task
from bot.game.core.actors import find_own_character
from bot.game.core.confirming import AskedAgain, confirm_or_ask_again
from bot.game.core.events import Event, Notice
from bot.game.core.scene import Scene
from bot.game.creatures import npcs, player_characters
from bot.game.weapons import armoury
from bot.rules.errors import Stale
from bot.store import digests, tables, weapon_rows
from bot.store.character_rows import Character
from bot.store.prompts import Life, Prompt, Prompts
from bot.store.weapon_rows import Holder, OwnedWeapon

_MOST_LISTED = 10


class Deletion(StrEnum):
    CHARACTER = "character"
    WEAPON = "weapon"
    NPC = "npc"
    TABLE = "table"
    ME = "me"


@dataclass(frozen=True)
class DeletionQuestion:
    deletion: Deletion
    subject: str  # a character's or a weapon's id, or an NPC's name
    text: str
    user_id: int | None  # whose character or weapon the text names
    _: KW_ONLY
    channels: tuple[int, ...] = ()  # the others that it affects
    holdings: Holdings | None = None  # of a table
    digest: str = ""  # of anything else


QUESTIONS = Prompts("question", DeletionQuestion, Life.A_DAY)
_FINAL = "This can't be undone."


def _about_character(scene: Scene, character: Character | None) -> DeletionQuestion:
    if character is None:
        raise Stale("That character has been deleted already.")
    player_characters.require_deletable(scene, character)
    holder = Holder.of_character(character)
    reachable = weapon_rows.within_reach(scene.db, scene.campaign.id, holder)
    carried = [owned.name for owned in reachable if owned.holder.character_id]
    listed = ", ".join(carried[:_MOST_LISTED])
    if len(carried) > _MOST_LISTED:
        listed += f" and {len(carried) - _MOST_LISTED} more"
    text = f"Delete {character.name} and their weapons ({listed or 'none'})? {_FINAL}"
    digest = digests.of_character(scene.db, character.id)
    return DeletionQuestion(Deletion.CHARACTER, str(character.id), text, character.owner_id, digest=digest)


def _about_weapon(scene: Scene, owned: OwnedWeapon | None) -> DeletionQuestion:
    if owned is None:
        raise Stale("That weapon has been removed already.")
    scene.require_may_destroy(owned.holder.owner_id)
    text = f"Remove {owned.holder.name}'s {owned.name}? {_FINAL}"
    digest = digests.of_row(scene.db, "weapons", owned.id)
    return DeletionQuestion(Deletion.WEAPON, str(owned.id), text, owned.holder.owner_id, digest=digest)


def _about_npc(scene: Scene, name: str) -> DeletionQuestion:
    npc = npcs.find(scene, name)
    text = f"Delete the saved NPC {npc.name}? {_FINAL}"
    return DeletionQuestion(
        Deletion.NPC, npc.name, text, None, digest=digests.of_row(scene.db, "npcs", npc.id)
    )


def _about_table(scene: Scene) -> DeletionQuestion:
    privacy.require_may_wipe(scene, "delete the table")
    text = f"Delete everything at this table, with its deck, GMs, house rules and history? {_FINAL}"
    channels = privacy.other_channels(scene)
    return DeletionQuestion(Deletion.TABLE, "", text, None, channels=channels, holdings=holdings_of(scene))


def _about_me(scene: Scene) -> DeletionQuestion:
    user_id = scene.caller.user_id
    text = (
        "Delete your characters and weapons at every table, and take your names out of the history? "
        "What you did stays there, by “someone”, and messages already in Discord stay."
    )
    if alone := tables.count_run_only_by(scene.db, user_id):
        text += (
            f" You are the only GM at {alone:,} {'table' if alone == 1 else 'tables'}, where "
            "the seat would then be empty. Name another GM first with /table gm, or use /table delete."
        )
    return DeletionQuestion(
        Deletion.ME, "", f"{text} {_FINAL}", None, digest=digests.of_owner(scene.db, user_id)
    )


def _question(scene: Scene, deletion: Deletion, subject: str) -> DeletionQuestion:
    """Work out what the deletion would take as things stand, or refuse it."""
    match deletion:
        case Deletion.CHARACTER:
            return _about_character(scene, scene.character(int(subject)))
        case Deletion.WEAPON:
            return _about_weapon(scene, weapon_rows.load(scene.db, int(subject)))
        case Deletion.NPC:
            return _about_npc(scene, subject)
        case Deletion.TABLE:
            return _about_table(scene)
        case Deletion.ME:
            return _about_me(scene)


def ask(scene: Scene, deletion: Deletion, name: str = "") -> Prompt[DeletionQuestion]:
    subject = name
    if deletion is Deletion.CHARACTER:
        subject = str(find_own_character(scene, name).id)
    elif deletion is Deletion.WEAPON:
        subject = str(armoury.find_removable(scene, name).id)
    question = _question(scene, deletion, subject)
    return QUESTIONS.add(scene.db, scene.table.id, scene.caller.user_id, question, keep=5)


def decline(scene: Scene, question_id: int) -> Notice:
    prompt = QUESTIONS.put_to(scene.db, scene.table.id, question_id, scene.caller.user_id)
    QUESTIONS.delete(scene.db, prompt.id)
    return Notice("Nothing was deleted.", private=True)


def accept(scene: Scene, question_id: int, step: int) -> Event | Task[Notice] | AskedAgain:
    prompt = QUESTIONS.put_to(scene.db, scene.table.id, question_id, scene.caller.user_id)
    question = _question(scene, prompt.state.deletion, prompt.state.subject)
    if again := confirm_or_ask_again(scene, QUESTIONS, prompt, step=step, current=question):
        return again
    match question.deletion:
        case Deletion.CHARACTER:
            return player_characters.delete(scene, int(question.subject))
        case Deletion.WEAPON:
            return armoury.remove(scene, int(question.subject))
        case Deletion.NPC:
            return npcs.delete(scene, question.subject)
        case Deletion.TABLE:
            return privacy.begin_deleting(scene)
        case Deletion.ME:
            return privacy.begin_forgetting(scene)
