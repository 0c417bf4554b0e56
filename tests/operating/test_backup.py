import os
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from bot.backup import backup
from bot.store.files import Unusable
from tests.game import assert_whole_decks
from tests.operating.program import ROOT, connect, contents, environment, highcard, play, played


@pytest.fixture
def database(tmp_path):
    return played(tmp_path / "highcard.db")


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_the_program_makes_one_private_dated_file(database, tmp_path):
    done = highcard("backup", folder=tmp_path)
    assert re.fullmatch(r"backups/highcard-\d{8}-\d{6}\.db\n", done.stdout), done.stderr
    copy = tmp_path / done.stdout.strip()
    assert contents(copy) == contents(database)
    assert names(copy.parent) == {copy.name}
    assert copy.stat().st_mode & 0o077 == 0


def test_a_backup_made_during_play_holds_whole_actions_and_all_that_came_before(database, tmp_path):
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
    played(tmp_path / f"{stem}.db")
    folder = tmp_path / "copies"
    folder.mkdir()
    old = [f"{stem}-2020010{day}-040000.db" for day in (1, 2, 3)]
    others = {"notes.txt", f"{stem}-mine.db", f"{stem}-2-20190101-040000.db"}
    for name in (*reversed(old), *others):
        (folder / name).touch()
    done = highcard("backup", "copies", "--keep", 2, folder=tmp_path, DATABASE_PATH=f"{stem}.db")
    assert names(folder) == {Path(done.stdout.strip()).name, old[-1], *others}


def test_keep_spares_the_new_copy_when_another_is_dated_in_the_future(database, tmp_path):
    (tmp_path / "highcard-29990101-000000.db").touch()
    assert backup(database, tmp_path, 1).exists()


def test_a_corrupt_database_is_named_and_costs_no_earlier_backup(database, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    (folder / "highcard-20200101-040000.db").touch()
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


@pytest.mark.parametrize("crashed", [False, True])
def test_the_manuals_restore_brings_back_exactly_the_backup(database, tmp_path, crashed):
    copy = backup(database, None, None)
    home = tmp_path / "home"
    home.mkdir()
    with connect(database) as db:
        play(db, 30)
        if crashed:  # which leaves the write-ahead log behind
            for path in tmp_path.glob("highcard.db*"):
                shutil.copy(path, home)
    if not crashed:
        shutil.copy(database, home)

    manual = (ROOT / "docs/hosting.md").read_text("utf-8")
    steps = re.search(r"### Restoring.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    assert steps.count("/var/lib/highcard") == 1
    steps = steps.replace("/var/lib/highcard", str(home))
    steps = steps.replace("-o highcard -g highcard", f"-o {os.getuid()} -g {os.getgid()}")
    script = f'systemctl() {{ :; }}\nhighcard() {{ "{sys.executable}" -m bot "$@"; }}\n{steps}'
    done = subprocess.run(
        ["sh", "-c", script], cwd=home, env=environment(BACKUP=str(copy)), capture_output=True, text=True
    )

    assert "ok    database" in done.stdout, done.stderr
    restored = home / "highcard.db"
    assert contents(restored) == contents(copy) != contents(database)
    (replaced,) = home.glob("replaced-*/highcard.db")
    assert contents(replaced) == contents(database)
    assert_whole_decks(played(restored))
