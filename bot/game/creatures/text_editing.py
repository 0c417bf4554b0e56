"""Edit as text: a creature printed in a form, then a preview of what would change, and then the change."""

import re
from dataclasses import dataclass, replace

from bot.game.core.confirming import AskedAgain, confirm_or_ask_again
from bot.game.core.events import Notice, Who
from bot.game.core.scene import Scene
from bot.game.creatures import npc_sheets, player_characters
from bot.game.creatures.level_form import checksum
from bot.game.creatures.npc_sheets import NpcsEdited
from bot.game.creatures.sheet_edits import CharacterEdited, require_may_change
from bot.game.creatures.sheet_play import character_here, own_character
from bot.game.creatures.sheet_views import SheetAddress, SheetSource, SheetView, snapshot
from bot.game.weapons.armoury import require_room_for
from bot.rules.creatures import Creature, Transcript
from bot.rules.errors import Ambiguous, Illegal, NotYours
from bot.rules.sheet_changes import carried_along
from bot.rules.stat_blocks import is_sheet_text, read_creatures, read_sheet_text, write_sheet_text
from bot.rules.stat_blocks.sheet_text import misplaced_notes
from bot.rules.text_edits import rewritten, with_untouched_weapons
from bot.store import weapon_rows
from bot.store.prompts import Life, Prompt, Prompts

MAX_PREVIEWS = 5  # for each person; a new one drops the oldest


@dataclass(frozen=True)
class TextEdit:
    address: SheetAddress
    who: Who  # so that the preview is forgotten with the character's player
    typed: Transcript
    creatures: tuple[Creature, Creature]  # before and after; they are stored without their owner
    overtaken: bool  # the creature was changed while the form was open

    @property
    def before(self) -> Creature:
        return replace(self.creatures[0], user_id=self.who.user_id)

    @property
    def after(self) -> Creature:
        return replace(self.creatures[1], user_id=self.who.user_id)


@dataclass(frozen=True)
class SheetText:
    """What the form is opened with."""

    address: SheetAddress
    name: str
    text: str
    checksum: int  # of the creature's text as it is now


TEXT_EDITS = Prompts("text-edit", TextEdit, Life.A_DAY)


def view_at(scene: Scene, address: SheetAddress) -> SheetView:
    """Return the sheet that a button names, if the caller may see it."""
    if address.source is SheetSource.CHARACTER:
        return player_characters.view(scene, character_here(scene, address.id))
    return npc_sheets.view_at(scene, address)


def _editable(scene: Scene, address: SheetAddress) -> SheetView:
    if address.source is SheetSource.CHARACTER:
        own_character(scene, address.id)
    else:
        scene.require_charge("change an NPC")
    shown = view_at(scene, address)
    if not shown.may_edit:
        raise NotYours("That NPC was added before you took the GM's seat, so you can't change it.")
    return shown


def print_sheet(scene: Scene, address: SheetAddress) -> SheetText:
    creature = _editable(scene, address).creature
    text = write_sheet_text(creature)
    return SheetText(address, creature.name, text, checksum(text))


def _is_our_layout(text: str) -> bool:
    # With a heading deleted it is still our text, which a book's reader would misread.
    return is_sheet_text(text) or bool(
        re.search(r"(?im)^attack bonus:", text) and re.search(r"(?im)^scores:", text)
    )


def read(text: str) -> Transcript:
    """Read the form: the creature's own text, or a book's block that was pasted over it."""
    if _is_our_layout(text):
        return Transcript(read_sheet_text(text))
    first, *others = read_creatures(text)
    if others:
        raise Ambiguous("That has several creatures side by side. Paste one.")
    return first


def _weigh(scene: Scene, address: SheetAddress, typed: Transcript, *, overtaken: bool) -> TextEdit:
    """Work out what saving this text would do now, or refuse it."""
    shown = _editable(scene, address)
    before = shown.creature
    after = rewritten(before, replace(typed.creature, name=typed.creature.name or before.name))
    if before.is_npc:
        after.sheet = npc_sheets.kept_standing(before.sheet, after.sheet)
        npc_sheets.require_free_name(scene, shown, after.name)
    else:
        character = own_character(scene, address.id)
        require_may_change(scene, character, after)
        if after.name != before.name:
            player_characters.unused_name(scene, after.name, character.id)
        require_room_for(scene, character.owner_id, len(after.weapons) - len(before.weapons))
    if after == before:
        raise Illegal(f"{before.name} is like that already, so nothing was changed.")
    return TextEdit(shown.address, Who(before.name, before.user_id), typed, (before, after), overtaken)


def preview(
    scene: Scene, address: SheetAddress, opened_with: int, text: str, typed: Transcript
) -> Prompt[TextEdit]:
    """Ask whether to save. `opened_with` is the checksum of the text that the form was opened with."""
    creature = _editable(scene, address).creature
    if _is_our_layout(text):
        edited = with_untouched_weapons(creature, typed.creature)
        edited.sheet = carried_along(creature.sheet, edited.sheet)
        typed = Transcript(edited, warnings=tuple(misplaced_notes(creature.sheet, edited.sheet)))
    edit = _weigh(scene, address, typed, overtaken=checksum(write_sheet_text(creature)) != opened_with)
    return TEXT_EDITS.add(scene.db, scene.table.id, scene.caller.user_id, edit, keep=MAX_PREVIEWS)


def _own_preview(scene: Scene, edit_id: int) -> Prompt[TextEdit]:
    return TEXT_EDITS.put_to(scene.db, scene.table.id, edit_id, scene.caller.user_id)


def print_preview(scene: Scene, edit_id: int) -> SheetText:
    """Return the previewed text, to be edited further."""
    edit = _own_preview(scene, edit_id).state
    return replace(print_sheet(scene, edit.address), text=write_sheet_text(edit.after))


def discard(scene: Scene, edit_id: int) -> Notice:
    TEXT_EDITS.delete(scene.db, _own_preview(scene, edit_id).id)
    return Notice("Nothing was changed.", private=True)


def save(scene: Scene, edit_id: int, step: int) -> CharacterEdited | NpcsEdited | AskedAgain:
    prompt = _own_preview(scene, edit_id)
    edit = _weigh(scene, prompt.state.address, prompt.state.typed, overtaken=prompt.state.overtaken)
    # A wound or a shot since the preview is no reason to ask again, unless the edit would now fell or raise.
    current = prompt.state if _gist(edit) == _gist(prompt.state) else edit
    if again := confirm_or_ask_again(scene, TEXT_EDITS, prompt, step=step, current=current):
        return again
    if edit.before.is_npc:
        return npc_sheets.rewrite(scene, view_at(scene, edit.address), edit.after)
    return _save_character(scene, edit)


def _gist(edit: TextEdit) -> tuple[object, ...]:
    return write_sheet_text(edit.before), edit.before.state, edit.after.state


def _save_character(scene: Scene, edit: TextEdit) -> CharacterEdited:
    before, after = edit.before, edit.after
    character = own_character(scene, edit.address.id)
    creature = scene.creature_of(character)
    for weapon in before.weapons:
        if weapon.id and after.copy_of(weapon.name, weapon.id) is None:
            weapon_rows.delete(scene.db, weapon.id)
    creature.weapon, creature.spares = after.weapon, after.spares
    scene.save_character(replace(character, name=after.name, sheet=after.sheet))
    return CharacterEdited(scene.me, edit.who, before, snapshot(creature))
