"""What is stored, read straight from the file, so that a new table or column is judged with no edit."""

import gzip
import json
import sqlite3
from contextlib import closing, suppress

MISSING = "(missing)"
_LOGS = {"shuffles", "entries", "undos", "people", "messages", "uploads"}
# These follow Discord's messages and the clock, so undo does not put them back.
_BOOKKEEPING = {
    "fights": {
        "step",
        "revision",
        "tracker_id",
        "tracker_revision",
        "controls_id",
        "controls_step",
        "nudged_step",
    },
    "prompts": {"step", "trail", "at", "messages"},
}
QUESTIONS = {"question", "upload", "paste", "text-edit", "link", "unlink"}


def _parsed(value):
    if isinstance(value, str) and value[:1] in ("{", "["):
        with suppress(ValueError):
            return json.loads(value)
    return value


def rows_in(db):
    """Every row outside the logs, by its table's name and its primary key."""
    found = {}
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        if table in _LOGS or table.startswith(("entry_", "sqlite_")):
            continue
        columns = db.execute(f'PRAGMA table_info("{table}")').fetchall()
        for values in db.execute(f'SELECT * FROM "{table}"'):
            key = [value for column, value in zip(columns, values, strict=True) if column[5]] or values
            row = {column[1]: _parsed(value) for column, value in zip(columns, values, strict=True)}
            for column in _BOOKKEEPING.get(table, ()):
                row.pop(column, None)
            if table == "fights":
                row["state"].pop("next_id", None)
            found[(table, *key)] = row
    for key, row in found.items():
        # A leaver whose character has been deleted is dropped whenever the fight is next saved.
        if key[0] == "fights" and "departed" in row["state"]:
            row["state"]["departed"] = [
                leaver
                for leaver in row["state"]["departed"]
                if not leaver.get("character_id") or ("characters", leaver["character_id"]) in found
            ]
    return found


def rows_of(game):
    with closing(sqlite3.connect(game.settings.database_path)) as db:
        return rows_in(db)


def undoable(rows):
    """The rows that undo must put back. Cards stay spent, so open hands are not among them."""
    return {
        key: row
        for key, row in rows.items()
        if key[0] != "prompts" or row["kind"] not in {"hand", "seat", *QUESTIONS}
    }


def without_new_tables(state, earlier):
    """Any command makes a table where there was none. Until it has a GM, that is no change."""
    new = {key for key in state if key[0] == "tables" and key not in earlier}
    return {key: row for key, row in state.items() if key not in new or any(row["gms"].values())}


def state_of(game):
    return undoable(rows_of(game))


def figures(value, path=()):
    """Each single value by its path. A combatant goes by its id, which holds when others come and go."""
    if isinstance(value, list):
        has_ids = all(isinstance(inner, dict) and "id" in inner for inner in value)
        value = {inner["id"]: inner for inner in value} if has_ids else dict(enumerate(value))
    if not isinstance(value, dict):
        return {} if value is None else {path: value}
    return {at: inner for key, part in value.items() for at, inner in figures(part, (*path, key)).items()}


def differences(old, new):
    """The figures that differ between two states, each as (old, new)."""
    keys = [key for key in {**old, **new} if old.get(key) != new.get(key)]
    old, new = (figures({key: state[key] for key in keys if key in state}) for state in (old, new))
    pairs = {path: (old.get(path, MISSING), new.get(path, MISSING)) for path in {**old, **new}}
    return {path: pair for path, pair in pairs.items() if pair[0] != pair[1]}


def in_words(changes, most=4):
    lines = [
        f"{'.'.join(map(str, (*path[0], *path[1:])))}: {old!r} → {new!r}"
        for path, (old, new) in changes.items()
    ]
    return "; ".join(lines[:most]) + (f"; and {len(lines) - most} more" if len(lines) > most else "")


def on_disk(game):
    """The database's bytes, with its write-ahead log."""
    path = game.settings.database_path
    return b"".join(file.read_bytes() for file in (path, path.with_name(f"{path.name}-wal")) if file.exists())


def unpacked(data):
    return gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data
