"""Putting a backup in the database's place, and making it safe to play on."""

import os
import shutil
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot import backup, host_jobs
from bot.game.campaign import privacy
from bot.settings import Settings
from bot.store import decks, files, forgetting, forgotten, identity, tables
from bot.store.files import Obstructed, Unusable
from bot.store.sql import Tx
from bot.ui.text import count


@dataclass(frozen=True)
class Records:
    """What the files that are newer than a backup know, and it may not."""

    forgotten: dict[str, int]
    database_id: str | None
    unreadable: list[Path]


@dataclass(frozen=True)
class Revival:
    made_at: int
    forgetting_jobs: list[int]


def read_records(paths: Iterable[Path]) -> Records:
    """Gather the records of these database files, which are given newest first."""
    times: dict[str, int] = {}
    database_id, unreadable = None, []
    for path in paths:
        try:
            with files.reading(path) as db:
                for user_hash, at in forgotten.load(db).items():
                    times[user_hash] = max(at, times.get(user_hash, at))
                database_id = database_id or identity.load(db).id
        except files.UNREADABLE:
            unreadable.append(path)
    return Records(times, database_id, unreadable)


def revive(db: Tx, records: Records) -> Revival:
    """Turn a backup into a live database: have its decks shuffled, and begin forgetting people again."""
    mark = identity.backup_mark(db)
    made_at = mark.made_at if mark and mark.made_at else forgetting.time_of_last_entry(db)
    identity.clear_backup_mark(db)
    decks.expose_live(db)
    own = identity.load(db)
    if own.was_upgraded and own.application_id is None and records.database_id:
        # It is from before format 3, and was given its id just now. With that, no later backup would rotate.
        identity.set_id(db, records.database_id)

    # Someone who was forgotten before the backup, and has played since, stays.
    known = forgotten.load(db)
    since = {
        user_hash
        for user_hash, at in records.forgotten.items()
        if at >= made_at and known.get(user_hash) != at
    }
    forgotten.add(db, records.forgotten)
    user_ids = [
        user_id for user_id in forgetting.possible_user_ids(db) if forgotten.hash_of(user_id) in since
    ]
    return Revival(made_at, [host_jobs.begin(db, privacy.forgetting_of(db, user_id)) for user_id in user_ids])


def _latest(settings: Settings, folder: Path, copies: list[backup.Copy]) -> Path:
    """The first of a folder's copies that is of the present database, or failing that the first of all."""
    with suppress(*files.UNREADABLE):
        owner = backup.identity_of(settings.database_path)
        copies = [copy for copy in copies if copy.is_of(owner)] or copies
    if not copies:
        raise Unusable(
            f"There is no backup of {settings.database_path} in {folder}. "
            "Give the file: highcard restore FILE"
        )
    return copies[0].path


def _chosen(settings: Settings, given: Path | None) -> Path:
    """The file that the host means: a path, a name in the backup folder, or the latest in a folder."""
    if given is None:
        return _latest(settings, settings.backups, backup.backups_by_name(settings))
    if given.is_dir():
        return _latest(settings, given, backup.dated_copies(settings.database_path, given))
    if not given.exists() and (settings.backups / given).is_file():
        return settings.backups / given
    return given


def _describe_contents(settings: Settings, restored: Path) -> list[str]:
    """Say how much the restored database holds, and name any other database that has backups here."""
    with files.reading(restored) as db:
        owner = identity.load(db)
        lines = [f"It holds {count(len(tables.servers(db)), 'table')}."]
    # After serve --fresh, the latest backup is of the new database, and the host may want the lost one.
    others = [copy for copy in backup.backups_by_name(settings) if copy.database_id not in (None, owner.id)]
    if others:
        lines.append(
            f"There are also backups of another database of this name. Its latest is {others[0].path}, "
            "which you can give to highcard restore."
        )
    return lines


def _check(source: Path, database: Path) -> None:
    if not source.is_file():
        raise Unusable(f"There is no file at {source}. Give a backup's path, or none for the latest.")
    if database.exists() and source.samefile(database):
        raise Unusable(f"{source} is the database itself. Give a backup's path, or none for the latest.")
    files.refuse_stale_log(source)
    try:
        version = files.inspect(source, thorough=True)
    except Unusable as problem:
        # Its advice is for a file that is the database.
        finding = str(problem).rpartition(". ")[0]
        raise Unusable(f"{finding}. Nothing was restored; give another backup.") from None
    if not version:
        raise Unusable(f"{source} is empty. Nothing was restored; give another backup.")


def _fold_in_log(database: Path) -> None:
    """Move the write-ahead log's actions into the database, so that the one file is the whole of it."""
    try:
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            (is_busy, _, _) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.OperationalError:
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return  # it is corrupt, and its log is set aside with it
    if is_busy:
        raise Obstructed(f"Another program has {database} open. Close it, and restore again.")


def _copy_bytes(source: Path, target: Path) -> None:
    with files.draft_of(target) as draft:
        with source.open("rb") as old, draft.open("wb") as new:
            shutil.copyfileobj(old, new)
            new.flush()
            os.fsync(new.fileno())
        draft.replace(target)


def _set_aside(database: Path, aside: Path) -> None:
    """Copy the database to `aside`, with its log if that can't be folded in. It stays whole throughout."""
    if not files.has_stale_log(database):
        _fold_in_log(database)
    _copy_bytes(database, aside)
    if files.has_contents(log := files.beside(database.resolve(), "-wal")):
        _copy_bytes(log, files.beside(aside, "-wal"))


def _prepare(source: Path, draft: Path, records: Records) -> Revival:
    files.copy_into(source, draft)
    files.upgrade(draft)
    with files.writing(draft) as db:
        revival = revive(db, records)
    host_jobs.finish_offline(draft)
    return revival


def restore(settings: Settings, source: Path | None = None) -> list[str]:
    """Replace the database with a backup, the latest unless one is given. Returns what was done."""
    database = settings.database_path
    with (
        closing(files.lock(database)),
        files.explaining("Nothing was restored", "Check the folder's permissions."),
    ):
        source = _chosen(settings, source)
        _check(source, database)
        aside = backup.aside_path(database) if files.has_contents(database) else None
        records = read_records([database, *(copy.path for copy in backup.backups_by_name(settings))])
        real = database.resolve()
        with files.draft_of(real) as draft:
            revival = _prepare(source, draft, records)
            unfinished = host_jobs.any_waiting(draft)
            contents = _describe_contents(settings, draft)
            if aside:
                _set_aside(database, aside)
            for ending in ("-wal", "-shm", "-journal"):
                files.beside(real, ending).unlink(missing_ok=True)
            draft.replace(real)  # the one step from the old state to the new

    moment = datetime.fromtimestamp(revival.made_at, UTC)
    report = [f"Restored {database} from {source}, as it was at {moment:%Y-%m-%d %H:%M} UTC."]
    report += contents
    if aside:
        report.append(f"The database that it replaced is now {aside}, and will age out with the backups.")
    report.append("Every deck is shuffled at its next draw, and its table is told why.")
    if people := len(revival.forgetting_jobs):
        when = ", as soon as the bot starts" if unfinished else ""
        report.append(f"Forgotten again{when}: {people} {'person' if people == 1 else 'people'}.")
    if database in records.unreadable:
        report.append(
            "There was no readable database to say who has been forgotten since the latest backup. "
            "They must ask again."
        )
    return report
