"""Which rows an action touched, and what they held before.

Triggers do the noting, so no write can be left out, and a column added later is noted with the rest.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bot.store.codec import encode
from bot.store.sql import Tx

Fields = dict[str, Any]

# Everything but the cards and the log, each with its columns that hold JSON.
KEPT = {
    "tables": ("house", "gms"),
    "characters": ("sheet",),
    "weapons": ("weapon",),
    "npcs": ("npc",),
    "fights": ("state",),
    "prompts": ("state",),
}

_open = threading.local()


@dataclass(frozen=True)
class Touched:
    sql_table: str
    id: int
    before: Fields | None  # none if the action made the row
    after: Fields | None  # none if it deleted it

    @property
    def latest(self) -> Fields:
        return self.after or self.before or {}


class Journal:
    def __init__(self, db: Tx) -> None:
        self._db = db
        self.before: dict[tuple[str, int], tuple[object, ...]] = {}

    def touched(self) -> list[Touched]:
        found = []
        for (sql_table, row_id), before in self.before.items():
            cursor = self._db.execute(f"SELECT * FROM {sql_table} WHERE id = ?", (row_id,))
            after, columns = cursor.fetchone() or (), [column[0] for column in cursor.description]
            if after != before:
                rows = (_fields(sql_table, columns, row) for row in (before, after))
                found.append(Touched(sql_table, row_id, *rows))
        return found


def _fields(sql_table: str, columns: list[str], row: tuple[Any, ...]) -> Fields | None:
    if not row:
        return None
    fields = dict(zip(columns, row, strict=True))
    return fields | {column: json.loads(fields[column]) for column in KEPT[sql_table]}


def read(db: Tx, sql_table: str, row_id: int) -> Fields | None:
    cursor = db.execute(f"SELECT * FROM {sql_table} WHERE id = ?", (row_id,))
    return _fields(sql_table, [column[0] for column in cursor.description], cursor.fetchone())


def write(db: Tx, sql_table: str, row_id: int, fields: Fields | None) -> None:
    if fields is None:
        db.execute(f"DELETE FROM {sql_table} WHERE id = ?", (row_id,))
        return
    values = [encode(value) if column in KEPT[sql_table] else value for column, value in fields.items()]
    updates = ", ".join(f"{column} = excluded.{column}" for column in fields if column != "id")
    db.execute(
        f"INSERT INTO {sql_table} ({', '.join(fields)}) VALUES ({', '.join('?' * len(fields))})"
        f" ON CONFLICT (id) DO UPDATE SET {updates}",
        values,
    )


def _note(sql_table: str, row_id: int, *before: object) -> None:
    for journal in getattr(_open, "journals", ()):
        journal.before.setdefault((sql_table, row_id), before)


def _install(db: Tx) -> None:
    db.create_function("note", -1, _note)
    for name in KEPT:
        old = ", ".join(f"OLD.{column[1]}" for column in db.execute(f"PRAGMA table_info({name})"))
        for verb, row in ("INSERT", "NEW.id"), ("UPDATE", f"OLD.id, {old}"), ("DELETE", f"OLD.id, {old}"):
            db.execute(
                f"CREATE TEMP TRIGGER note_{verb}_{name} AFTER {verb} ON main.{name}"
                f" BEGIN SELECT note('{name}', {row}); END"
            )


@contextmanager
def recording(db: Tx) -> Iterator[Journal]:
    # The triggers belong to the connection, and go if the transaction that made them is rolled back.
    if not db.execute("SELECT 1 FROM sqlite_temp_master WHERE name = 'note_INSERT_tables'").fetchone():
        _install(db)
    journal, outer = Journal(db), getattr(_open, "journals", ())
    _open.journals = (*outer, journal)
    try:
        yield journal
    finally:
        _open.journals = outer
