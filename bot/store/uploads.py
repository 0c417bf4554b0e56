"""A file that waits to be imported, in pieces. It is in the database so that deleting it really does."""

import itertools
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from bot.store.slices import Work
from bot.store.sql import Tx
from bot.store.wiping import members

PIECE_BYTES = 2**16


def keep(db: Tx, upload_id: int, file: Iterable[bytes]) -> Work[None]:
    """Store a file under its preview's id, and drop any file whose preview has gone."""
    sql = "INSERT OR REPLACE INTO uploads SELECT id, ?, ? FROM prompts WHERE id = ?"
    for place, piece in enumerate(file):
        db.execute(sql, (place, piece, upload_id))
        yield None
    yield from drop_abandoned(db)


def pieces(db: Tx, upload_id: int) -> Iterator[bytes]:
    for place in itertools.count():
        sql = "SELECT piece FROM uploads WHERE upload_id = ? AND place = ?"
        if not (rows := db.execute(sql, (upload_id, place)).fetchall()):
            return
        yield rows[0][0]


def _delete(db: Tx, upload_id: int) -> Work[None]:
    sql = "DELETE FROM uploads WHERE rowid = (SELECT rowid FROM uploads WHERE upload_id = ?)"
    while db.execute(sql, (upload_id,)).rowcount:
        yield None


def drop_abandoned(db: Tx) -> Work[None]:
    """Delete the files whose previews have gone, and that no job is reading."""
    upload_id = 0
    later = "SELECT min(upload_id) FROM uploads WHERE upload_id > ?"
    wanted = "SELECT 1 FROM prompts WHERE id = :id UNION SELECT 1 FROM jobs WHERE upload_id = :id"
    while upload_id := db.execute(later, (upload_id,)).fetchall()[0][0]:
        if not db.execute(wanted, {"id": upload_id}).fetchall():
            yield from _delete(db, upload_id)
        yield None


def keep_latest(db: Tx, guild_id: int | None, count: int) -> None:
    """Drop all but a server's latest `count` previews."""
    db.execute(
        "DELETE FROM prompts WHERE id IN (SELECT id FROM prompts WHERE kind = 'upload'"
        " AND table_id IN (SELECT id FROM tables WHERE guild_id = ?) ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (guild_id, count),
    )


def drop_previews_naming(db: Tx, user_id: int) -> None:
    db.execute("DELETE FROM prompts WHERE kind = 'upload' AND instr(state, ?)", (user_id,))


def imported_elsewhere(db: Tx, guild_id: int | None, campaign_id: int) -> int:
    """Return the bytes that a server's other campaigns hold from imports."""
    sql = (
        "SELECT total(bytes) FROM imports JOIN tables ON id = table_id"
        " WHERE guild_id = ? AND coalesce(campaign_id, id) != ?"
    )
    return int(db.execute(sql, (guild_id, campaign_id)).fetchone()[0])


def note_import(db: Tx, campaign_id: int, table_id: int, size: int) -> None:
    """Count an import against its server's quota, in place of any that it replaces."""
    db.executemany(
        "DELETE FROM imports WHERE table_id = ?", [(member_id,) for member_id in members(db, campaign_id)]
    )
    db.execute("INSERT INTO imports VALUES (?, ?)", (table_id, size))


def bytes_being_imported(db: Tx) -> int:
    """Return the unpacked size of all the imports that are under way."""
    sql = "SELECT total(json_extract(task, '$.file.summary.size')) FROM jobs WHERE upload_id IS NOT NULL"
    return int(db.execute(sql).fetchone()[0])


def free_bytes(db: Tx) -> int:
    """Return the room that is left on the database's disk."""
    (path,) = db.execute("SELECT file FROM pragma_database_list WHERE name = 'main'").fetchone()
    return shutil.disk_usage(Path(path).parent).free
