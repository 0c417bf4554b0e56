"""Shuffles: the live one of each table, those behind the screen, and the retired ones."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bot.rules.cards import Card, from_codes, to_codes
from bot.rules.deck import Reason, Shuffle
from bot.store.sql import Tx, insert

_SELECT = (
    "SELECT id, fingerprint, salt, cards, reason, drawn, discards, draws, secret, live, exposed FROM shuffles"
)


@dataclass(frozen=True)
class StoredShuffle:
    id: int
    fingerprint: str
    shuffle: Shuffle
    drawn: int
    discards: tuple[Card, ...]
    draws_text: str
    secret: bool
    live: bool
    exposed: bool  # it came back with a backup, so players may have seen its order

    @property
    def draws(self) -> list[tuple[int, int]]:
        """Each entry's id, and how many cards it took."""
        pairs = (draw.split(":") for draw in self.draws_text.split())
        return [(int(entry), int(count)) for entry, count in pairs]


def _stored(row: Any) -> StoredShuffle:
    shuffle_id, fingerprint, salt, cards, reason, drawn, discards, draws, secret, live, exposed = row
    return StoredShuffle(
        id=shuffle_id,
        fingerprint=fingerprint,
        shuffle=Shuffle(salt, from_codes(cards), Reason(reason)),
        drawn=drawn,
        discards=from_codes(discards),
        draws_text=draws,
        secret=bool(secret),
        live=bool(live),
        exposed=bool(exposed),
    )


def _first(db: Tx, where: str, *values: object) -> StoredShuffle | None:
    row = db.execute(f"{_SELECT} WHERE {where}", values).fetchone()
    return row and _stored(row)


def live(db: Tx, table_id: int) -> StoredShuffle | None:
    return _first(db, "table_id = ? AND live AND NOT secret", table_id)


def load(db: Tx, shuffle_id: int) -> StoredShuffle | None:
    return _first(db, "id = ?", shuffle_id)


def starting_with(db: Tx, table_id: int, digits: str) -> list[StoredShuffle]:
    where = "table_id = ? AND fingerprint BETWEEN ? AND ? LIMIT 10"
    return [_stored(row) for row in db.execute(f"{_SELECT} WHERE {where}", (table_id, digits, digits + "g"))]


def lately_retired(db: Tx, table_id: int, limit: int) -> list[StoredShuffle]:
    where = "table_id = ? AND secret = 0 AND NOT live ORDER BY id DESC LIMIT ?"
    return [_stored(row) for row in db.execute(f"{_SELECT} WHERE {where}", (table_id, limit))]


def retired(db: Tx, table_ids: Sequence[int]) -> Iterator[StoredShuffle]:
    """Yield these tables' retired shuffles, oldest first. No cursor stays open between two of them."""

    def of_kind(table_id: int, secret: bool) -> Iterator[StoredShuffle]:
        where = "table_id = ? AND secret = ? AND id > ? AND NOT live"
        sql = f"{_SELECT} WHERE {where} ORDER BY id LIMIT 20"
        past = 0
        while rows := db.execute(sql, (table_id, secret, past)).fetchall():
            past = rows[-1][0]
            yield from map(_stored, rows)

    kinds = (of_kind(table_id, secret) for table_id in table_ids for secret in (False, True))
    return heapq.merge(*kinds, key=lambda stored: stored.id)


def add(
    db: Tx, table_id: int, shuffle: Shuffle, *, secret: bool, draws: Sequence[tuple[int, int]] = ()
) -> int:
    """Store a shuffle, not yet live, and return its id. An imported one comes with its `draws`."""
    return insert(
        db,
        "INSERT INTO shuffles"
        " (table_id, fingerprint, salt, cards, reason, drawn, discards, draws, secret, live)"
        " VALUES (?, ?, ?, ?, ?, ?, '', ?, ?, 0)",
        (
            table_id,
            shuffle.fingerprint,
            shuffle.salt,
            to_codes(shuffle.cards),
            shuffle.reason,
            sum(count for _, count in draws),
            "".join(f" {entry}:{count}" for entry, count in draws),
            secret,
        ),
    )


def note_draw(
    db: Tx,
    shuffle_id: int,
    entry_id: int,
    count: int,
    discards: list[Card] | None,
    was_live: bool | None = None,
) -> None:
    """Record that an entry took `count` more cards. With no `discards`, the shuffle is retired."""
    # Setting `live` writes a page of its index, even if nothing changes.
    live = "" if was_live == (discards is not None) else f", live = {discards is not None}"
    db.execute(
        f"UPDATE shuffles SET drawn = drawn + ?, draws = draws || ?, discards = ?{live} WHERE id = ?",
        (count, f" {entry_id}:{count}" if count else "", to_codes(discards or ()), shuffle_id),
    )


def expose_live(db: Tx) -> None:
    """Mark every pile in play, so that it is shuffled before its next card is drawn."""
    db.execute("UPDATE shuffles SET exposed = 1 WHERE live")
