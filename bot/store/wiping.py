"""Emptying tables a few rows at a time."""

from collections.abc import Iterator, Sequence

from bot.store.slices import Work
from bot.store.sql import Tx

# What a table has even when it is linked, and then what hangs on a campaign's home.
CHANNELS_OWN = ("fights", "prompts", "shuffles")
EVERYTHING = (*CHANNELS_OWN, "undos", "weapons", "characters", "npcs", "entries")
_AT_ONCE = 20


def members(db: Tx, campaign_id: int) -> list[int]:
    """Return the ids of a campaign's home table and of those that are linked to it."""
    sql = "SELECT id FROM tables WHERE id = :id UNION SELECT id FROM tables WHERE campaign_id = :id"
    return [table_id for (table_id,) in db.execute(sql, {"id": campaign_id})]


def channels_with_steps(db: Tx, campaign_id: int) -> Iterator[int]:
    """Yield each channel that has steps for /undo. With a thread for each fight, there can be thousands."""
    later, channel_id = "SELECT min(channel_id) FROM undos WHERE table_id = ? AND channel_id > ?", -1
    while (channel_id := db.execute(later, (campaign_id, channel_id)).fetchone()[0]) is not None:
        yield channel_id


def count_entries(db: Tx, table_id: int) -> int:
    return int(db.execute("SELECT count(*) FROM entries WHERE table_id = ?", (table_id,)).fetchone()[0])


def has_its_own(db: Tx, table_id: int) -> bool:
    sql = "SELECT 1 FROM {} WHERE table_id = ?"
    return any(db.execute(sql.format(sql_table), (table_id,)).fetchone() for sql_table in CHANNELS_OWN)


def empty(db: Tx, table_ids: Sequence[int], sql_tables: Sequence[str] = EVERYTHING) -> Work[None]:
    """Delete what these tables hold, and yield the share that is done. Their rows in `tables` stay."""
    total, done = sum(count_entries(db, table_id) for table_id in table_ids), 0
    for sql_table in sql_tables:
        key = "table_id, channel_id, entry_id" if sql_table == "undos" else "id"
        some = f"SELECT {key} FROM {sql_table} WHERE table_id = ? LIMIT ?"
        sql = f"DELETE FROM {sql_table} WHERE ({key}) IN ({some})"
        for table_id in table_ids:
            while deleted := db.execute(sql, (table_id, _AT_ONCE)).rowcount:
                if sql_table == "entries":
                    done += deleted
                yield done / total if total else None
