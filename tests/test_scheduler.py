"""Long work gives way to commands, but not for ever."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from bot.relay import scheduler
from bot.store import slices
from bot.store.database import Database


@pytest.fixture
async def relay(tmp_path, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    db, lock = Database(tmp_path / "highcard.db"), asyncio.Lock()
    await db.open()
    yield SimpleNamespace(db=db, closing=False, lock_for=lambda key: lock)
    await db.close()


@pytest.mark.parametrize(("gaps_for_command", "gaps_taken"), [(1, 1), (3, 3), (1000, 6)])
async def test_the_next_slice_waits_for_a_command(relay, monkeypatch, gaps_for_command, gaps_taken):
    gaps, may_end = [], threading.Event()
    command = asyncio.create_task(relay.db.write(lambda db: may_end.wait()))

    async def gap():
        gaps.append(None)
        if len(gaps) == gaps_for_command:
            may_end.set()
            await command

    def two_slices(db):
        yield None
        return len(gaps)

    monkeypatch.setattr(scheduler, "_gap", gap)
    try:
        assert await scheduler.read_in_slices(relay, two_slices) == gaps_taken
    finally:
        may_end.set()
        await command
