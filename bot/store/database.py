"""Transactions, each a plain function run whole on a database thread.

One trip to the thread an action is what keeps a command fast, and two transactions cannot interleave.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.rules.errors import Refusal
from bot.store import files

T = TypeVar("T")
Tx = sqlite3.Connection
log = logging.getLogger(__name__)

_LOCK_WAIT_SECONDS = 1.0
_TROUBLES = {
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_IOERR: "The bot's disk is full or failing",
    sqlite3.SQLITE_READONLY: "The bot's database is read-only",
    sqlite3.SQLITE_PERM: "The bot's database is read-only",
    sqlite3.SQLITE_CANTOPEN: "The bot's database can't be opened",
    sqlite3.SQLITE_BUSY: "The bot's database is locked",
    sqlite3.SQLITE_LOCKED: "The bot's database is locked",
}


class Unsaved(Refusal):
    """The disk would not take the action."""


class _Lane(aiosqlite.Connection):
    """A connection and its thread."""

    def __init__(self, path: Path, begin: str) -> None:
        super().__init__(self._open_file, iter_chunk_size=64)
        self._path, self._begin = path, begin
        self._troubled = False

    def _open_file(self) -> Tx:
        # mode=rw, so that a file that has gone missing is never replaced by an empty one.
        uri = f"{self._path.resolve().as_uri()}?mode=rw"
        db = sqlite3.connect(uri, uri=True, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        db.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            "PRAGMA journal_size_limit = 8388608; PRAGMA cache_size = -1000"
        )
        return db

    async def transact(self, work: Callable[[Tx], T]) -> T:
        result: T = await self._execute(self._transact, work)  # type: ignore[no-untyped-call]
        return result

    def _transact(self, work: Callable[[Tx], T]) -> T:
        try:
            if self._troubled:
                # SQLite decides at opening whether a file is writable.
                stale, self._connection, self._troubled = self._conn, self._open_file(), False
                stale.close()
            with self._conn as db:
                db.execute(self._begin)
                return work(db)
        except sqlite3.OperationalError as error:
            trouble = _TROUBLES.get(error.sqlite_errorcode & 0xFF)
            if trouble is None:
                raise
            self._troubled = True
            log.warning("database trouble: %s", error)
            raise Unsaved(
                f"{trouble}, so nothing was drawn or saved. Try again soon, or tell whoever hosts the bot."
            ) from None


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._claim: sqlite3.Connection | None = None
        self._writer = _Lane(path, "BEGIN IMMEDIATE")
        # Readers have their own threads: autocomplete cannot wait for a slow disk, nor for an export.
        self._reader = _Lane(path, "BEGIN")
        self._long_reader = _Lane(path, "BEGIN")

    async def open(self) -> None:
        if self._claim is not None:
            return
        self._claim = files.lock(self.path)
        try:
            await asyncio.to_thread(files.migrate, self.path)
            for lane in (self._writer, self._reader, self._long_reader):
                await lane
        except BaseException:
            await self.close()
            raise

    async def write(self, work: Callable[[Tx], T]) -> T:
        return await self._writer.transact(work)

    async def read(self, work: Callable[[Tx], T]) -> T:
        return await self._reader.transact(work)

    async def read_long(self, work: Callable[[Tx], T]) -> T:
        return await self._long_reader.transact(work)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which may still hold copies of deleted rows."""
        try:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.OperationalError as error:
            log.warning("could not empty the write-ahead log: %s", error)

    async def close(self) -> None:
        for lane in (self._long_reader, self._reader, self._writer):
            await lane.close()
        if self._claim is not None:
            self._claim.close()
            self._claim = None


def insert(db: Tx, sql: str, values: tuple[object, ...]) -> int:
    row_id = db.execute(sql, values).lastrowid
    assert row_id is not None
    return row_id
