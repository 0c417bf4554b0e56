"""The same commands on a log of 1,000,000 entries and on one of 100,000."""

import os
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.report import Row, compared
from benchmarks.rig import HIGHCARD, PLAYERS, Rig, add_tables, expect, interleaved, running
from bot.game import action
from bot.game.cards import check_actions
from bot.game.core.caller import Caller
from bot.settings import Settings
from bot.store import files
from bot.ui.results import sentence_of
from standin.world import World

_TABLES, _PLAYED, _SHORT, _LONG = 100, 5000, 100_000, 1_000_000


def _connect(path: Path) -> closing[sqlite3.Connection]:
    """Only for building the file. The bot that is timed opens it with its own settings."""
    db = sqlite3.connect(path)
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -100000")
    return closing(db)


def _play(path: Path) -> int:
    """Real play, to be copied. Returns the last shuffle's id."""
    files.migrate(path)
    tables, rng = add_tables(World(), _TABLES), Random(1)
    with _connect(path) as db, db:
        for number in range(_PLAYED):
            who, table = rng.choice(PLAYERS), tables[number % _TABLES]
            caller = Caller(who.id, who.name, table.id, table.id, table.guild_id, number + 1)
            action.act(db, caller, rng, partial(check_actions.check, dc="15", bonus=4), sentence_of)
        return int(db.execute("SELECT max(id) FROM shuffles").fetchone()[0])


def _copier(db: sqlite3.Connection, table: str, where: str, **fresh: str) -> str:
    names = [row[1] for row in db.execute(f"PRAGMA table_info({table})") if row[1] != "id"]
    values = ", ".join(fresh.get(name, name) for name in names)
    return f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} WHERE {where} ORDER BY id"


def _grow(path: Path, last_shuffle: int, entries: int) -> None:
    """Playing a million actions would take most of an hour."""
    with _connect(path) as db, db:
        log = _copier(db, "entries", f"interaction_id <= {_PLAYED}", interaction_id="interaction_id + ?")
        shuffles = _copier(
            db, "shuffles", f"id <= {last_shuffle} AND NOT live", fingerprint="lower(hex(randomblob(32)))"
        )
        for held in range(db.execute("SELECT count(*) FROM entries").fetchone()[0], entries, _PLAYED):
            db.execute(log, (held,))
            db.execute(shuffles)
        assert db.execute("SELECT count(*) FROM entries").fetchone() == (entries,)
    with path.open("rb") as file:
        os.fsync(file.fileno())  # or the disk would still be busy with it during the timing


async def _autocomplete(rig: Rig, number: int) -> float:
    # The one list that is drawn from a table's past.
    sent = await rig.discord.autocomplete(*rig.seat(number), "deck verify", "shuffle").answered()
    assert sent.data["choices"]
    return sent.seconds


async def _history(rig: Rig, number: int) -> float:
    return (await expect(rig.discord.slash(*rig.seat(number), "history show"), "DC 15 check")).seconds


async def measure(folder: Path) -> list[Row]:
    short, long = (folder / name / Settings().database_path for name in ("short", "long"))
    for path in short, long:
        path.parent.mkdir()
    last_shuffle = _play(short)
    shutil.copy(short, long)
    _grow(short, last_shuffle, _SHORT)
    _grow(long, last_shuffle, _LONG)

    rows = []
    async with (
        running(HIGHCARD, long.parent, _TABLES) as old,
        running(HIGHCARD, short.parent, _TABLES) as young,
    ):
        for name, trial in ("History", _history), ("Autocomplete", _autocomplete), ("`/check`", Rig.check):
            medians = await interleaved(partial(trial, old), partial(trial, young), 500)
            rows.append(compared(f"{name} at {_LONG:,} log entries, against {_SHORT:,}", *medians, 1.2))
    return rows
