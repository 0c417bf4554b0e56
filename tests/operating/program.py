"""The program as an operator meets it, and databases with real play in them."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.game import action
from bot.game.cards import check_actions
from bot.game.core.caller import Caller
from bot.store import files, identity
from bot.ui.results import sentence_of

ROOT = Path(__file__).resolve().parents[2]


def environment(**settings):
    """Built from nothing, so that a developer's own token never reaches the program."""
    return {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), **settings}


def highcard(*arguments, folder, **settings):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=environment(**settings), capture_output=True, text=True)


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def connect(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def play(db, count, user_id=7, name="Ann"):
    for number in range(count):
        table = 1 + number % 3
        with db:
            db.execute("BEGIN IMMEDIATE")
            action.act(db, Caller(user_id, name, table, table, 9), Random(), check_actions.check, sentence_of)


def played(path, count=20):
    files.migrate(path)
    with connect(path) as db:
        play(db, count)
    return path


def contents(path):
    """All that is in the file, but for the mark that a backup bears."""
    with connect(path) as db:
        dump = [line for line in db.iterdump() if "backup_mark" not in line]
        return [*dump, db.execute("PRAGMA user_version").fetchone()]


def sql(path, query, *values):
    with connect(path) as db:
        return db.execute(query, values).fetchall()


def names(folder):
    return {path.name for path in folder.iterdir()}


def as_played(sample, path):
    """Put a kept sample, which is a backup, in place as the live database that it was made from."""
    shutil.copy(sample, path)
    with connect(path) as db:
        db.execute("PRAGMA journal_mode = WAL")
        identity.clear_backup_mark(db)
    return path


def sample_of_format(number):
    """A backup that a released version made."""
    return ROOT / f"tests/data/format-{number}/database.sqlite3"


def of_format(number, path):
    """A database that a released version played on."""
    return as_played(sample_of_format(number), path)
