import pytest

from bot.store import files
from bot.store.database import Database
from bot.store.files import Unusable
from tests.operating.program import connect, contents

TODAY = files.migrations()
NEXT = "ALTER TABLE tables ADD COLUMN motto TEXT; UPDATE entries SET user_name = 'changed';"


@pytest.fixture
def copy(tmp_path):
    return tmp_path / f"highcard.db.format-{len(TODAY)}.bak"


@pytest.fixture
def start(database, monkeypatch):
    async def start(*later):
        monkeypatch.setattr(files, "migrations", lambda: [*TODAY, *later])
        db = Database(database)
        await db.open()
        await db.close()

    return start


async def test_a_migration_backs_up_first(database, copy, start):
    before = contents(database)
    await start(NEXT)
    assert contents(copy) == before
    assert files.inspect(database) == len(TODAY) + 1
    with connect(database) as db:
        assert db.execute("SELECT DISTINCT user_name, motto FROM entries, tables").fetchall() == [
            ("changed", None)
        ]


async def test_a_failed_migration_is_rolled_back_whole_and_the_old_version_still_starts(
    database, copy, start
):
    before = contents(database)
    with pytest.raises(Unusable, match="CHECK constraint"):
        await start(NEXT + " UPDATE shuffles SET drawn = 99;")
    assert contents(database) == contents(copy) == before
    await start()


async def test_no_migration_runs_without_its_backup(database, copy, start):
    before = contents(database)
    copy.mkdir()
    with pytest.raises(Unusable):
        await start(NEXT)
    assert contents(database) == before


async def test_an_ordinary_start_makes_no_copy(start, tmp_path):
    await start()
    assert not list(tmp_path.glob("*.bak"))


async def test_going_back_a_version_needs_the_copy(database, copy, start):
    before = contents(database)
    await start(NEXT)
    with pytest.raises(Unusable, match="newer highcard"):
        await start()
    for path in database.parent.glob("highcard.db-*"):
        path.unlink()
    copy.replace(database)
    await start()
    assert contents(database) == before
