"""Transactions, each a plain function run whole on a database thread.

One trip to the thread an action is what keeps a command fast, and two transactions cannot interleave.
"""

import asyncio
import logging
import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.rules.errors import Refusal
from bot.store import files
from bot.store.sql import Tx, insert

__all__ = ["Database", "Tx", "Unsaved", "insert"]

T = TypeVar("T")
log = logging.getLogger(__name__)

_LOCK_WAIT_SECONDS = 1.0
_SCRUB_TRIES = 50
_BATCH_SECONDS = 0.02  # the longest that one write waits for others to share its commit
_QUICK_TO_REBUILD = 4 * 2**20  # bytes; about a tenth of a second
_READING, _WRITING = "BEGIN", "BEGIN IMMEDIATE"
_OUTSIDE = "SELECT 1"  # for what cannot run inside a transaction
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


def _is_the_disks(error: Exception) -> bool:
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _TROUBLES


def _unsaved(trouble: str, detail: object) -> Unsaved:
    log.warning("database trouble: %s", detail)
    return Unsaved(
        f"{trouble}, so nothing was drawn or saved. Try again soon, or tell whoever hosts the bot."
    )


@dataclass
class _Write:
    work: Callable[[Tx], Any]
    result: Any = None
    error: BaseException | None = None
    is_done: bool = False


class _Lane(aiosqlite.Connection):
    """A connection and its thread."""

    def __init__(self, path: Path, begin: str) -> None:
        super().__init__(self._open_file, iter_chunk_size=64)
        self._path, self._begin = path, begin
        self._opened: os.stat_result | None = None
        self._is_open = False
        self._waiting: deque[_Write] = deque()
        self.trouble: int | None = None  # SQLite's code, until a transaction gets to begin

    def _open_file(self) -> Tx:
        # mode=rw, so that a file that has gone missing is never replaced by an empty one.
        uri = f"{self._path.resolve().as_uri()}?mode=rw"
        db = sqlite3.connect(uri, uri=True, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        try:
            db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                "PRAGMA journal_size_limit = 8388608; PRAGMA cache_size = -256"
            )
        except sqlite3.Error:
            db.close()
            raise
        self._opened, self._is_open = self._opened or self._path.stat(), True
        return db

    def _close_file(self) -> None:
        self._is_open = False
        self._conn.close()

    def _check_file(self) -> None:
        """SQLite would go on writing to a deleted file, and all that was played would be lost."""
        try:
            is_same = self._opened is not None and os.path.samestat(self._opened, os.stat(self._path))
        except OSError:
            is_same = False
        if not is_same:
            raise _unsaved(
                "The bot's database was moved or replaced",
                f"{self._path} was moved or replaced; put it back, or restart the bot",
            )

    async def _on_thread(self, job: Callable[..., T], *arguments: object) -> T:
        result: T = await self._execute(job, *arguments)  # type: ignore[no-untyped-call]
        return result

    async def let_go(self) -> None:
        """Close the file until it is next needed."""
        await self._on_thread(self._close_file)

    async def transact(self, work: Callable[[Tx], T]) -> T:
        return await self._on_thread(self._transact, work, self._begin)

    async def write(self, work: Callable[[Tx], T]) -> T:
        """Writes that are waiting share one synced commit. Each is still all or nothing by itself."""
        write = _Write(work)
        self._waiting.append(write)
        await self._on_thread(self._finish, write)
        if write.error:
            raise write.error
        result: T = write.result
        return result

    def _finish(self, write: _Write) -> None:
        while not write.is_done:
            batch = [self._waiting.popleft()]
            try:
                self._transact(partial(self._play, batch), _WRITING)
            except BaseException as error:
                for one in batch:
                    one.error = one.error or error
            for one in batch:
                one.is_done = True

    def _play(self, batch: list[_Write], db: Tx) -> None:
        deadline = time.monotonic() + _BATCH_SECONDS
        # If the first fails, the transaction itself is rolled back, so only the others need a savepoint.
        batch[0].result = batch[0].work(db)
        while self._waiting and time.monotonic() < deadline:
            batch.append(write := self._waiting.popleft())
            db.execute("SAVEPOINT shared")
            try:
                write.result = write.work(db)
            except Exception as error:
                if _is_the_disks(error) or not db.in_transaction:
                    raise
                write.error = error
                db.execute("ROLLBACK TO shared")
            db.execute("RELEASE shared")

    async def rebuild_if_small(self) -> None:
        """SQLite can leave old bytes in a live page's gaps. A large file is rebuilt at the next start."""

        def rebuild(db: Tx) -> None:
            if self._path.stat().st_size <= _QUICK_TO_REBUILD:
                db.execute("VACUUM")
            else:
                db.execute("INSERT OR IGNORE INTO chores VALUES ('rebuild')")

        await self._on_thread(self._transact, rebuild, _OUTSIDE)

    async def checkpoint(self) -> bool:
        """False if a reader was still using the write-ahead log."""

        def empty_the_log(db: Tx) -> bool:
            db.execute("PRAGMA busy_timeout = 20")  # every table waits while this does
            try:
                return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
            finally:
                db.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_SECONDS * 1000:.0f}")

        return await self._on_thread(self._transact, empty_the_log, _OUTSIDE)

    def _transact(self, work: Callable[[Tx], T], begin: str) -> T:
        if begin != _READING or not self._is_open:
            self._check_file()
        try:
            if not self._is_open:
                self._connection = self._open_file()
            with self._conn as db:
                db.execute(begin).fetchall()
                if self.trouble:
                    self.trouble = None
                    db.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_SECONDS * 1000:.0f}")
                return work(db)
        except sqlite3.OperationalError as error:
            if not _is_the_disks(error):
                raise
            code = self.trouble = error.sqlite_errorcode & 0xFF
            if code == sqlite3.SQLITE_BUSY and self._is_open:
                # The lock has had its wait. If the whole queue waited in turn, refusals would take minutes.
                self._conn.execute("PRAGMA busy_timeout = 0")
            else:
                self._close_file()  # SQLite decides at opening whether a file is writable
            raise _unsaved(_TROUBLES[code], error) from None


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._claim: sqlite3.Connection | None = None
        self._writer = _Lane(path, _WRITING)
        # Readers have their own threads: autocomplete cannot wait for a slow disk, nor for an export.
        self._reader = _Lane(path, _READING)
        self._long_reader = _Lane(path, _READING)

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
        if self._writer.trouble == sqlite3.SQLITE_READONLY:
            # Connections share the write-ahead log's index, which stays read-only while any has it open.
            await asyncio.gather(self._reader.let_go(), self._long_reader.let_go())
        return await self._writer.write(work)

    async def read(self, work: Callable[[Tx], T]) -> T:
        return await self._reader.transact(work)

    async def read_long(self, work: Callable[[Tx], T]) -> T:
        return await self._long_reader.transact(work)

    async def scrub(self) -> None:
        """Clear out what may still hold copies of deleted rows: the pages' gaps, and the write-ahead log."""
        with suppress(Unsaved):  # which is logged
            await self._writer.checkpoint()
            await self._writer.rebuild_if_small()
            for _ in range(_SCRUB_TRIES):
                await self.read_long(lambda db: None)  # a read under way holds on to the old pages
                if await self._writer.checkpoint():
                    return
            log.warning("the write-ahead log could not be emptied, as another program is reading it")

    async def close(self) -> None:
        for lane in (self._long_reader, self._reader, self._writer):
            await lane.close()
        if self._claim is not None:
            self._claim.close()
            self._claim = None
