"""The database as a file: checking it, locking it, copying it and migrating it."""

import errno
import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from bot.store import identity
from bot.store.format_1 import to_format_2
from bot.store.format_2 import to_format_3
from bot.store.sql import SMALL_CACHE, Tx

log = logging.getLogger(__name__)

APPLICATION_ID = 0x48434152  # "HCAR"
# What SQL cannot say of each migration. It runs in the same transaction.
_AFTER_MIGRATION = {2: to_format_2, 3: to_format_3}
BACKUPS_KEPT = 14  # one a day
# What reading a damaged file can raise. SQLite's complaint may quote bytes that are not text.
UNREADABLE = (sqlite3.Error, UnicodeDecodeError)
_PAGES_AT_ONCE = 512  # 2 MiB
_ROOM_FOR_PLAY = 16 * 2**20  # bytes that a copy must leave free
# A byte of SQLite's header, which is 1 for a file with no write-ahead log, as every backup is.
_JOURNAL_KIND_OFFSET, _NO_LOG = 18, b"\x01"


class Unusable(Exception):
    """The bot must not start on this file. The message says why and how to mend it."""


class Obstructed(Unusable):
    """Nothing is wrong with the file or the settings, so a later start may work."""


class InUse(Unusable):
    """Another process of highcard has claimed the database."""


@contextmanager
def explaining(problem: str, advice: str) -> Iterator[None]:
    """Turn an error of the disk or of SQLite into one plain line, with `advice` if its cause is unclear."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise Obstructed(f"{problem} ({error}). Close the other program that has it open.") from None
        no_room = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        if no_room or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise Obstructed(f"{problem} ({error}). Check that the disk is sound and has room.") from None
        raise Unusable(f"{problem} ({error}). {advice}") from None


def migrations() -> list[str]:
    scripts = sorted(Path(__file__).with_name("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def beside(path: Path, ending: str) -> Path:
    """The file whose name is this one's plus an ending, such as "-wal"."""
    return path.with_name(path.name + ending)


def has_contents(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def reading(path: Path) -> closing[Tx]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None))


@contextmanager
def writing(path: Path) -> Iterator[Tx]:
    """One transaction on an existing file, for the commands that a host runs."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    with closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=30)) as db, db:
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; BEGIN IMMEDIATE")
        yield db


def is_a_copy(file: BinaryIO) -> bool:
    """Whether an open database file is a backup, of any format, that has not been played on."""
    file.seek(_JOURNAL_KIND_OFFSET)
    return file.read(1) == _NO_LOG


def has_stale_log(path: Path) -> bool:
    """Whether a backup lies beside the write-ahead log of the database that it was copied over.

    Never ask while this process has the database open: closing the file would drop SQLite's locks on it.
    """
    if not path.is_file() or not has_contents(beside(path.resolve(), "-wal")):
        return False
    with path.open("rb") as file:
        return is_a_copy(file)


def refuse_stale_log(path: Path) -> None:
    if has_stale_log(path):
        raise Unusable(
            f"{path} is a backup, and {path}-wal was left by the database that it replaced. Together they "
            "would be corrupt. Run highcard restore with the backup's file, or move the -wal file away."
        )


def inspect(path: Path, *, thorough: bool = False) -> int:
    """Check the file without writing to it, and return its format, or 0 if it is new.

    Only the thorough check compares each index with its table, which takes several times as long.
    """
    if not path.exists():
        return 0
    if not path.is_file():
        raise Unusable(f"{path} is not a file. Check DATABASE_PATH: it must end in a file's name.")
    check = "integrity_check" if thorough else "quick_check"
    with explaining(f"{path} can't be read", "Check DATABASE_PATH and its permissions."):
        try:
            with reading(path) as db:
                db.execute(SMALL_CACHE)
                (version,) = db.execute("PRAGMA user_version").fetchone()
                (application,) = db.execute("PRAGMA application_id").fetchone()
                (verdict,) = db.execute(f"PRAGMA {check}(1)").fetchone()
                (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        except UnicodeDecodeError:  # SQLite's complaint quotes the damage
            verdict = "malformed database schema"
    if verdict != "ok":
        problem = " ".join(verdict.split())
        raise Unusable(
            f"{path} is corrupt ({problem}). It has been left as it is; "
            "restore a backup with highcard restore."
        )
    if application != APPLICATION_ID and (objects or version):
        raise Unusable(f"{path} is another program's database. Set DATABASE_PATH to a different file.")
    if version > len(migrations()):
        raise Unusable(
            f"{path} is from a newer highcard (format {version}; this one reads up to {len(migrations())}). "
            "It has been left as it is; upgrade highcard or restore an older backup."
        )
    return int(version)


def lock(path: Path) -> sqlite3.Connection:
    """Claim the database until the result is closed, or the process ends however it ends."""
    real = path.resolve()
    with explaining(f"Can't write in {real.parent}", "Check DATABASE_PATH."):
        real.parent.mkdir(parents=True, exist_ok=True)
        claim = sqlite3.connect(f"{real}.lock", timeout=0, isolation_level=None, check_same_thread=False)
    with explaining(f"Can't lock {real}.lock", "Check its permissions."):
        try:
            claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            claim.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise InUse(f"Another copy of highcard is already using {path}. Stop that one first.") from None
    return claim


def remove(path: Path) -> None:
    """Delete a database file, with whatever SQLite keeps beside it."""
    for ending in ("-journal", "-wal", "-shm", ""):
        beside(path, ending).unlink(missing_ok=True)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield an empty private file to rename to `path` once it is whole. Otherwise it is deleted."""
    draft = beside(path, ".partial")
    remove(draft)
    try:
        draft.touch(mode=0o600)
        yield draft
    finally:
        remove(draft)


def copy_into(source: Path, draft: Path) -> None:
    """Fill a draft with one moment of a database, which may be in use."""
    if shutil.disk_usage(draft.parent).free < source.stat().st_size + _ROOM_FOR_PLAY:
        raise OSError(errno.ENOSPC, "The disk has too little room for a copy")
    with draft.open("r+b") as file, reading(source) as original, closing(sqlite3.connect(draft)) as copy:
        # One read for the whole copy, or each action that was played meanwhile would start it over.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        # Synced as it goes, since every table's commit would wait behind one large sync at the end.
        original.backup(copy, pages=_PAGES_AT_ONCE, progress=lambda *_: os.fsync(file.fileno()))
        copy.execute("PRAGMA journal_mode = DELETE")


def back_up(path: Path, copy: Path) -> None:
    """Make a checked copy, marked as a backup. It has its name only once it is whole."""
    mark = identity.BackupMark(database_name=path.name, made_at=int(time.time()))
    with draft_of(copy) as draft:
        try:
            copy_into(path, draft)
            inspect(draft, thorough=True)
        except (Unusable, sqlite3.DatabaseError):
            inspect(path, thorough=True)  # so that the message names the database, if the fault is there
            raise
        with writing(draft) as db:
            identity.mark_as_backup(db, mark)
        draft.replace(copy)


def ask_for_rebuild(db: Tx) -> None:
    """Have the next `upgrade` rewrite the file, which clears deleted bytes out of its pages' gaps."""
    db.execute("INSERT OR IGNORE INTO chores VALUES ('rebuild')")


def _rebuild_if_due(db: Tx) -> None:
    if db.execute("SELECT 1 FROM chores WHERE name = 'rebuild'").fetchone():
        try:
            db.executescript(
                "VACUUM; DELETE FROM chores WHERE name = 'rebuild'; PRAGMA wal_checkpoint(TRUNCATE)"
            )
        except sqlite3.OperationalError as error:
            log.warning("the database was not rebuilt, which needs as much free disk as it takes: %s", error)


def upgrade(path: Path) -> None:
    """Bring a checked file to today's format, in place, and rebuild it if a deletion asked for that."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(f"PRAGMA secure_delete = ON; {SMALL_CACHE}")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            # The switch is one write. A journal left by a kill would block the next start's inspection.
            db.executescript("PRAGMA journal_mode = OFF; PRAGMA journal_mode = WAL")
            if version and not identity.backup_mark(db):
                # An older highcard's backup, which only its lack of a write-ahead log gives away.
                db.execute("BEGIN IMMEDIATE")
                identity.mark_as_backup(db, identity.BackupMark(database_name=path.name, made_at=None))
                db.execute("COMMIT")
        for number, script in enumerate(migrations()[version:], start=version + 1):
            db.executescript(
                f"BEGIN IMMEDIATE; {script}\n"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}"
            )
            if finish := _AFTER_MIGRATION.get(number):
                finish(db)
            db.execute("COMMIT")
        _rebuild_if_due(db)


def migrate(path: Path) -> None:
    """Make the file ready to play on: check it, create it, or copy it and upgrade it."""
    with explaining(f"{path} can't be set up", "Check the disk and its permissions."):
        refuse_stale_log(path)
        version = inspect(path)
        if 0 < version < len(migrations()):
            back_up(path, beside(path, f".format-{version}.bak"))
        if not path.exists():
            path.touch(mode=0o600)  # it holds the order of every live pile
        upgrade(path)
