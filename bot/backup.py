"""`highcard backup`: a consistent copy of the database, even while the bot runs."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from bot.store import files
from bot.store.files import Unusable

_STAMP = "%Y%m%d-%H%M%S"
_STAMP_PATTERN = "[0-9]" * 8 + "-" + "[0-9]" * 6


def backup(database: Path, destination: Path | None, keep: int | None) -> Path:
    """`destination` is a new .db file, or a folder for dated copies, of which the latest `keep` stay."""
    if not database.is_file():
        raise Unusable(f"There is no database at {database}. Run this where .env is, or set DATABASE_PATH.")
    destination = destination or database.parent / "backups"
    dated = destination.is_dir() or not destination.suffix
    copy = destination / f"{database.stem}-{datetime.now(UTC):{_STAMP}}.db" if dated else destination
    if copy.exists():
        raise Unusable(f"{copy} exists already, and a backup never overwrites. Give another name.")
    try:
        copy.parent.mkdir(parents=True, exist_ok=True)
        files.back_up(database, copy)
        if dated and keep:
            for old in sorted(destination.glob(f"{database.stem}-{_STAMP_PATTERN}.db"))[:-keep]:
                old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise Unusable(
            f"The backup to {copy} failed ({error}). highcard doctor checks the database."
        ) from None
    return copy
