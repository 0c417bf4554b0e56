"""The database's connections."""

import asyncio

import pytest

from bot.rules.errors import Illegal
from bot.store import database, files
from bot.store.database import Database


@pytest.fixture
async def db(tmp_path):
    opened = Database(tmp_path / "highcard.db")
    await opened.open()
    yield opened
    await opened.close()


@pytest.mark.parametrize("refused", [{0}, {2}, {1, 4}, set()])
async def test_a_refusal_undoes_no_other_write(db, refused):
    def work(number):
        def add(tx):
            tx.execute("INSERT INTO chores VALUES (?)", (str(number),))
            if number in refused:
                raise Illegal("No.")
            return number

        return add

    writes = asyncio.gather(*(db.write(work(number)) for number in range(5)), return_exceptions=True)
    kept = [number for number in range(5) if number not in refused]
    assert [result for result in await writes if not isinstance(result, Illegal)] == kept
    assert await db.read(lambda tx: [int(name) for (name,) in tx.execute("SELECT name FROM chores")]) == kept


async def test_a_large_file_is_rebuilt_at_the_next_start(db, monkeypatch):
    monkeypatch.setattr(database, "_QUICK_TO_REBUILD", 0)
    await db.write(lambda tx: tx.execute("INSERT INTO chores VALUES (hex(randomblob(200000)))").rowcount)
    await db.write(lambda tx: tx.execute("DELETE FROM chores").rowcount)
    await db.scrub()
    await db.close()
    size = db.path.stat().st_size
    files.migrate(db.path)
    assert db.path.stat().st_size < size - 300_000
