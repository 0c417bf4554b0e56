"""Taking back an action's effects. Its cards stay spent, since everyone has seen them."""

from dataclasses import dataclass, replace

from bot.play import asks
from bot.play.scene import Notice, Scene
from bot.rules.errors import Illegal
from bot.rules.fight import Fight
from bot.store import characters, log, undos, weapons
from bot.store.codec import decode
from bot.store.undos import Effects


@dataclass(frozen=True)
class Undone:
    notice: Notice
    ask_id: int | None = None  # it waits again for the answers that were taken back
    message_id: int | None = None  # that showed the action


def undo(scene: Scene) -> Undone:
    scene.require_charge("undo")
    step = undos.pop(scene.db, scene.table.id, scene.caller.channel_id)
    entry = log.load(scene.db, scene.table.id, step.entry_id) if step else None
    if step is None or entry is None:
        raise Illegal(
            f"There is nothing to undo here. It goes back {undos.DEPTH} actions in each channel or fight."
        )
    if step.effects.permanent:
        if not scene.viewer.sees(entry):
            return undo(scene)
        more = undos.any_left(scene.db, scene.table.id, scene.caller.channel_id)
        advice = " Use /undo again for whatever came before it." if more else ""
        return Undone(Notice(f"That can't be undone: {entry.summary}{advice}", private=True))
    if entry.secret:
        scene.require_gm("undo that")
    scene.secret = entry.secret
    _reverse(scene, step.effects)
    log.mark_undone(scene.db, entry.id)

    if (now := scene.fight) and (stored := scene.stored_fight):
        if step.fight:
            # Ids stay spent too: an open ask may hold one.
            stored.state = replace(decode(Fight, step.fight), next_id=now.next_id)
        scene.enter(stored)
        scene.began_turn = (stored.state.round, stored.state.turn) != (now.round, now.turn)
        touched_anyone = replace(step.effects, ask_id=None, answered_seats=[]) != Effects()
        scene.used_controls = bool(step.fight or touched_anyone) and not entry.secret
    spent = " Its cards stay spent." if entry.hands else ""
    notice = scene.announce("undo", f"Undone: {scene.quote(entry).removeprefix('Revealed: ')}{spent}")
    waits_again = asks.take_back(scene, step.effects.ask_id, step.effects.answered_seats)
    return Undone(notice, step.effects.ask_id if waits_again else None, entry.message_id)


def _reverse(scene: Scene, effects: Effects) -> None:
    if effects.sheet_before and (edited := characters.load(scene.db, effects.edited_character)):
        scene.save_sheet(edited, replace(effects.sheet_before, wounds=edited.sheet.wounds))
    for before, now in effects.switched_weapons:
        weapons.unequip(scene.db, now)
        if owned := weapons.load(scene.db, before):
            weapons.equip(scene.db, scene.table.id, owned.holder, before)
    for character_id, lost in reversed(effects.damage):
        if character := characters.load(scene.db, character_id):
            scene.save_sheet(
                character, replace(character.sheet, wounds=max(character.sheet.wounds - lost, 0))
            )
    for weapon_id in effects.toggled_weapons:
        if owned := weapons.load(scene.db, weapon_id):
            weapons.save(scene.db, weapon_id, replace(owned.weapon, broken=effects.were_broken))
    for weapon_id in effects.made_weapons:
        weapons.delete(scene.db, weapon_id)
    if effects.revealed_entry:
        log.mark_undone(scene.db, effects.revealed_entry)
