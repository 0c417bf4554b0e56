"""Backups: finding a database's copies, making one, and ageing them out."""

import asyncio
import glob
import logging
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from bot.settings import Settings
from bot.store import files, forgotten, identity
from bot.store.files import BACKUPS_KEPT, Unusable
from bot.store.identity import Identity

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60
# Short, so that a machine which has slept, or a disk which has been cleared, soon gets its backup.
_LOOK_EVERY_SECONDS = 600
_STAMP = "%Y%m%d-%H%M%S"
_STAMP_PATTERN = "[0-9]" * 8 + "-" + "[0-9]" * 6


@dataclass(frozen=True)
class Copy:
    path: Path
    made_at: float
    database_id: str | None = None  # none before format 3, or if it can't be read
    database_name: str | None = None

    def is_of(self, owner: Identity) -> bool:
        return self.database_id == owner.id if self.database_id else owner.was_upgraded


def _new_stamped(folder: Path, before: str, after: str) -> Path:
    """A name with the time in UTC between these parts. If it is taken, this waits for the next second."""
    while True:
        path = folder / f"{before}{datetime.fromtimestamp(time.time(), UTC):{_STAMP}}{after}"
        if not os.path.exists(path) and not os.path.exists(files.beside(path, ".partial")):
            return path
        time.sleep(0.1)


def _stamped(folder: Path, before: str, after: str) -> Iterator[tuple[Path, float]]:
    """The files in a folder that have a stamp between these parts of their name, each with its time."""
    for path in folder.glob(f"{glob.escape(before)}{_STAMP_PATTERN}{after}"):
        try:
            moment = datetime.strptime(path.name.removeprefix(before).removesuffix(after), _STAMP)
        except ValueError:
            continue
        yield path, moment.replace(tzinfo=UTC).timestamp()


def _read_copy(path: Path, made_at: float | None = None) -> Copy:
    """Describe a backup. If no time is given, it is that of its mark, or failing that of the file."""
    database_id, mark = None, None
    with suppress(*files.UNREADABLE), files.reading(path) as db:
        database_id, mark = identity.load(db).id, identity.backup_mark(db)
    if made_at is None:
        made_at = mark.made_at if mark and mark.made_at else path.stat().st_mtime
    return Copy(path, made_at, database_id, mark.database_name if mark else None)


def dated_copies(database: Path, folder: Path) -> list[Copy]:
    """The backups in a folder that were made of a database of this name, newest first."""
    copies = [_read_copy(path, made_at) for path, made_at in _stamped(folder, f"{database.stem}-", ".db")]
    copies = [copy for copy in copies if copy.database_name in (None, database.name)]
    return sorted(copies, key=lambda copy: copy.made_at, reverse=True)


def _copies_from_upgrades(database: Path) -> list[Copy]:
    paths = database.parent.glob(f"{glob.escape(database.name)}.format-*.bak")
    return [_read_copy(path, path.stat().st_mtime) for path in paths]


def aside_path(database: Path) -> Path:
    """Where a restore that is made now keeps the database that it replaces."""
    return _new_stamped(database.parent, f"{database.name}.replaced-", "")


def _set_aside(database: Path) -> list[Copy]:
    return [Copy(*found) for found in _stamped(database.parent, f"{database.name}.replaced-", "")]


def _list_of_named(database: Path) -> Path:
    """The file that lists the copies which the host has put somewhere of their own."""
    return files.beside(database, ".copies")


def _named_copies(database: Path) -> list[Copy]:
    listing = _list_of_named(database)
    lines = listing.read_bytes().splitlines() if listing.exists() else []
    paths = [Path(os.fsdecode(line)) for line in lines if os.path.isfile(line)]
    return [_read_copy(path) for path in paths]


def backups_by_name(settings: Settings) -> list[Copy]:
    """Every backup of a database of this name, whether or not it is the present one. Newest first."""
    database = settings.database_path
    copies = dated_copies(database, settings.backups) + _copies_from_upgrades(database)
    copies += [copy for copy in _named_copies(database) if copy.database_name == database.name]
    return sorted(copies, key=lambda copy: copy.made_at, reverse=True)


def identity_of(database: Path) -> Identity:
    with files.reading(database) as db:
        return identity.load(db)


def own_backups(database: Path, folder: Path) -> list[Copy]:
    """This database's dated backups in a folder, newest first."""
    owner = identity_of(database)
    return [copy for copy in dated_copies(database, folder) if copy.is_of(owner)]


def age_of_latest(settings: Settings) -> float | None:
    """In seconds. A backup that is dated in the future, by a clock that was wrong, does not count."""
    ages = [time.time() - copy.made_at for copy in own_backups(settings.database_path, settings.backups)]
    return min((age for age in ages if age >= 0), default=None)


def back_up(settings: Settings, destination: Path | None = None, keep: int | None = None) -> Path:
    """Copy the database, even while the bot runs, and return the copy's path.

    `destination` is a new file, or a folder for dated copies, of which the latest `keep` stay.
    """
    database = settings.database_path
    is_folder = destination is None or destination.is_dir() or not destination.suffix
    destination = destination or settings.backups
    copy = _new_stamped(destination, f"{database.stem}-", ".db") if is_folder else destination
    with files.explaining(f"The backup to {destination} failed", "Check that folder's permissions."):
        require_database(database)
        if keep and not is_folder:
            raise Unusable(f"--keep needs a folder, and {destination} is not one.")
        if copy.exists():
            raise Unusable(f"{copy} exists already, and a backup never overwrites. Give another name.")
        copy.parent.mkdir(parents=True, exist_ok=True)
        files.back_up(database, copy)
        if destination != settings.backups:
            with _list_of_named(database).open("ab") as listing:
                listing.write(os.fsencode(copy.resolve()) + b"\n")
        if keep:
            _keep_latest(database, copy, keep)
    return copy


def require_database(database: Path) -> None:
    if not database.is_file() or not files.has_contents(database):
        raise Unusable(f"There is no database at {database}. Run this where .env is, or set DATABASE_PATH.")


def _keep_latest(database: Path, newest: Path, keep: int) -> None:
    # After a spell with a wrong clock, the copy just made need not sort first.
    earlier = [copy for copy in own_backups(database, newest.parent) if copy.path != newest]
    for copy in earlier[keep - 1 :]:
        files.remove(copy.path)


def _age_out(settings: Settings) -> None:
    """Delete what upgrades, restores and killed backups left, and the hashed ids that no copy needs."""
    database, now = settings.database_path, time.time()
    owner = identity_of(database)
    backups = own_backups(database, settings.backups)
    leftovers = _set_aside(database) + [copy for copy in _copies_from_upgrades(database) if copy.is_of(owner)]
    kept = backups + _named_copies(database)
    for leftover in leftovers:
        if settings.backup_folder is None:
            is_over = now - leftover.made_at > BACKUPS_KEPT * DAY
        else:
            is_over = sum(backup.made_at > leftover.made_at for backup in backups) >= BACKUPS_KEPT
        if is_over:
            files.remove(leftover.path)
            log.info("deleted %s, which has aged out", leftover.path)
        else:
            kept.append(leftover)
    drafts = [
        *_stamped(settings.backups, f"{database.stem}-", ".db.partial"),
        *_stamped(database.parent, f"{database.name}.replaced-", ".partial"),
    ]
    for draft, begun_at in drafts:
        if now - begun_at > DAY:  # a younger one may be a backup under way
            files.remove(draft)
    files.remove(files.beside(database, ".partial"))  # a restore's, and none runs beside the bot

    # A day early, since a file's date is when its copying ended.
    oldest = int(min((copy.made_at for copy in kept), default=now)) - DAY
    with files.reading(database) as db:
        any_to_drop = any(at < oldest for at in forgotten.load(db).values())
    if any_to_drop:
        with files.writing(database) as db:
            forgotten.drop_before(db, oldest)


def back_up_if_due(settings: Settings) -> None:
    """Make the day's backup if there is none, and age out the old copies. A failure is only logged."""
    try:
        with files.explaining("The backups can't be looked after", "Check BACKUP_FOLDER."):
            age = age_of_latest(settings)
            if settings.backup_folder is not None and (age is None or age >= DAY):
                log.info("backed up to %s", back_up(settings, keep=BACKUPS_KEPT))
            _age_out(settings)
    except Unusable as problem:
        log.warning("backup put off for %d minutes: %s", _LOOK_EVERY_SECONDS // 60, problem)


async def back_up_daily(settings: Settings) -> None:
    while True:
        # On its own thread and connection, so that no table waits for it.
        await asyncio.to_thread(back_up_if_due, settings)
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
