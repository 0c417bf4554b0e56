"""Long changes that have begun. A row stays until its job is done, so a restart finishes it."""

from collections.abc import Sequence

from bot.store.sql import Tx, insert


def add(db: Tx, kind: str, caller: str, task: str, table_ids: Sequence[int], upload_id: int | None) -> int:
    """Store a job, and close those tables and any linked to them until it is dropped."""
    sql = "INSERT INTO jobs (kind, caller, task, upload_id) VALUES (?, ?, ?, ?)"
    job_id = insert(db, sql, (kind, caller, task, upload_id))
    db.executemany("INSERT INTO busy_tables VALUES (?, ?)", [(table_id, job_id) for table_id in table_ids])
    return job_id


def load(db: Tx, job_id: int) -> tuple[str, str, str] | None:
    """Return a job's kind, and its caller and task as JSON."""
    rows = db.execute("SELECT kind, caller, task FROM jobs WHERE id = ?", (job_id,)).fetchall()
    return rows[0] if rows else None


def unfinished(db: Tx) -> list[int]:
    return [job_id for (job_id,) in db.execute("SELECT id FROM jobs ORDER BY id")]


def naming(db: Tx, user_id: int) -> list[int]:
    """Return the ids of the jobs that this user began, or that mention them."""
    sql = "SELECT id FROM jobs WHERE instr(caller, :user) OR instr(task, :user) ORDER BY id"
    return [job_id for (job_id,) in db.execute(sql, {"user": user_id})]


def drop(db: Tx, job_id: int) -> None:
    db.execute("DELETE FROM jobs WHERE id = ?", (job_id,))
