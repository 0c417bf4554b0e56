"""The one connection that writes. Writes that are waiting share a synced commit."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from bot.store import files
from bot.store.connection import LOCK_WAIT_SECONDS, WRITING, Connection, is_disk_error
from bot.store.sql import Tx

T = TypeVar("T")

_BATCH_SECONDS = 0.01  # how long a batch goes on taking in writes
_STAND_BY_SECONDS = 0.015  # the longest that the event loop stands still for one
_QUICK_SYNC_SECONDS = 0.003  # and for its sync, if the writer had been idle for as long
_QUICK_TO_REBUILD = 4 * 2**20  # bytes; about a tenth of a second
_OUTSIDE = "SELECT 1"  # for what cannot run inside a transaction


@dataclass
class _Write:
    work: Callable[[Tx], Any]
    meanwhile: Callable[[Any], None] | None
    outcome: "asyncio.Future[Any]"
    result: Any = None
    error: BaseException | None = None


class _Stage(Enum):
    PLAYED = auto()
    OVER = auto()


@dataclass
class _Batch:
    writes: list[_Write]
    stages: SimpleQueue[_Stage] = field(default_factory=SimpleQueue)

    def reaches(self, stage: _Stage, seconds: float) -> bool:
        """Block for its next stage. One that fails is over without having been played."""
        try:
            return self.stages.get(timeout=seconds) is stage
        except Empty:
            return False


class Writer(Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(path, WRITING)
        self._waiting: deque[_Write] = deque()
        self._is_busy = False
        self._settled_at = 0.0

    async def migrate(self) -> None:
        # On this thread, since the memory that one thread has freed is of no use to another.
        await self._on_thread(files.migrate, self._path)

    async def write(self, work: Callable[[Tx], T], meanwhile: Callable[[T], None] | None = None) -> T:
        """Each write is all or nothing by itself. `meanwhile` may be given its result early, while the
        disk syncs; the commit can still fail, so it must show nothing."""
        if not self._running or not self._connection:
            raise ValueError("Connection closed")
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, meanwhile, outcome))
        if not self._is_busy:
            self._begin_batch()
        return await outcome

    def _begin_batch(self) -> None:
        self._is_busy = True
        was_idle = len(self._waiting) == 1 and time.monotonic() - self._settled_at > _QUICK_SYNC_SECONDS
        batch = _Batch([self._waiting.popleft()])
        self._tx.put_nowait((None, partial(self._commit, batch)))
        # Two threads that run Python at once waste their time handing over the interpreter's lock.
        # So this one stands by while the batch is played, and goes on while it is synced.
        if batch.reaches(_Stage.PLAYED, _STAND_BY_SECONDS):
            for write in batch.writes:
                if write.meanwhile and not write.error:
                    with suppress(Exception):  # its owner meets the same fault again, after the commit
                        write.meanwhile(write.result)
            # Waking the event loop takes nearly as long as a quick sync. In a rush it must not wait, though:
            # what it takes in now shares the next commit.
            if was_idle and batch.reaches(_Stage.OVER, _QUICK_SYNC_SECONDS):
                self._settle(batch)
                return
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, self._settle, batch)
        self._tx.put_nowait((None, wake))

    def _commit(self, batch: _Batch) -> None:
        try:
            self._transact(partial(self._play, batch), WRITING)
        except BaseException as error:
            for write in batch.writes:
                write.error = write.error or error
        batch.stages.put(_Stage.OVER)

    def _play(self, batch: _Batch, db: Tx) -> None:
        deadline = time.monotonic() + _BATCH_SECONDS
        # If the first fails, the transaction itself is rolled back, so only the others need a savepoint.
        batch.writes[0].result = batch.writes[0].work(db)
        while self._waiting and time.monotonic() < deadline:
            batch.writes.append(write := self._waiting.popleft())
            db.execute("SAVEPOINT shared")
            try:
                write.result = write.work(db)
            except Exception as error:
                if is_disk_error(error) or not db.in_transaction:
                    raise
                write.error = error
                db.execute("ROLLBACK TO shared")
            db.execute("RELEASE shared")
        batch.stages.put(_Stage.PLAYED)

    def _settle(self, batch: _Batch) -> None:
        self._settled_at = time.monotonic()
        for write in batch.writes:
            if write.outcome.cancelled():
                continue
            if write.error:
                write.outcome.set_exception(write.error)
            else:
                write.outcome.set_result(write.result)
        if self._waiting:
            # After those that were just saved have had their turn to reply.
            asyncio.get_running_loop().call_soon(self._begin_batch)
        else:
            self._is_busy = False

    async def close(self) -> None:
        while self._is_busy:
            await self._on_thread(lambda: None)
        await super().close()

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
                db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}")

        return await self._on_thread(self._transact, empty_the_log, _OUTSIDE)
