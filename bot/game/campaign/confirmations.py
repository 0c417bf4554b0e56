"""Asking before anything is deleted."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.game.campaign import privacy
from bot.game.campaign.jobs import Task
from bot.game.core.actors import find_own_character
from bot.game.core.events import Event, Notice
from bot.game.core.scene import Scene
from bot.game.creatures import characters, npcs
from bot.game.weapons import armoury
from bot.rules.errors import Stale
from bot.store import tables
from bot.store.prompts import Life, Prompt, Prompts


class Deletion(StrEnum):
    CHARACTER = "character"
    WEAPON = "weapon"
    NPC = "npc"
    TABLE = "table"
    ME = "me"


@dataclass(frozen=True)
class Question:
    deletion: Deletion
    subject: str
    text: str
    user_id: int | None  # whose character or weapon the text names
    channels: tuple[int, ...] = field(default=(), kw_only=True)  # the others that it affects


QUESTIONS = Prompts("question", Question, Life.A_DAY)


def ask(scene: Scene, deletion: Deletion, name: str = "") -> Prompt[Question]:
    subject, whose = "", None
    if deletion is Deletion.CHARACTER:
        character = find_own_character(scene, name)
        characters.require_deletable(scene, character)
        whose = character.owner_id
        subject, text = str(character.id), f"Delete {character.name} and their weapons?"
    elif deletion is Deletion.WEAPON:
        owned = armoury.find_removable(scene, name)
        whose = owned.holder.owner_id
        subject, text = str(owned.id), f"Remove {owned.holder.name}'s {owned.name}?"
    elif deletion is Deletion.NPC:
        subject = npcs.find(scene, name).name
        text = f"Delete the saved NPC {subject}?"
    elif deletion is Deletion.TABLE:
        privacy.require_may_wipe(scene, "delete the table")
        text = (
            "Delete everything at this table: its deck, GMs, house rules, characters, weapons, NPCs, fights "
            "and history? /table export saves a copy first."
        )
    else:
        text = (
            "Delete your characters and weapons at every table, and take your names out of the history? "
            "What you did stays there, by “someone”, and messages already in Discord stay."
        )
        if alone := tables.count_run_only_by(scene.db, scene.caller.user_id):
            text += (
                f" You are the only GM at {alone:,} {'table' if alone == 1 else 'tables'}, where "
                "anyone could then take the seat. Name another GM first with /table gm, or use /table delete."
            )
    channels = privacy.other_channels(scene) if deletion is Deletion.TABLE else ()
    question = Question(deletion, subject, f"{text} This can't be undone.", whose, channels=channels)
    return QUESTIONS.add(scene.db, scene.table.id, scene.caller.user_id, question, keep=5)


def decline(scene: Scene, question_id: int) -> Notice:
    QUESTIONS.take(scene.db, scene.table.id, question_id, scene.caller.user_id)
    return Notice("Nothing was deleted.", private=True)


def accept(scene: Scene, question_id: int) -> Event | Task[Notice]:
    question = QUESTIONS.take(scene.db, scene.table.id, question_id, scene.caller.user_id)
    match question.deletion:
        case Deletion.CHARACTER:
            return characters.delete(scene, int(question.subject))
        case Deletion.WEAPON:
            return armoury.remove(scene, int(question.subject))
        case Deletion.NPC:
            return npcs.delete(scene, question.subject)
        case Deletion.TABLE:
            if privacy.other_channels(scene) != question.channels:
                raise Stale("The linked channels have changed since you were asked. Run /table delete again.")
            return privacy.begin_deleting(scene)
        case Deletion.ME:
            return privacy.begin_forgetting(scene)
