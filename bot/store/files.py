"""The database as a file: checking it, locking it, copying it and migrating it."""

import errno
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.sql import SMALL_CACHE
from bot.store.upgrades import AFTER_MIGRATION

log = logging.getLogger(__name__)

APPLICATION_ID = 0x48434152  # "HCAR"


class Unusable(Exception):
    """The bot must not start on this file. The message says why and how to mend it."""


class Obstructed(Unusable):
    """Nothing is wrong with the file or the settings, so a later start may work."""


def _unusable(error: Exception, problem: str, advice: str) -> Unusable:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Obstructed(f"{problem} ({error}). Close the other program that has it open.")
    no_room = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    if no_room or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return Obstructed(f"{problem} ({error}). Check that the disk is sound and has room.")
    return Unusable(f"{problem} ({error}). {advice}")


def migrations() -> list[str]:
    scripts = sorted(Path(__file__).with_name("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def _open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


def inspect(path: Path) -> int:
    """The file's format version, 0 if it is new. Never writes to it."""
    if not path.exists():
        return 0
    if not path.is_file():
        raise Unusable(f"{path} is not a file. Check DATABASE_PATH: it must end in a file's name.")
    try:
        with closing(_open_read_only(path)) as db:
            db.execute(SMALL_CACHE)
            (version,) = db.execute("PRAGMA user_version").fetchone()
            (application,) = db.execute("PRAGMA application_id").fetchone()
            (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
            (objects,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.OperationalError as error:
        raise _unusable(error, f"{path} can't be read", "Check DATABASE_PATH and its permissions.") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    except UnicodeDecodeError:  # SQLite's complaint quotes the damage
        verdict = "malformed database schema"
    if verdict != "ok":
        problem = " ".join(verdict.split())
        raise Unusable(f"{path} is corrupt ({problem}). It has been left as it is; restore a backup.")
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
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        claim = sqlite3.connect(f"{real}.lock", timeout=0, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(error, f"Can't write in {real.parent}", "Check DATABASE_PATH.") from None
    try:
        claim.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        claim.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Unusable(
                f"Another copy of highcard is already using {path}. Stop that one first."
            ) from None
        raise _unusable(error, f"Can't lock {real}.lock", "Check its permissions.") from None
    return claim


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy, even of a database in use. It has its name only once it is whole."""
    partial = copy.with_name(copy.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(_open_read_only(path)) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        inspect(partial)
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def _rebuild_if_due(db: sqlite3.Connection) -> None:
    """A deletion from a large file leaves this for the next start, when it holds up no one."""
    if db.execute("SELECT 1 FROM chores WHERE name = 'rebuild'").fetchone():
        try:
            db.executescript(
                "VACUUM; DELETE FROM chores WHERE name = 'rebuild'; PRAGMA wal_checkpoint(TRUNCATE)"
            )
        except sqlite3.OperationalError as error:
            log.warning("the database was not rebuilt, which needs as much free disk as it takes: %s", error)


def migrate(path: Path) -> None:
    version, scripts = inspect(path), migrations()
    try:
        if 0 < version < len(scripts):
            back_up(path, path.with_name(f"{path.name}.format-{version}.bak"))
        if not path.exists():
            path.touch(mode=0o600)  # it holds the order of every live pile
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            db.executescript(f"PRAGMA secure_delete = ON; {SMALL_CACHE}")
            if db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                # The switch is one write. A journal left by a kill would block the next start's inspection.
                db.executescript("PRAGMA journal_mode = OFF; PRAGMA journal_mode = WAL")
            for number, script in enumerate(scripts[version:], version + 1):
                db.executescript(
                    f"BEGIN IMMEDIATE; {script}\n"
                    f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}"
                )
                if finish := AFTER_MIGRATION.get(number):
                    finish(db)
                db.execute("COMMIT")
            _rebuild_if_due(db)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(error, f"{path} can't be set up", "Check the disk and its permissions.") from None
