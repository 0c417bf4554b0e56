"""A connection and its thread, where each transaction is a plain function run whole.

An action takes one trip to the thread, so two transactions cannot interleave.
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

LOCK_WAIT_MS = 1000
READING, WRITING = "BEGIN", "BEGIN IMMEDIATE"
NO_TRANSACTION = "SELECT 1"  # in place of BEGIN, for what SQLite will not run inside one
_DISK_ERRORS = {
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


def _primary_code(error: sqlite3.Error) -> int:
    return error.sqlite_errorcode & 0xFF


def is_disk_error(error: Exception) -> bool:
    return isinstance(error, sqlite3.OperationalError) and _primary_code(error) in _DISK_ERRORS


def unsaved(trouble: str, detail: object) -> Unsaved:
    """Log the detail for the host, and return the refusal that tells the player of the trouble."""
    log.warning("database trouble: %s", detail)
    return Unsaved(
        f"{trouble}, so nothing was drawn or saved. Try again soon, or tell whoever hosts the bot."
    )


def _placeholder() -> Tx:
    """Return a closed connection. aiosqlite starts no thread without one, and the file may not exist yet."""
    with closing(sqlite3.connect(":memory:")) as closed:
        return closed


class Connection(aiosqlite.Connection):
    """Await it to start its thread, and then `attach` it to the file."""

    def __init__(self, path: Path) -> None:
        super().__init__(_placeholder, iter_chunk_size=64)
        self._path = path
        self._attached_to: os.stat_result | None = None
        self._is_open = False
        self.disk_error: int | None = None  # SQLite's code, until a transaction gets to begin

    async def on_thread(self, function: Callable[..., T], *arguments: object) -> T:
        result: T = await self._execute(function, *arguments)  # type: ignore[no-untyped-call]
        return result

    async def attach(self) -> None:
        """Open the file. From here on, any other file at that path is refused."""
        self._attached_to = await self.on_thread(self._path.stat)
        await self.on_thread(self._open_file)

    async def let_go(self) -> None:
        """Close the file until it is next needed."""
        await self.on_thread(self._close_file)

    async def transact(self, work: Callable[[Tx], T], begin: str) -> T:
        """Run `work` in one transaction, which is committed and synced unless it raises."""
        return await self.on_thread(self._transact, work, begin)

    def _open_file(self) -> None:
        # mode=rw, so that a file that has gone missing is never replaced by an empty one.
        uri = f"{self._path.resolve().as_uri()}?mode=rw"
        db = sqlite3.connect(uri, uri=True, timeout=LOCK_WAIT_MS / 1000, isolation_level=None)
        try:
            db.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA journal_size_limit = 8388608; {SMALL_CACHE}"
            )
        except sqlite3.Error:
            db.close()
            raise
        self._connection = db
        self._is_open = True

    def _close_file(self) -> None:
        self._is_open = False
        self._conn.close()

    def _require_same_file(self) -> None:
        # SQLite would go on writing to a deleted file, and all that was played would be lost.
        try:
            now = self._path.stat()
            is_same = self._attached_to is not None and os.path.samestat(self._attached_to, now)
        except OSError:
            is_same = False
        if not is_same:
            raise unsaved(
                "The bot's database was moved or replaced",
                f"{self._path} was moved or replaced; put it back, or restart the bot",
            )

    def _transact(self, work: Callable[[Tx], T], begin: str) -> T:
        if begin != READING or not self._is_open:
            self._require_same_file()
        try:
            if not self._is_open:
                self._open_file()
            with self._conn as db:
                db.execute(begin).fetchall()
                if self.disk_error:
                    self.disk_error = None
                    db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")
                return work(db)
        except sqlite3.OperationalError as error:
            if not is_disk_error(error):
                raise
            self.disk_error = _primary_code(error)
            if self.disk_error == sqlite3.SQLITE_BUSY and self._is_open:
                # The lock has had its wait. If the whole queue waited in turn, refusals would take minutes.
                self._conn.execute("PRAGMA busy_timeout = 0")
            else:
                self._close_file()  # SQLite decides at opening whether a file is writable
            raise unsaved(_DISK_ERRORS[self.disk_error], error) from None
