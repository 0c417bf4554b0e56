"""Writes that wait together share a commit, and still stand or fall alone."""

import asyncio
import threading

import pytest

from bot.rules.errors import Illegal
from bot.store import files, writer
from bot.store.database import Database


@pytest.fixture
async def db(tmp_path):
    opened = Database(tmp_path / "highcard.db")
    await opened.open()
    yield opened
    await opened.close()


@pytest.mark.parametrize("refused", [{0}, {2}, {1, 4}, set()])
async def test_a_refusal_undoes_no_other_write(db, monkeypatch, refused):
    monkeypatch.setattr(writer, "_BATCH_SECONDS", 60)
    queued, statements = threading.Event(), []

    def work(number):
        def add(tx):
            tx.set_trace_callback(statements.append)
            queued.wait()
            tx.execute("INSERT INTO chores VALUES (?)", (str(number),))
            if number in refused:
                raise Illegal("No.")
            return number

        return add

    writes = asyncio.gather(*(db.write(work(number)) for number in range(5)), return_exceptions=True)
    await asyncio.sleep(0)
    queued.set()
    kept = [number for number in range(5) if number not in refused]
    assert [one for one in await writes if not isinstance(one, Illegal)] == kept
    assert await db.read(lambda tx: [int(name) for (name,) in tx.execute("SELECT name FROM chores")]) == kept
    assert statements.count("COMMIT") == 1


async def test_a_large_file_is_rebuilt_at_the_next_start(db, monkeypatch):
    monkeypatch.setattr(writer, "_QUICK_TO_REBUILD", 0)
    await db.write(lambda tx: tx.execute("INSERT INTO chores VALUES (hex(randomblob(200000)))").rowcount)
    await db.write(lambda tx: tx.execute("DELETE FROM chores").rowcount)
    await db.scrub()
    await db.close()
    size = db.path.stat().st_size
    files.migrate(db.path)
    assert db.path.stat().st_size < size - 300_000
