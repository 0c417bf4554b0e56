"""Fights in progress, and which messages show them."""

from dataclasses import dataclass

from bot.rules.fight import Fight
from bot.store import serials
from bot.store.codec import decode, encode
from bot.store.database import Tx, insert

_HAS_COMBATANT = "EXISTS (SELECT 1 FROM json_each(state, '$.combatants') WHERE json_extract(value, ?) = ?)"


@dataclass
class StoredFight:
    id: int
    table_id: int
    channel_id: int | None
    gm_id: int | None
    step: int  # what the turn controls carry; it moves on whenever they are used
    revision: int  # moves on with every change, for the tracker
    tracker_id: int | None
    tracker_revision: int
    controls_id: int | None
    controls_step: int
    as_loaded: str
    state: Fight


def _where(db: Tx, where: str, *values: object) -> list[StoredFight]:
    rows = db.execute(
        "SELECT id, table_id, channel_id, gm_id, step, revision, tracker_id, tracker_revision, controls_id,"
        f" controls_step, state FROM fights WHERE {where}",
        values,
    )
    return [StoredFight(*row, state=decode(Fight, row[-1])) for row in rows]  # type: ignore[misc]


def in_channel(db: Tx, channel_id: int) -> StoredFight | None:
    return next(iter(_where(db, "channel_id = ?", channel_id)), None)


def load(db: Tx, fight_id: int) -> StoredFight | None:
    return next(iter(_where(db, "id = ?", fight_id)), None)


def at_table(db: Tx, table_id: int) -> list[StoredFight]:
    return _where(db, "table_id = ? ORDER BY id", table_id)


def involving(db: Tx, user_id: int) -> list[StoredFight]:
    return _where(db, f"gm_id = ? OR {_HAS_COMBATANT}", user_id, "$.user_id", user_id)


def behind(db: Tx) -> list[int]:
    """Fights whose messages do not show their latest state."""
    sql = "SELECT id FROM fights WHERE tracker_revision < revision OR controls_step < step"
    return [fight_id for (fight_id,) in db.execute(sql)]


def add(db: Tx, table_id: int, gm_id: int, fight: Fight) -> int:
    sql = "INSERT INTO fights (id, table_id, gm_id, state) VALUES (?, ?, ?, ?)"
    return insert(db, sql, (serials.next_id(db, "fights"), table_id, gm_id, encode(fight)))


def save(db: Tx, fight: StoredFight, state: str) -> None:
    db.execute(
        "UPDATE fights SET gm_id = ?, step = ?, revision = revision + 1, state = ? WHERE id = ?",
        (fight.gm_id, fight.step, state, fight.id),
    )


def revise_those_with(db: Tx, table_id: int, character_id: int) -> list[int]:
    """A character changed, so the trackers that show it are behind."""
    where, values = f"table_id = ? AND {_HAS_COMBATANT}", (table_id, "$.character_id", character_id)
    db.execute(f"UPDATE fights SET revision = revision + 1 WHERE {where}", values)
    return [fight_id for (fight_id,) in db.execute(f"SELECT id FROM fights WHERE {where}", values)]


def move(db: Tx, fight: StoredFight, channel_id: int | None) -> None:
    db.execute(
        "UPDATE fights SET channel_id = ?, tracker_id = NULL, controls_id = NULL, revision = revision + 1,"
        " step = ? WHERE id = ?",
        (channel_id, serials.after(fight.step) if fight.state.round else fight.step, fight.id),
    )
    db.execute("DELETE FROM undos WHERE table_id = ? AND channel_id = ?", (fight.table_id, channel_id))
    db.execute(
        "UPDATE undos SET channel_id = coalesce(?, channel_id) WHERE table_id = ? AND channel_id = ?",
        (channel_id, fight.table_id, fight.channel_id),
    )


def note_tracker(db: Tx, fight: StoredFight, message_id: int) -> None:
    db.execute(
        "UPDATE fights SET tracker_id = ?, tracker_revision = ? WHERE id = ? AND channel_id = ?",
        (message_id, fight.revision, fight.id, fight.channel_id),
    )


def note_controls(db: Tx, fight_id: int, step: int, message_id: int | None) -> int | None:
    """Record a message with controls, and return the one whose controls are now out of date."""
    row = db.execute("SELECT controls_id, controls_step FROM fights WHERE id = ?", (fight_id,)).fetchone()
    if row is None or step < row[1]:
        return message_id
    db.execute(
        "UPDATE fights SET controls_id = ?, controls_step = ? WHERE id = ?", (message_id, step, fight_id)
    )
    return None if row[0] == message_id else row[0]


def delete(db: Tx, fight_id: int) -> None:
    db.execute("DELETE FROM fights WHERE id = ?", (fight_id,))
