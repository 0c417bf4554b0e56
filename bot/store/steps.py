"""Each channel's latest actions, as the steps that /undo goes back through."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from bot.store.changes import Change
from bot.store.codec import encode
from bot.store.slices import Work
from bot.store.sql import Tx

DEPTH = 20
_HERE = "table_id = :table AND channel_id = :channel"


class Bar(StrEnum):
    """Why an action can't be undone. It is a step all the same, so that /undo never slips past it."""

    CARDS = "cards"  # it only drew or showed cards, and is a step only until the next action
    CONFIRMED = "confirmed"
    UNRECORDED = "unrecorded"  # it was played on an older format, which kept too little


@dataclass(frozen=True)
class Step:
    channel_id: int
    entry_id: int
    changes: list[Change] = field(default_factory=list)
    bar: Bar | None = None
    also_id: int | None = None


def _where(db: Tx, where: str, **values: object) -> Iterator[tuple[int, Step]]:
    sql = f"SELECT table_id, channel_id, entry_id, changes, bar, also_id FROM undos WHERE {where}"
    for table_id, channel_id, entry_id, text, bar, also_id in db.execute(sql, values):
        changes = [Change(*change) for change in json.loads(text)]
        yield table_id, Step(channel_id, entry_id, changes, bar and Bar(bar), also_id)


def save(db: Tx, table_id: int, step: Step) -> None:
    values = (table_id, step.channel_id, step.entry_id, step.bar, step.also_id, encode(step.changes))
    db.execute("INSERT OR REPLACE INTO undos VALUES (?, ?, ?, ?, ?, ?)", values)


def push(db: Tx, table_id: int, step: Step) -> None:
    db.execute(
        f"DELETE FROM undos WHERE {_HERE} AND (bar = 'cards' OR entry_id <= (SELECT entry_id FROM undos"
        f" WHERE {_HERE} AND bar IS NOT 'cards' ORDER BY entry_id DESC LIMIT 1 OFFSET :kept))",
        {"table": table_id, "channel": step.channel_id, "kept": DEPTH - (step.bar is not Bar.CARDS)},
    )
    save(db, table_id, step)


def latest(db: Tx, table_id: int, channel_id: int) -> Step | None:
    found = _where(db, f"{_HERE} ORDER BY entry_id DESC LIMIT 1", table=table_id, channel=channel_id)
    return next((step for _, step in found), None)


def since(db: Tx, table_id: int, entry_id: int) -> Iterator[Step]:
    """The campaign's later steps that changed anything, in any of its channels, newest first."""
    where = "table_id = :table AND entry_id > :entry AND changes != '[]' ORDER BY entry_id DESC"
    return (step for _, step in _where(db, where, table=table_id, entry=entry_id))


def drop(db: Tx, table_id: int, step: Step) -> None:
    values = {"table": table_id, "channel": step.channel_id, "entry": step.entry_id}
    db.execute(f"DELETE FROM undos WHERE {_HERE} AND entry_id = :entry", values)


def move(
    db: Tx, table_id: int, old_channel_id: int | None, channel_id: int, fight_id: int | None = None
) -> None:
    """Move a channel's steps to another channel. Given a fight, move only those that changed it."""
    mark = f'["fights",{fight_id},' if fight_id else ""
    values = {"table": table_id, "channel": old_channel_id, "new": channel_id, "mark": mark}
    db.execute(f"UPDATE undos SET channel_id = :new WHERE {_HERE} AND instr(changes, :mark)", values)


def drop_of_old_fights(db: Tx, before: int) -> Work[None]:
    """Delete the steps of threads last played in before this time, which would otherwise pile up."""
    later = (
        "SELECT table_id, channel_id FROM undos WHERE (table_id, channel_id) > (:table, :channel)"
        " ORDER BY table_id, channel_id LIMIT 1"
    )
    played_at = f"SELECT at FROM entries WHERE id = (SELECT max(entry_id) FROM undos WHERE {_HERE})"
    place = {"table": -1, "channel": -1, "before": before}
    while row := db.execute(later, place).fetchone():
        place["table"], place["channel"] = row
        db.execute(
            f"DELETE FROM undos WHERE {_HERE} AND ({played_at}) < :before"
            " AND NOT EXISTS (SELECT 1 FROM tables WHERE id = :channel)"
            " AND NOT EXISTS (SELECT 1 FROM fights WHERE channel_id = :channel)",
            place,
        )
        yield None
