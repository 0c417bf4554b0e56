"""What a database file knows of itself: which one it is, whose bot plays on it, and if it is a backup."""

from dataclasses import dataclass

from bot.store.sql import Tx


@dataclass(frozen=True)
class Identity:
    id: str | None  # none before format 3
    application_id: int | None
    was_upgraded: bool  # so backups with no id may be its own


@dataclass(frozen=True)
class BackupMark:
    database_name: str
    made_at: int | None  # unknown, if it was marked only when it was put in place


UNKNOWN = Identity(id=None, application_id=None, was_upgraded=True)


def has_table(db: Tx, name: str) -> bool:
    """Whether the file has this SQL table. A backup can be of any format."""
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def load(db: Tx) -> Identity:
    sql = "SELECT id, application_id, was_upgraded FROM identity"
    row = db.execute(sql).fetchone() if has_table(db, "identity") else None
    if row is None:
        return UNKNOWN
    return Identity(id=row[0], application_id=row[1], was_upgraded=bool(row[2]))


def set_id(db: Tx, database_id: str) -> None:
    db.execute("UPDATE identity SET id = ?", (database_id,))


def set_application(db: Tx, application_id: int) -> None:
    db.execute("UPDATE identity SET application_id = ?", (application_id,))


def owning_application(db: Tx) -> int | None:
    """The application whose tables these are, or None if any may take the database."""
    application_id = load(db).application_id
    if application_id and db.execute("SELECT 1 FROM tables").fetchone():
        return application_id
    return None


def mark_as_backup(db: Tx, mark: BackupMark) -> None:
    # A table of its own, so that a file of any format can carry it, and older versions pass it by.
    clear_backup_mark(db)
    db.execute("CREATE TABLE backup_mark (database_name TEXT NOT NULL, made_at INTEGER)")
    db.execute("INSERT INTO backup_mark VALUES (?, ?)", (mark.database_name, mark.made_at))


def backup_mark(db: Tx) -> BackupMark | None:
    if not has_table(db, "backup_mark"):
        return None
    return BackupMark(*db.execute("SELECT database_name, made_at FROM backup_mark").fetchone())


def clear_backup_mark(db: Tx) -> None:
    db.execute("DROP TABLE IF EXISTS backup_mark")
