"""A connection and its thread, where each transaction is a plain function run whole.

One trip to the thread an action is what keeps a command fast, and two transactions cannot interleave.
"""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.rules.errors import Refusal
from bot.store.sql import SMALL_CACHE, Tx

T = TypeVar("T")
log = logging.getLogger(__name__)

LOCK_WAIT_SECONDS = 1.0
READING, WRITING = "BEGIN", "BEGIN IMMEDIATE"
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
    """The database would not take the action, and may later."""


def is_disk_error(error: Exception) -> bool:
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _TROUBLES


def _unsaved(trouble: str, detail: object) -> Unsaved:
    log.warning("database trouble: %s", detail)
    return Unsaved(
        f"{trouble}, so nothing was drawn or saved. Try again soon, or tell whoever hosts the bot."
    )


def _no_file() -> Tx:
    """aiosqlite starts a thread only with a connection, and the file may be yet to make."""
    with closing(sqlite3.connect(":memory:")) as closed:
        return closed


class Connection(aiosqlite.Connection):
    def __init__(self, path: Path, begin: str) -> None:
        super().__init__(_no_file, iter_chunk_size=64)
        self._path, self._begin = path, begin
        self._opened: os.stat_result | None = None
        self._is_open = False
        self.trouble: int | None = None  # SQLite's code, until a transaction gets to begin

    async def attach(self, *, spare: bool = False) -> None:
        """Once its thread has started. From here on, any other file at that path is refused.

        A `spare` lane opens the file when it is first needed.
        """

        def attach() -> None:
            self._opened = self._path.stat()
            if not spare:
                self._connection = self._open_file()

        await self._on_thread(attach)

    def _open_file(self) -> Tx:
        # mode=rw, so that a file that has gone missing is never replaced by an empty one.
        uri = f"{self._path.resolve().as_uri()}?mode=rw"
        db = sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
        try:
            db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA journal_size_limit = 8388608; {SMALL_CACHE}"
            )
        except sqlite3.Error:
            db.close()
            raise
        self._is_open = True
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

    def _transact(self, work: Callable[[Tx], T], begin: str) -> T:
        if begin != READING or not self._is_open:
            self._check_file()
        try:
            if not self._is_open:
                self._connection = self._open_file()
            with self._conn as db:
                db.execute(begin).fetchall()
                if self.trouble:
                    self.trouble = None
                    db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")
                return work(db)
        except sqlite3.OperationalError as error:
            if not is_disk_error(error):
                raise
            code = self.trouble = error.sqlite_errorcode & 0xFF
            if code == sqlite3.SQLITE_BUSY and self._is_open:
                # The lock has had its wait. If the whole queue waited in turn, refusals would take minutes.
                self._conn.execute("PRAGMA busy_timeout = 0")
            else:
                self._close_file()  # SQLite decides at opening whether a file is writable
            raise _unsaved(_TROUBLES[code], error) from None
