import asyncio
import multiprocessing
import os
import re
import resource
import shutil
import signal
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from bot import host_jobs
from bot.backup import back_up, identity_of
from bot.restore import restore
from bot.settings import Settings
from bot.starting import refuse_if_lost, take_up
from bot.store import files
from bot.store.database import Database, Unsaved
from bot.store.files import Unusable
from tests.game import assert_whole_decks
from tests.operating.program import (
    ROOT,
    connect,
    contents,
    highcard,
    names,
    of_format,
    play,
    played,
    sample_of_format,
    sql,
)

BO = 765432109876543210


def history(path):
    return sql(path, "SELECT * FROM entries")


def play_as_bo(database):
    with connect(database) as db:
        play(db, 3, BO, "Bonnie")


def holds_bo(database):
    stored = b"".join(path.read_bytes() for path in (database, *database.parent.glob("highcard.db-wal")))
    return b"Bonnie" in stored or bool(sql(database, "SELECT 1 FROM entries WHERE user_id = ?", BO))


def crash_after_playing(database, folder):
    """Leave in a new folder what a killed bot would: its latest actions are only in the -wal file."""
    folder.mkdir()
    with connect(database) as db:
        play(db, 30)
        for path in database.parent.glob("highcard.db*"):
            shutil.copy(path, folder)
    return folder / database.name


@pytest.mark.parametrize("crashed", [False, True])
def test_the_latest_backup_comes_back_and_the_old_database_is_set_aside(database, host, tmp_path, crashed):
    files.back_up(database, tmp_path / "early.db")
    play_as_bo(database)
    copy = back_up(host)
    home = tmp_path / "home"
    restored = crash_after_playing(database, home)
    if not crashed:
        files.remove(restored)
        shutil.copy(database, restored)
    shutil.copytree(host.backups, home / "backups")
    shutil.copy(tmp_path / "early.db", home / "backups/highcard-20200101-000000.db")

    done = highcard("restore", folder=home)

    assert f"Restored highcard.db from backups/{copy.name}" in done.stdout, done.stderr
    assert history(restored) == history(copy) != history(database)
    (aside,) = home.glob("*.replaced-*")
    assert aside.name in done.stdout and contents(aside) == contents(database)
    assert (restored.stat().st_mode | aside.stat().st_mode) & 0o077 == 0
    assert_whole_decks(played(restored))


def next_hands(database):
    with connect(database) as db:
        play(db, 3)
    return sql(database, "SELECT hands FROM entries ORDER BY id DESC LIMIT 3")


def test_no_table_is_dealt_the_same_cards_again(host):
    database = played(host.database_path, count=3)
    back_up(host)
    seen = next_hands(database)
    restore(host)
    assert set(next_hands(database)).isdisjoint(seen)
    assert sql(database, "SELECT reason, exposed FROM shuffles WHERE live") == [("restored", 0)] * 3


def test_whoever_was_forgotten_since_is_forgotten_again_at_every_restore(database, host, wait):
    play_as_bo(database)
    copy = back_up(host)
    host_jobs.forget(host, BO)
    for _ in range(2):
        wait(1)
        assert "Forgotten again: 1 person." in restore(host, copy)
        assert not holds_bo(database)
        assert sql(database, "SELECT count(*) FROM entries WHERE user_name = 'Ann'") == [(20,)]


def test_a_later_backup_tells_who_was_forgotten_if_the_database_is_lost(database, host, wait):
    play_as_bo(database)
    copy = back_up(host)
    host_jobs.forget(host, BO)
    wait(1)
    back_up(host)
    files.remove(database)
    assert "They must ask again" in restore(host, copy)[-1]
    assert not holds_bo(database)


def test_someone_who_came_back_before_the_backup_stays(database, host):
    host_jobs.forget(host, BO)
    play_as_bo(database)
    back_up(host)
    restore(host)
    assert holds_bo(database)


@pytest.mark.parametrize("number", [1, 2])
def test_a_backup_of_an_old_format_is_upgraded_and_keeps_the_databases_id(host, tmp_path, number):
    database = of_format(number, host.database_path)
    files.migrate(database)
    before = identity_of(database).id
    ((user_id,),) = sql(database, "SELECT min(owner_id) FROM characters")
    host_jobs.forget(host, user_id)
    report = restore(host)
    assert f"format-{number}.bak" in report[0] and "Forgotten again: 1 person." in report
    assert not sql(database, "SELECT 1 FROM characters WHERE owner_id = ?", user_id)
    assert sql(database, "SELECT DISTINCT exposed FROM shuffles WHERE live") == [(1,)]
    assert identity_of(database).id == before
    assert_whole_decks(database)


async def start_and_stop(settings):
    """Do to the database what a start of the bot does."""
    db = Database(settings.database_path)
    await db.open()
    try:
        await take_up(db, settings, application_id=5)
    finally:
        await db.close()


@pytest.mark.parametrize("number", [1, 2])
async def test_an_upgrade_keeps_the_piles_but_an_old_backup_copied_in_by_hand_does_not(host, number):
    database = of_format(number, host.database_path)
    await start_and_stop(host)
    assert sql(database, "SELECT DISTINCT exposed FROM shuffles WHERE live") == [(0,)]
    before = identity_of(database).id
    ((user_id,),) = sql(database, "SELECT min(owner_id) FROM characters")
    host_jobs.forget(host, user_id)
    back_up(host)

    files.remove(database)
    shutil.copy(sample_of_format(number), database)
    await start_and_stop(host)
    host_jobs.finish_offline(database)

    assert sql(database, "SELECT DISTINCT exposed FROM shuffles WHERE live") == [(1,)]
    assert not sql(database, "SELECT 1 FROM characters WHERE owner_id = ?", user_id)
    assert identity_of(database).id == before


@pytest.mark.parametrize("is_played_on", [False, True])
async def test_a_backup_copied_over_a_running_bots_database_is_not_mixed_with_it(
    database, host, is_played_on
):
    copy = back_up(host)
    db = Database(database)
    await db.open()
    try:
        await db.write(lambda tx: tx.execute("UPDATE entries SET user_name = 'Later'").rowcount)
        # By another process, since closing the file in this one would drop SQLite's locks.
        await (await asyncio.create_subprocess_exec("cp", copy, database)).wait()
        if is_played_on:
            with pytest.raises(Unsaved, match="was replaced"):
                await db.write(lambda tx: tx.execute("DELETE FROM shuffles").rowcount)
    finally:
        await db.close()
    assert database.read_bytes() == copy.read_bytes()
    with pytest.raises(Unusable, match="is a backup"):
        files.migrate(database)
    restore(host)
    assert history(database) == history(copy)


def test_a_copy_that_the_host_named_counts_as_a_backup(database, host, tmp_path, wait):
    play_as_bo(database)
    dated = back_up(host)
    host_jobs.forget(host, BO)
    wait(60)
    named = back_up(host, tmp_path / "elsewhere/before the move.db")
    files.remove(database)
    restore(host, dated)
    assert not holds_bo(database)
    assert str(named) in restore(host)[0]

    files.remove(database)
    shutil.rmtree(host.backups)
    with pytest.raises(Unusable, match="before the move"):
        refuse_if_lost(host)


def test_a_backup_is_found_by_its_bare_name_or_its_folder(database, host, tmp_path, wait):
    first = back_up(host)
    back_up(host, tmp_path / "weekly")
    wait(60)
    weekly = back_up(host, tmp_path / "weekly")
    wait(60)
    back_up(host)
    assert str(first) in restore(host, Path(first.name))[0]
    assert str(weekly) in restore(host, weekly.parent)[0]
    (tmp_path / "photos").mkdir()
    with pytest.raises(Unusable, match=r"There is no backup .*photos"):
        restore(host, tmp_path / "photos")


def test_a_restore_after_a_fresh_start_names_the_lost_databases_backup(database, host, wait):
    lost = back_up(host)
    report = restore(host)
    assert "It holds 3 tables." in report and "another database" not in " ".join(report)
    files.remove(database)
    files.migrate(database)
    wait(60)
    back_up(host)
    report = restore(host)
    assert "It holds 0 tables." in report and f"Its latest is {lost}," in " ".join(report)


def test_a_corrupt_database_is_replaced_and_kept(database, host, tmp_path):
    copy = back_up(host)
    database.write_bytes(b"rubbish" * 1000)
    restore(host)
    assert history(database) == history(copy)
    assert [path.read_bytes() for path in tmp_path.glob("*.replaced-*")] == [b"rubbish" * 1000]


@pytest.mark.parametrize("command", [["doctor"], ["backup"], ["forget", "7"]])
def test_a_backup_copied_over_a_crashed_database_is_refused_until_it_is_restored(
    database, host, tmp_path, command
):
    copy = back_up(host)
    mixture = crash_after_playing(database, tmp_path / "home")
    shutil.copy(copy, mixture)
    done = highcard(*command, folder=mixture.parent)
    assert done.returncode and "highcard.db-wal" in done.stdout + done.stderr
    assert mixture.read_bytes() == copy.read_bytes()
    restore(Settings(database_path=mixture), copy)
    assert history(mixture) == history(copy) and files.inspect(mixture, thorough=True)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nowhere.db", "There is no file"),
        ("highcard.db", "the database itself"),
        ("notes.txt", "is corrupt .* Nothing was restored"),
        ("empty.db", "is empty"),
        ("recipes.db", "another program's database. Nothing was restored"),
        (None, "There is no backup"),
    ],
)
def test_a_bad_copy_is_refused_and_changes_nothing(database, host, tmp_path, name, words):
    (tmp_path / "notes.txt").write_text("Dear diary, " * 100)
    (tmp_path / "empty.db").touch()
    sql(tmp_path / "recipes.db", "CREATE TABLE recipes (name)")
    before = contents(database)
    with pytest.raises(Unusable, match=words):
        restore(host, name and tmp_path / name)
    assert contents(database) == before and not list(tmp_path.glob("*.replaced-*"))


def test_it_is_refused_while_the_bot_runs(database, host, tmp_path):
    back_up(host)
    with closing(files.lock(database)):
        done = highcard("restore", folder=tmp_path)
    assert done.returncode == 78 and "Stop that one first" in done.stderr


def test_the_manual_names_only_commands_that_exist(tmp_path):
    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    offered = re.search(r"{(.*?)}", highcard("--help", folder=tmp_path).stdout)[1].split(",")
    assert set(re.findall(r"(?m)(?:^|`)highcard ([a-z-]+)", manual)) == set(offered) - {"practice"}


def _die_at_step(step):
    """Kill this process just before it opens, renames or deletes a file for the `step`th time."""
    steps = count(1)

    def hook(event, _):
        if event in ("sqlite3.connect", "open", "os.rename", "os.remove") and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


def _die_while_writing():
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


def each_death(work, original, tmp_path):
    """Yield the settings of a folder in which `work` was killed: in mid-copy, and then at each step."""
    for step in count():
        folder = shutil.copytree(original, tmp_path / f"step-{step}")
        settings = Settings(database_path=folder / "highcard.db")

        def doomed(step=step, settings=settings):
            if step:
                _die_at_step(step)
            else:
                _die_while_writing()
            work(settings)

        process = multiprocessing.get_context("fork").Process(target=doomed)
        process.start()
        process.join()
        if process.exitcode == 0:
            assert step > 5
            return
        assert process.exitcode == -(signal.SIGKILL if step else signal.SIGXFSZ)
        yield settings


def test_a_killed_backup_leaves_a_whole_copy_or_none(database, tmp_path):
    home = crash_after_playing(database, tmp_path / "home").parent
    expected, outcomes = contents(database), set()
    for settings in each_death(back_up, home, tmp_path):
        copies = list(settings.backups.glob("*.db"))
        outcomes.add(len(copies))
        assert all(contents(path) == expected for path in (*copies, settings.database_path))
    assert outcomes == {0, 1}


def test_a_killed_restore_leaves_the_old_state_or_the_new(database, host, tmp_path, wait):
    play_as_bo(database)
    back_up(host)
    host_jobs.forget(host, BO)
    home = crash_after_playing(database, tmp_path / "home").parent
    shutil.copytree(host.backups, home / "backups")
    old = contents(database)
    restore(host)
    new, outcomes = history(database), set()
    for settings in each_death(restore, home, tmp_path):
        path = settings.database_path
        files.migrate(path)
        is_old = contents(path) == old
        outcomes.add(is_old)
        if is_old:
            wait(60)
            restore(settings)
        assert history(path) == new
        assert sql(path, "SELECT DISTINCT exposed FROM shuffles WHERE live") == [(1,)]
        assert contents(max(path.parent.glob("*.replaced-*[0-9]"))) == old
        assert "highcard.db.partial" not in names(path.parent)
    assert outcomes == {True, False}
