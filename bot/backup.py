"""`highcard backup`: a consistent copy of the database, even while the bot runs."""

import glob
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from bot.store import files
from bot.store.files import Unusable

_STAMP = "%Y%m%d-%H%M%S"
_STAMP_PATTERN = "[0-9]" * 8 + "-" + "[0-9]" * 6


def backup(database: Path, destination: Path | None, keep: int | None) -> Path:
    """`destination` is a new .db file, or a folder for dated copies, of which the latest `keep` stay."""
    destination = destination or database.parent / "backups"
    try:
        if not database.is_file():
            raise Unusable(
                f"There is no database at {database}. Run this where .env is, or set DATABASE_PATH."
            )
        dated = destination.is_dir() or not destination.suffix
        if keep and not dated:
            raise Unusable(f"--keep needs a folder, and {destination} is not one.")
        copy = destination / f"{database.stem}-{datetime.now(UTC):{_STAMP}}.db" if dated else destination
        _copy(database, copy)
        if keep:
            _prune(database.stem, copy, keep)
    except (OSError, sqlite3.Error) as error:
        raise Unusable(
            f"The backup to {destination} failed ({error}). highcard doctor checks the database."
        ) from None
    return copy


def _copy(database: Path, copy: Path) -> None:
    if copy.exists():
        raise Unusable(f"{copy} exists already, and a backup never overwrites. Give another name.")
    copy.parent.mkdir(parents=True, exist_ok=True)
    try:
        files.back_up(database, copy)
    except Unusable:
        files.inspect(database)  # so that the message names the database, and not its discarded copy
        raise


def _prune(stem: str, newest: Path, keep: int) -> None:
    copies = newest.parent.glob(f"{glob.escape(stem)}-{_STAMP_PATTERN}.db")
    # After a spell with a wrong clock, the copy just made need not sort last.
    earlier = sorted((copy for copy in copies if copy != newest), reverse=True)
    for old in earlier[keep - 1 :]:
        old.unlink()
