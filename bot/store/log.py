"""The log. An entry's outcome never changes; only its marks do (revealed, undone, its message)."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.store import serials
from bot.store.codec import encode
from bot.store.database import Tx, insert

VERSION = 1
NEWEST = 2**63 - 1
_COLUMNS = (
    "version, at, user_id, user_name, kind, summary, hands, shuffles, luck, outcome, others,"
    " secret, undone, place, message_id"
)
# A secret entry is for GMs, and for whoever made it.
_VISIBLE = "table_id = :table AND (NOT secret OR :gm OR user_id = :viewer)"


@dataclass
class Entry:
    at: int
    user_id: int
    user_name: str
    kind: str
    summary: str
    place: str
    hands: list[list[str]] = field(default_factory=list)  # [whose, card codes]
    shuffles: str = ""  # the start of each fingerprint
    luck: list[list[int]] = field(default_factory=list)  # [cards, reliability, rank dealt, natural]
    outcome: str | None = None  # JSON
    others: dict[str, list[str]] = field(default_factory=dict)  # names by user id
    secret: bool = False
    undone: bool = False
    message_id: int | None = None
    version: int = VERSION
    id: int = 0

    @property
    def link(self) -> str | None:
        return f"https://discord.com/channels/{self.place}/{self.message_id}" if self.message_id else None


@dataclass(frozen=True)
class Viewer:
    table_id: int
    user_id: int
    is_gm: bool

    def sees(self, entry: Entry) -> bool:
        return not entry.secret or self.is_gm or entry.user_id == self.user_id


def _entry(row: Any) -> Entry:
    id_, version, at, user_id, name, kind, summary, hands, shuffles, luck, outcome, others = row[:12]
    secret, undone, place, message_id = row[12:]
    return Entry(
        at=at,
        user_id=user_id,
        user_name=name,
        kind=kind,
        summary=summary,
        place=place,
        hands=json.loads(hands),
        shuffles=shuffles,
        luck=json.loads(luck),
        outcome=outcome,
        others=json.loads(others or "{}"),
        secret=bool(secret),
        undone=bool(undone),
        message_id=message_id,
        version=version,
        id=id_,
    )


def add(db: Tx, table_id: int, interaction_id: int | None, entry: Entry) -> int:
    return insert(
        db,
        f"INSERT INTO entries (id, table_id, interaction_id, {_COLUMNS}) VALUES (?{', ?' * 17})",
        (
            serials.next_id(db, "entries"),
            *(table_id, interaction_id, entry.version, entry.at, entry.user_id, entry.user_name, entry.kind),
            *(entry.summary, encode(entry.hands), entry.shuffles, encode(entry.luck), entry.outcome),
            encode(entry.others) if entry.others else None,
            *(entry.secret, entry.undone, entry.place, entry.message_id),
        ),
    )


def holds(db: Tx, interaction_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM entries WHERE interaction_id = ?", (interaction_id,)).fetchone())


def load(db: Tx, table_id: int, entry_id: int) -> Entry | None:
    sql = f"SELECT id, {_COLUMNS} FROM entries WHERE id = ? AND table_id = ?"
    row = db.execute(sql, (entry_id, table_id)).fetchone()
    return row and _entry(row)


def walk(
    db: Tx, viewer: Viewer, limit: int, *, past: int = NEWEST, newer: bool = False, who: int | None = None
) -> Iterator[Entry]:
    """The entries a viewer may see, going back (or forward) from an id."""
    sql = (
        f"SELECT id, {_COLUMNS} FROM entries WHERE {_VISIBLE}{' AND user_id = :who' if who else ''}"
        f" AND id {'> :past ORDER BY id' if newer else '< :past ORDER BY id DESC'} LIMIT :limit"
    )
    values = {"table": viewer.table_id, "gm": viewer.is_gm, "viewer": viewer.user_id}
    return map(_entry, db.execute(sql, values | {"who": who, "past": past, "limit": limit}))


def naming(db: Tx, user_id: int) -> list[Entry]:
    """Other people's entries that name this user."""
    sql = f"SELECT id, {_COLUMNS} FROM entries WHERE others IS NOT NULL AND instr(others, ?)"
    return [_entry(row) for row in db.execute(sql, (f'"{user_id}":',))]


def redact(db: Tx, entry: Entry) -> None:
    db.execute(
        "UPDATE entries SET summary = ?, hands = ?, outcome = NULL, others = ? WHERE id = ?",
        (entry.summary, encode(entry.hands), encode(entry.others) if entry.others else None, entry.id),
    )


def mark_revealed(db: Tx, entry_id: int) -> None:
    db.execute("UPDATE entries SET secret = 0 WHERE id = ?", (entry_id,))


def mark_undone(db: Tx, entry_id: int) -> None:
    db.execute("UPDATE entries SET undone = 1 WHERE id = ?", (entry_id,))


def link(db: Tx, messages: Iterable[tuple[int, int]]) -> None:
    """Record the message that showed each entry, given as (message id, entry id)."""
    db.executemany("UPDATE entries SET message_id = ? WHERE id = ?", messages)
