import os
import re
import shutil
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import host_jobs
from bot.backup import DAY, back_up, back_up_if_due
from bot.restore import restore
from bot.settings import Settings
from bot.starting import refuse_if_lost
from bot.store import files
from bot.store.files import Unusable
from tests.game import assert_whole_decks
from tests.operating.program import connect, contents, highcard, names, of_format, play, played, sql


def backup(database, destination, keep):
    return back_up(Settings(database_path=database), destination, keep)


def test_the_program_makes_one_private_dated_file(database, tmp_path):
    done = highcard("backup", folder=tmp_path)
    assert re.fullmatch(r"backups/highcard-\d{8}-\d{6}\.db\n", done.stdout), done.stderr
    copy = tmp_path / done.stdout.strip()
    assert contents(copy) == contents(database)
    assert names(copy.parent) == {copy.name}
    assert copy.stat().st_mode & 0o077 == 0


def test_a_backup_made_during_play_holds_whole_actions_and_all_that_came_before(
    database, tmp_path, monkeypatch
):
    monkeypatch.setattr(files, "_PAGES_AT_ONCE", 4)
    stop, wrote, total = threading.Event(), threading.Semaphore(0), [20]

    def keep_playing():
        with connect(database) as db:
            while not stop.is_set():
                play(db, 1)
                total[0] += 1
                wrote.release()

    player = threading.Thread(target=keep_playing)
    player.start()
    try:
        for number in range(10):
            assert wrote.acquire(timeout=60)
            before = total[0]
            copy = backup(database, tmp_path / f"{number}.db", None)
            assert_whole_decks(copy)
            with connect(copy) as db:
                assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                entries = {entry for (entry,) in db.execute("SELECT id FROM entries")}
                (draws,) = db.execute("SELECT group_concat(draws) FROM shuffles").fetchone()
            assert len(entries) >= before
            assert set(map(int, re.findall(r"(\d+):", draws))) == entries
    finally:
        stop.set()
        player.join()
    assert total[0] >= 30


def test_a_backup_neither_waits_for_an_open_action_nor_holds_half_of_it(database, tmp_path):
    before = contents(database)
    with connect(database) as db:
        db.executescript("BEGIN IMMEDIATE; DELETE FROM entries")
        assert contents(backup(database, tmp_path / "copy.db", None)) == before


@pytest.mark.parametrize("stem", ["highcard", "table[1]"])
def test_keep_deletes_only_the_oldest_copies_of_this_database(tmp_path, stem):
    database = played(tmp_path / f"{stem}.db")
    folder = tmp_path / "copies"
    folder.mkdir()
    old = [f"{stem}-2020010{day}-040000.db" for day in (1, 2, 3)]
    others = {"notes.txt", f"{stem}-mine.db", f"{stem}-2-20190101-040000.db"}
    for name in (*reversed(old), *others):
        files.back_up(database, folder / name)
    others.add(strangers := f"{stem}-20180101-040000.db")
    files.back_up(played(tmp_path / "another.db"), folder / strangers)
    done = highcard("backup", "copies", "--keep", 2, folder=tmp_path, DATABASE_PATH=f"{stem}.db")
    assert names(folder) == {Path(done.stdout.strip()).name, old[-1], *others}


def test_keep_spares_the_new_copy_when_another_is_dated_in_the_future(database, tmp_path):
    files.back_up(database, tmp_path / "highcard-29990101-000000.db")
    assert backup(database, tmp_path, 1).exists()


def test_a_corrupt_database_is_named_and_costs_no_earlier_backup(database, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    files.back_up(database, folder / "highcard-20200101-040000.db")
    with database.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(Unusable, match=r"highcard\.db is corrupt"):
        backup(database, None, 1)
    assert names(folder) == {"highcard-20200101-040000.db"}


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        (["highcard.db"], {}, "never overwrites"),
        (["copy.db", "--keep", "3"], {}, "--keep needs a folder"),
        (["highcard.db/copies"], {}, "failed"),
        (["--keep", "0"], {}, "from 1 to"),
        ([], {"DATABASE_PATH": "other.db"}, "There is no database at other.db"),
    ],
)
def test_a_refusal_is_plain_and_changes_nothing(database, tmp_path, arguments, settings, words):
    before = contents(database)
    done = highcard("backup", *arguments, folder=tmp_path, **settings)
    assert done.returncode and words in done.stderr and "Traceback" not in done.stderr
    assert (names(tmp_path), contents(database)) == ({"highcard.db"}, before)


@pytest.fixture
def run_for(host, wait):
    """Does what a running bot does for its backups, twice a day for some days."""

    def run_for(days, settings=host):
        for _ in range(2 * days):
            back_up_if_due(settings)
            wait(DAY / 2)

    return run_for


def test_one_backup_a_day_of_which_the_latest_14_stay_with_any_that_the_host_named(database, host, run_for):
    back_up(host, host.backups / "before-move.db")
    run_for(3)
    first = names(host.backups) - {"before-move.db"}
    assert len(first) == 3
    run_for(13)
    assert len(names(host.backups)) == 14 + 1
    assert names(host.backups) & {*first, "before-move.db"} == {max(first), "before-move.db"}


def test_a_backup_dated_in_the_future_puts_off_no_other(database, host, run_for):
    host.backups.mkdir()
    files.back_up(database, host.backups / "highcard-29990101-000000.db")
    run_for(1)
    assert len(names(host.backups)) == 2


def test_a_fresh_database_never_rotates_the_lost_ones_copies(host, run_for, tmp_path):
    database = of_format(2, host.database_path)
    back_up(host)  # with no id
    files.migrate(database)
    run_for(3)
    lost = names(host.backups)
    files.remove(database)
    played(database)
    run_for(16)
    assert lost <= names(host.backups) and len(names(host.backups)) == len(lost) + 14
    assert (tmp_path / "highcard.db.format-2.bak").exists()


def test_copies_from_before_format_3_age_out_once_14_have_replaced_them(host, run_for, wait, tmp_path):
    old = of_format(1, tmp_path / "highcard.db.format-1.bak")
    os.utime(old, (0, time.time() - 400 * DAY))
    of_format(2, host.database_path)
    timers = back_up(host)
    files.migrate(host.database_path)
    wait(DAY)
    run_for(12)
    assert old.exists() and timers.exists()
    run_for(2)
    assert not timers.exists() and not list(tmp_path.glob("*.bak*"))


def test_what_a_restore_sets_aside_ages_out(database, host, run_for, wait, tmp_path):
    back_up(host)
    restore(host)
    wait(DAY)
    run_for(13)
    assert list(tmp_path.glob("*.replaced-*"))
    run_for(1)
    assert not list(tmp_path.glob("*.replaced-*"))


def test_with_backups_off_none_is_made_and_an_upgrades_copy_still_goes(run_for, tmp_path):
    off = Settings(database_path=of_format(2, tmp_path / "highcard.db"), backup_folder=None)
    files.migrate(off.database_path)
    run_for(14, off)
    assert list(tmp_path.glob("*.bak"))
    run_for(1, off)
    assert not list(tmp_path.glob("*.bak")) and not off.backups.exists()


@pytest.mark.parametrize("named", [False, True])
def test_a_hashed_id_goes_with_the_last_copy_that_holds_the_person(database, host, run_for, named, tmp_path):
    if named:
        back_up(host, tmp_path / "elsewhere/mine.db")
    run_for(1)
    host_jobs.forget(host, 7)
    run_for(13)
    assert sql(database, "SELECT count(*) FROM forgotten") == [(1,)]
    run_for(3)
    assert sql(database, "SELECT count(*) FROM forgotten") == [(int(named),)]
    if named:
        (tmp_path / "elsewhere/mine.db").unlink()
        run_for(1)
        assert not sql(database, "SELECT * FROM forgotten")


def test_a_full_disk_costs_the_backup_and_one_line(database, host, run_for, monkeypatch, caplog):
    run_for(14)
    before = names(host.backups)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
        back_up_if_due(host)
    (warning,) = [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]
    assert "too little room" in warning and names(host.backups) == before
    back_up_if_due(host)
    assert names(host.backups) != before


@pytest.mark.parametrize("name", ["second.db", "highcard.sqlite", "highcard-2.db"])
def test_a_second_database_in_the_folder_is_not_taken_for_a_lost_one(database, host, tmp_path, name):
    back_up(host)
    files.remove(database)
    refuse_if_lost(Settings(database_path=tmp_path / name))
    with pytest.raises(Unusable, match="highcard restore"):
        refuse_if_lost(host)


def test_two_backups_in_one_second_are_both_kept(database, host):
    assert {back_up(host).name, back_up(host).name} == names(host.backups)
    assert len(names(host.backups)) == 2


def test_what_a_killed_backup_or_restore_left_is_cleared(database, host, run_for, tmp_path):
    host.backups.mkdir()
    stamp = "20200101-000000"
    for name in (f"backups/highcard-{stamp}.db", f"highcard.db.replaced-{stamp}", "highcard.db"):
        shutil.copy(database, tmp_path / f"{name}.partial")
    run_for(1)
    assert not list(tmp_path.rglob("*.partial"))
