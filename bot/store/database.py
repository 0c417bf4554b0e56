"""The database: one file, with one connection that writes and two that read."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bot.store import files
from bot.store.connection import READING, Connection, Unsaved
from bot.store.sql import Tx, insert
from bot.store.writer import Writer

__all__ = ["Database", "Tx", "Unsaved", "insert"]

T = TypeVar("T")
log = logging.getLogger(__name__)

_SCRUB_TRIES = 50


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._claim: sqlite3.Connection | None = None
        self._writer = Writer(path)
        # Readers have their own threads: autocomplete cannot wait for a slow disk, nor for an export.
        self._reader = Connection(path, READING)
        self._long_reader = Connection(path, READING)

    async def open(self) -> None:
        if self._claim is not None:
            return
        self._claim = files.lock(self.path)
        try:
            for lane in (self._writer, self._reader, self._long_reader):
                await lane
            await self._writer.migrate()
            await self._writer.attach()
            await self._reader.attach()
            await self._long_reader.attach(spare=True)
        except BaseException:
            await self.close()
            raise

    async def write(self, work: Callable[[Tx], T], meanwhile: Callable[[T], None] | None = None) -> T:
        if self._writer.trouble == sqlite3.SQLITE_READONLY:
            # Connections share the write-ahead log's index, which stays read-only while any has it open.
            await asyncio.gather(self._reader.let_go(), self._long_reader.let_go())
        return await self._writer.write(work, meanwhile)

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
