"""The database: one file, with one connection that writes and two that read."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

from bot.store import files
from bot.store.connection import LOCK_WAIT_MS, NO_TRANSACTION, READING, WRITING, Connection, Unsaved, unsaved
from bot.store.sql import Tx, insert

__all__ = ["Database", "Tx", "Unsaved", "insert"]

T = TypeVar("T")
log = logging.getLogger(__name__)

_SCRUB_TRIES = 50
_QUICK_TO_REBUILD = 2 * 2**20  # bytes; about a twentieth of a second


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._claim: sqlite3.Connection | None = None
        # Open for as long as the connections are, since closing it would drop SQLite's locks.
        self._file: BinaryIO | None = None
        self._writer = Connection(path)
        # Readers have their own threads: autocomplete cannot wait for a slow disk, nor for an export.
        self._reader = Connection(path)
        self._long_reader = Connection(path)
        self.quick_transactions = 0  # writes and ordinary reads that are queued or running
        self._connections = (self._writer, self._reader, self._long_reader)

    async def open(self) -> None:
        """Lock the file, migrate it and connect. A second call does nothing."""
        if self._claim is not None:
            return
        self._claim = files.lock(self.path)
        try:
            for connection in self._connections:
                await connection
            await self._writer.on_thread(files.migrate, self.path)
            self._file = await self._writer.on_thread(lambda: self.path.open("rb", buffering=0))
            for connection in self._connections:
                await connection.attach()
        except BaseException:
            await self.close()
            raise

    async def write(self, work: Callable[[Tx], T]) -> T:
        """Run `work` as one transaction, and return its result once that is synced to the disk."""
        if self._writer.disk_error == sqlite3.SQLITE_READONLY:
            # Connections share the write-ahead log's index, which stays read-only while any has it open.
            await asyncio.gather(self._reader.let_go(), self._long_reader.let_go())
        return await self._run_quick(self._writer, partial(self._unless_overwritten, work), WRITING)

    def _is_overwritten(self) -> bool:
        """Whether the host has copied a backup over the file since it was opened."""
        return self._file is not None and files.is_a_copy(self._file)

    def _unless_overwritten(self, work: Callable[[Tx], T], db: Tx) -> T:
        if self._is_overwritten():
            raise unsaved(
                "The bot's database was replaced",
                f"a backup was copied over {self.path}; stop the bot, and run highcard restore",
            )
        return work(db)

    async def read(self, work: Callable[[Tx], T]) -> T:
        return await self._run_quick(self._reader, work, READING)

    async def _run_quick(self, connection: Connection, work: Callable[[Tx], T], begin: str) -> T:
        self.quick_transactions += 1
        try:
            return await connection.transact(work, begin)
        finally:
            self.quick_transactions -= 1

    async def read_long(self, work: Callable[[Tx], T]) -> T:
        return await self._long_reader.transact(work, READING)

    async def scrub(self) -> None:
        """Clear out what may still hold copies of deleted rows: the pages' gaps, and the write-ahead log."""
        with suppress(Unsaved):  # which is logged
            await self._writer.transact(_empty_the_log, NO_TRANSACTION)
            await self._writer.transact(self._rebuild_now_or_later, NO_TRANSACTION)
            for _ in range(_SCRUB_TRIES):
                await self.read_long(lambda db: None)  # a read under way holds on to the old pages
                if await self._writer.transact(_empty_the_log, NO_TRANSACTION):
                    return
            log.warning("the write-ahead log could not be emptied, as another program is reading it")

    def _rebuild_now_or_later(self, db: Tx) -> None:
        # Every table waits for a rebuild, so a large file has its own at the next start.
        if self.path.stat().st_size <= _QUICK_TO_REBUILD:
            db.execute("VACUUM")
        else:
            db.execute("INSERT OR IGNORE INTO chores VALUES ('rebuild')")

    async def close(self) -> None:
        with ExitStack() as closed_last:
            if self._file is not None:
                closed_last.enter_context(self._file)
            if self._is_overwritten():
                # A reader closes last, since a writer would mix the write-ahead log into the backup.
                with suppress(*files.UNREADABLE):
                    closed_last.enter_context(files.reading(self.path)).execute("PRAGMA user_version")
            self._file = None
            for connection in reversed(self._connections):
                await connection.close()
        if self._claim is not None:
            self._claim.close()
            self._claim = None


def _empty_the_log(db: Tx) -> bool:
    """Move the write-ahead log into the file. Return False if a reader was still using it."""
    db.execute("PRAGMA busy_timeout = 20")  # every table waits while this does
    try:
        is_blocked = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
    return not is_blocked
