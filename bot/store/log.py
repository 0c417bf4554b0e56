"""The log. An entry changes only in its marks (revealed, undone, its message), or to forget someone."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from bot.rules.parsing.tidying import MAX_NAME
from bot.store import serials
from bot.store.codec import encode
from bot.store.sql import Tx

VERSION = 2
NEWEST = 2**63 - 1
SOMEONE = "someone"
_MOST_INTRODUCTIONS = 300  # searched for a name
_COLUMNS = (
    "version",
    "at",
    "user_id",
    "user_name",
    "kind",
    "summary",
    "hands",
    "shuffles",
    "luck",
    "outcome",
    "others",
    "secret",
    "undone",
    "place",
    "message_id",
    "people",
    "weight",
    "origin_id",
    "imported",
)
_SELECT = f"SELECT id, table_id, {', '.join(_COLUMNS)} FROM entries"
# The same rule as Viewer.sees. The column table_id holds an entry's campaign.
_VISIBLE = (
    "table_id = :campaign AND (NOT secret OR (:gm AND id > :veil) OR user_id = :viewer)"
    " AND (:closed = '' OR id > :opened OR NOT instr(:closed, ' ' || coalesce(origin_id, table_id) || ' '))"
    " AND (:gm OR :readable = '' OR instr(:readable, ' ' || coalesce(origin_id, table_id) || ' '))"
)


class Weight(IntEnum):
    ROUTINE = 0  # a turn passed, a card taken in blackjack: left out of the history's pages
    ORDINARY = 1
    NOTABLE = 2  # part of the story: a fight, a fall, a natural


class Span(NamedTuple):
    """The part of a summary that is one person's, and what stands there once they are forgotten."""

    user_id: int
    start: int
    end: int
    stand_in: str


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
    _: KW_ONLY
    names: list[Span] = field(default_factory=list)
    holders: list[int] = field(default_factory=list)  # whose each hand is, or 0; empty if none is anyone's
    weight: Weight = Weight.ORDINARY
    campaign_id: int = 0
    origin_id: int | None = None  # the table it was played at, if not the campaign's home
    imported: bool = False  # so its outcome could be anything, and is never read

    @property
    def link(self) -> str | None:
        return f"https://discord.com/channels/{self.place}/{self.message_id}" if self.message_id else None


@dataclass(frozen=True)
class Viewer:
    """Someone who reads a campaign's log, with what limits their view of it."""

    campaign_id: int
    user_id: int
    is_gm: bool
    _: KW_ONLY
    veil: int = 0  # the last entry from before this GM took an empty seat
    closed: tuple[int, ...] = ()  # the campaign's tables whose channels they may not be able to read
    readable: tuple[int, ...] = ()  # if given, a player sees only these; a lost channel's history is for GMs
    opened: int = NEWEST  # the last entry that is closed to them

    def sees(self, entry: Entry) -> bool:
        """Whether they may read this entry. A secret one is for GMs, and for whoever made it."""
        origin = entry.origin_id or entry.campaign_id
        if origin in self.closed and entry.id <= self.opened:
            return False
        if self.readable and not self.is_gm and origin not in self.readable:
            return False
        return (
            not entry.secret
            or (self.is_gm and not 0 < entry.id <= self.veil)
            or entry.user_id == self.user_id
        )

    @property
    def values(self) -> dict[str, object]:
        """The SQL parameters that `_VISIBLE` needs."""
        return {
            "campaign": self.campaign_id,
            "gm": self.is_gm,
            "viewer": self.user_id,
            "veil": self.veil,
            "opened": self.opened,
            "closed": "".join(f" {table_id} " for table_id in self.closed),
            "readable": "".join(f" {table_id} " for table_id in self.readable),
        }


def _entry(values: Sequence[Any]) -> Entry:
    row = dict(zip(("id", "table_id", *_COLUMNS), values, strict=True))
    names, holders = json.loads(row["people"]) if row["people"] else ([], [])
    return Entry(
        at=row["at"],
        user_id=row["user_id"],
        user_name=row["user_name"],
        kind=row["kind"],
        summary=row["summary"],
        place=row["place"],
        hands=json.loads(row["hands"]),
        shuffles=row["shuffles"],
        luck=json.loads(row["luck"]),
        outcome=row["outcome"],
        others=json.loads(row["others"]) if row["others"] else {},
        secret=bool(row["secret"]),
        undone=bool(row["undone"]),
        message_id=row["message_id"],
        version=row["version"],
        id=row["id"],
        names=[Span(*span) for span in names],
        holders=holders,
        weight=Weight(row["weight"]),
        campaign_id=row["table_id"],
        origin_id=row["origin_id"],
        imported=bool(row["imported"]),
    )


def _columns(entry: Entry) -> dict[str, object]:
    """Return an entry's value for each of `_COLUMNS`."""
    return {name: getattr(entry, name) for name in _COLUMNS if name != "people"} | {
        "hands": encode(entry.hands),
        "luck": encode(entry.luck),
        "others": encode(entry.others) if entry.others else None,
        "people": encode([entry.names, entry.holders]) if entry.names or entry.holders else None,
        "weight": int(entry.weight),
    }


def reserve(db: Tx, count: int) -> int:
    """Set aside this many ids in a row, and return the first."""
    first = serials.next_id(db, "entries")
    db.execute("DELETE FROM sqlite_sequence WHERE name = 'entries'")
    db.execute("INSERT INTO sqlite_sequence VALUES ('entries', ?)", (first + count,))
    return first


def add(db: Tx, campaign_id: int, interaction_id: int | None, entry: Entry, reserved_id: int = 0) -> int:
    """Store an entry, and return its id."""
    entry_id = reserved_id or serials.next_id(db, "entries")
    row = {"id": entry_id, "table_id": campaign_id, "interaction_id": interaction_id, **_columns(entry)}
    db.execute(
        f"INSERT INTO entries ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values())
    )
    return entry_id


def holds(db: Tx, interaction_id: int) -> bool:
    """Whether this interaction has been played already."""
    return bool(db.execute("SELECT 1 FROM entries WHERE interaction_id = ?", (interaction_id,)).fetchone())


def load(db: Tx, campaign_id: int, entry_id: int) -> Entry | None:
    row = db.execute(f"{_SELECT} WHERE id = ? AND table_id = ?", (entry_id, campaign_id)).fetchone()
    return row and _entry(row)


def load_anywhere(db: Tx, entry_id: int) -> Entry | None:
    row = db.execute(f"{_SELECT} WHERE id = ?", (entry_id,)).fetchone()
    return row and _entry(row)


def walk(
    db: Tx,
    viewer: Viewer,
    limit: int,
    *,
    past: int = NEWEST,
    newer: bool = False,
    who: int | None = None,
    least: Weight = Weight.ROUTINE,
) -> Iterator[Entry]:
    """Yield the entries that a viewer may see, going back (or forward, if `newer`) from the id `past`."""
    by_whom = "AND user_id = :who" if who else ""
    onwards = "id > :past ORDER BY id" if newer else "id < :past ORDER BY id DESC"
    sql = f"{_SELECT} WHERE {_VISIBLE} {by_whom} AND weight >= :least AND {onwards} LIMIT :limit"
    values = viewer.values | {"who": who, "past": past, "limit": limit, "least": int(least)}
    return map(_entry, db.execute(sql, values))


def ids_after(db: Tx, viewer: Viewer, past: int, limit: int) -> list[int]:
    sql = f"SELECT id FROM entries WHERE {_VISIBLE} AND id > :past ORDER BY id LIMIT :limit"
    return [entry_id for (entry_id,) in db.execute(sql, viewer.values | {"past": past, "limit": limit})]


def notable(db: Tx, viewer: Viewer, after_id: int, since: int, limit: int) -> list[Entry]:
    """Return the notable entries that are neither secret nor undone, newest first."""
    sql = (
        f"{_SELECT} INDEXED BY notable_entries WHERE {_VISIBLE} AND weight = 2 AND NOT secret AND NOT undone"
        " AND id > :after AND at >= :since ORDER BY id DESC LIMIT :limit"
    )
    values = viewer.values | {"after": after_id, "since": since, "limit": limit}
    return [_entry(row) for row in db.execute(sql, values)]


def has_secrets_up_to(db: Tx, campaign_id: int, user_id: int, entry_id: int) -> bool:
    """Whether anyone but this user made a secret entry, up to and including `entry_id`."""
    sql = "SELECT 1 FROM entries WHERE table_id = ? AND id <= ? AND user_id != ? AND secret"
    return bool(db.execute(sql, (campaign_id, entry_id, user_id)).fetchone())


def has_others(db: Tx, campaign_id: int, user_id: int) -> bool:
    """Whether anyone else has acted in the campaign."""
    sql = "SELECT 1 FROM entries WHERE table_id = ? AND user_id != ?"
    return bool(db.execute(sql, (campaign_id, user_id)).fetchone())


def name_of(db: Tx, campaign_id: int, user_id: int) -> str | None:
    """Return the name under which a person last acted, or else was made a GM or lent a character."""
    sql = "SELECT user_name FROM entries WHERE user_id = ? AND table_id = ? ORDER BY id DESC LIMIT 1"
    if row := db.execute(sql, (user_id, campaign_id)).fetchone():
        return str(row[0])
    sql = (
        "SELECT json_extract(others, :path) AS name FROM (SELECT others FROM entries INDEXED BY introductions"
        " WHERE table_id = :campaign AND kind IN ('gm', 'character') AND others IS NOT NULL"
        " ORDER BY id DESC LIMIT :most) WHERE name IS NOT NULL LIMIT 1"
    )
    values = {"path": f'$."{user_id}"[0]', "campaign": campaign_id, "most": _MOST_INTRODUCTIONS}
    row = db.execute(sql, values).fetchone()
    return str(row[0])[:MAX_NAME] if row else None


def next_involving(db: Tx, user_id: int, past: int, among: int) -> tuple[list[int], int | None]:
    """Look at the `among` entries after `past`, at any table.

    Return the ids of those by or about this user, and the last id looked at, or None at the end of the log.
    """
    sql = "SELECT id, user_id = ? OR instr(others, ?) FROM entries WHERE id > ? ORDER BY id LIMIT ?"
    rows = db.execute(sql, (user_id, f'"{user_id}":', past, among)).fetchall()
    return [entry_id for entry_id, involves in rows if involves], rows[-1][0] if rows else None


def id_range(db: Tx) -> range:
    first, last = db.execute("SELECT (SELECT min(id) FROM entries), (SELECT max(id) FROM entries)").fetchone()
    return range(first or 0, (last or 0) + 1)


def redact(db: Tx, entry: Entry) -> None:
    """Store an entry again, with someone taken out of it."""
    db.execute(
        "UPDATE entries SET user_id = :user_id, user_name = :user_name, summary = :summary, hands = :hands,"
        " outcome = :outcome, people = :people, others = :others WHERE id = :id",
        {"id": entry.id, **_columns(entry)},
    )


def mark_revealed(db: Tx, entry_id: int) -> None:
    db.execute("UPDATE entries SET secret = 0 WHERE id = ?", (entry_id,))


def mark_undone(db: Tx, entry_id: int) -> None:
    db.execute("UPDATE entries SET undone = 1 WHERE id = ?", (entry_id,))


def link(db: Tx, messages: Iterable[tuple[int, int]]) -> None:
    """Record the message that showed each entry, given as (message id, entry id)."""
    db.executemany("UPDATE entries SET message_id = ? WHERE id = ?", messages)
