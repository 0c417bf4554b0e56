"""What it takes to undo each of a channel's latest actions."""

from dataclasses import dataclass, field

from bot.rules.characters import Sheet
from bot.store.codec import decode, encode
from bot.store.database import Tx

DEPTH = 20


@dataclass
class Effects:
    # Damage and not the hit points before, since a character can be hurt elsewhere in between.
    damage: list[list[int]] = field(default_factory=list)  # [character id, hit points lost]
    toggled_weapons: list[int] = field(default_factory=list)  # broken or repaired
    were_broken: bool = False
    made_weapons: list[int] = field(default_factory=list)  # copies of built-in ones that jammed
    switched_weapons: list[list[int]] = field(default_factory=list)  # [equipped before or 0, equipped now]
    edited_character: int | None = None
    sheet_before: Sheet | None = None
    revealed_entry: int | None = None
    ask_id: int | None = None  # that it made, or whose seats it answered
    answered_seats: list[int] = field(default_factory=list)
    permanent: bool = False  # nothing to take back, but /undo must not slip past it unnoticed
    fleeting: bool = False  # and that matters only while it is the latest action


@dataclass(frozen=True)
class Undo:
    entry_id: int
    effects: Effects
    fight: str | None


def push(db: Tx, table_id: int, channel_id: int, undo: Undo) -> None:
    values = (table_id, channel_id, undo.entry_id, encode(undo.effects), undo.fight)
    db.execute(
        "DELETE FROM undos WHERE table_id = ? AND channel_id = ? AND json_extract(effects, '$.fleeting')",
        (table_id, channel_id),
    )
    db.execute("INSERT INTO undos VALUES (?, ?, ?, ?, ?)", values)
    db.execute(
        "DELETE FROM undos WHERE table_id = :table AND channel_id = :channel AND entry_id <= (SELECT entry_id"
        " FROM undos WHERE table_id = :table AND channel_id = :channel"
        " ORDER BY entry_id DESC LIMIT 1 OFFSET :n)",
        {"table": table_id, "channel": channel_id, "n": DEPTH},
    )


def pop(db: Tx, table_id: int, channel_id: int) -> Undo | None:
    here = "FROM undos WHERE table_id = ? AND channel_id = ?"
    sql = f"SELECT entry_id, effects, fight {here} ORDER BY entry_id DESC LIMIT 1"
    row = db.execute(sql, (table_id, channel_id)).fetchone()
    if row is None:
        return None
    db.execute(f"DELETE {here} AND entry_id = ?", (table_id, channel_id, row[0]))
    return Undo(row[0], decode(Effects, row[1]), row[2])


def any_left(db: Tx, table_id: int, channel_id: int) -> bool:
    sql = "SELECT 1 FROM undos WHERE table_id = ? AND channel_id = ?"
    return bool(db.execute(sql, (table_id, channel_id)).fetchone())


def clear(db: Tx, table_id: int, channel_id: int | None) -> None:
    db.execute("DELETE FROM undos WHERE table_id = ? AND channel_id = ?", (table_id, channel_id))
