"""Asking before anything is deleted."""

from dataclasses import dataclass
from enum import StrEnum

from bot.play import armoury, characters, npcs, privacy
from bot.play.actors import find_own_character
from bot.play.scene import Notice, Scene
from bot.rules.errors import NotYours, Stale
from bot.store.prompts import Prompt, Prompts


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


QUESTIONS = Prompts("question", Question)


def ask(scene: Scene, deletion: Deletion, name: str = "") -> Prompt[Question]:
    subject, whose = "", None
    if deletion is Deletion.CHARACTER:
        character = find_own_character(scene, name)
        characters.refuse_if_fighting(scene, character)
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
        scene.require_gm("delete the table")
        text = (
            "Delete everything at this table: its deck, GMs, house rules, characters, weapons, NPCs, fights "
            "and history? /table export saves a copy first."
        )
    else:
        text = (
            "Delete your characters, weapons and history at every table, and take your names out of "
            "other people's history? Messages already in Discord stay."
        )
    question = Question(deletion, subject, f"{text} This can't be undone.", whose)
    return QUESTIONS.add(scene.db, scene.table.id, scene.caller.user_id, question, keep=5)


def _take(scene: Scene, question_id: int) -> Question:
    prompt = QUESTIONS.load(scene.db, scene.table.id, question_id)
    if prompt is None:
        raise Stale("That question has been answered, or has lapsed. Run the command again.")
    if prompt.owner_id != scene.caller.user_id:
        raise NotYours("That question was put to someone else.")
    QUESTIONS.delete(scene.db, question_id)
    return prompt.state


def decline(scene: Scene, question_id: int) -> Notice:
    _take(scene, question_id)
    return Notice("Nothing was deleted.", private=True)


def confirm(scene: Scene, question_id: int) -> Notice:
    question = _take(scene, question_id)
    match question.deletion:
        case Deletion.CHARACTER:
            return characters.delete(scene, int(question.subject))
        case Deletion.WEAPON:
            return armoury.remove(scene, int(question.subject))
        case Deletion.NPC:
            return npcs.delete(scene, question.subject)
        case Deletion.TABLE:
            return privacy.delete_table(scene)
        case Deletion.ME:
            for naming_them in QUESTIONS.involving(scene.db, scene.caller.user_id):
                QUESTIONS.delete(scene.db, naming_them.id)
            return privacy.forget(scene)
