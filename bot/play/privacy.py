"""Really deleting a table, or one person."""

import re
from dataclasses import replace

from bot.play.asks import ASKS
from bot.play.saves import OPEN_HANDS
from bot.play.scene import Notice, Scene
from bot.store import decks, fights, log, people, tables
from bot.store.codec import encode
from bot.store.database import Tx

_FORGOTTEN = "someone"
# These repeat another entry's words, labels and all.
_QUOTING = {"undo": "Undone", "reveal": "Revealed"}


def delete_table(scene: Scene) -> Notice:
    scene.require_gm("delete the table")
    scene.retired += fights.at_table(scene.db, scene.table.id)
    tables.delete(scene.db, scene.table.id)
    return Notice(f"{scene.caller.name} deleted this table. The next command here starts a new one.")


def forget(scene: Scene) -> Notice:
    db, user_id = scene.db, scene.caller.user_id
    _return_open_hands(db, user_id)
    _leave_asks(db, user_id)
    for table_id in people.tables_run_by(db, user_id):
        if table := tables.load(db, table_id):
            users = tuple(other for other in table.gms.users if other != user_id)
            tables.save(db, replace(table, gms=replace(table.gms, users=users)))
    for stored in fights.involving(db, user_id):
        stored.state.combatants = [one for one in stored.state.combatants if one.user_id != user_id]
        stored.gm_id = None if stored.gm_id == user_id else stored.gm_id
        fights.save(db, stored, encode(stored.state))
        scene.other_fights.add(stored.id)
    for entry in log.naming(db, user_id):
        names = sorted(entry.others.pop(str(user_id)), key=len, reverse=True)
        pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
        entry.summary = pattern.sub(_FORGOTTEN, entry.summary)
        if entry.kind in _QUOTING:
            entry.summary = f"{_QUOTING[entry.kind]}: an action that involved {_FORGOTTEN}."
        entry.hands = [[pattern.sub(_FORGOTTEN, whose), codes] for whose, codes in entry.hands]
        log.redact(db, entry)
    people.erase(db, user_id)
    return Notice("Everything the bot kept about you has been deleted.", private=True)


def _return_open_hands(db: Tx, user_id: int) -> None:
    for hand in OPEN_HANDS.involving(db, user_id):
        if hand.state.screen:
            decks.note_draw(db, hand.state.screen, 0, 0, None)
        elif live := decks.live(db, hand.table_id):
            decks.note_draw(db, live.id, 0, 0, [*live.discards, *hand.state.save.cards])


def _leave_asks(db: Tx, user_id: int) -> None:
    for prompt in ASKS.involving(db, user_id):
        if not prompt.state.waiting:
            ASKS.delete(db, prompt.id)
            continue
        answers = tuple(
            replace(
                one,
                name=_FORGOTTEN,
                user_id=None,
                combatant_id=0,
                character_id=None,
                wound=None,
                hand_id=0,
                save=None,
            )
            if one.user_id == user_id
            else one
            for one in prompt.state.answers
        )
        ASKS.advance(db, prompt, replace(prompt.state, answers=answers))
