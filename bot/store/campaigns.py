"""Which tables make up a campaign, and moving what they share from one campaign to another."""

from bot.store import tables, wiping
from bot.store.slices import Work
from bot.store.sql import Tx
from bot.store.tables import Table


def linked_to(db: Tx, campaign_id: int) -> list[Table]:
    rows = db.execute("SELECT id FROM tables WHERE campaign_id = ? ORDER BY id", (campaign_id,)).fetchall()
    return [table for (table_id,) in rows if (table := tables.load(db, table_id))]


def owners(db: Tx, campaign_id: int) -> set[int]:
    """Return everyone who owns a character or a weapon in the campaign."""
    sql = (
        "SELECT owner_id FROM characters WHERE table_id = :id"
        " UNION SELECT owner_id FROM weapons WHERE table_id = :id"
    )
    return {owner_id for (owner_id,) in db.execute(sql, {"id": campaign_id})}


def put_aside_clashes(db: Tx, joining_id: int, campaign_id: int) -> None:
    """Before a link, stop using characters and loose weapons whose players use another in the campaign."""
    values = {"old": joining_id, "new": campaign_id}
    db.execute(
        "UPDATE characters SET active = 0 WHERE table_id = :old AND active AND owner_id IN"
        " (SELECT owner_id FROM characters WHERE table_id = :new AND active)",
        values,
    )
    db.execute(
        "UPDATE weapons SET equipped = 0 WHERE table_id = :old AND equipped AND character_id IS NULL"
        " AND owner_id IN"
        " (SELECT owner_id FROM weapons WHERE table_id = :new AND equipped AND character_id IS NULL)",
        values,
    )


def join(db: Tx, joining_id: int, campaign_id: int) -> None:
    """Move one campaign's tables, characters, weapons and NPCs into another. The history moves later."""
    values = {"old": joining_id, "new": campaign_id}
    for sql_table in ("characters", "weapons", "npcs"):
        db.execute(f"UPDATE {sql_table} SET table_id = :new WHERE table_id = :old", values)
    db.execute("UPDATE tables SET campaign_id = :new WHERE :old IN (id, campaign_id)", values)


def bring_history(db: Tx, table_id: int, campaign_id: int, limit: int) -> int:
    """Move up to `limit` of a table's entries into the campaign, and return how many moved."""
    return db.execute(
        "UPDATE entries SET table_id = :new, origin_id = coalesce(origin_id, :old)"
        " WHERE id IN (SELECT id FROM entries WHERE table_id = :old LIMIT :limit)",
        {"old": table_id, "new": campaign_id, "limit": limit},
    ).rowcount


def take_history_back(db: Tx, table_id: int, campaign_id: int, limit: int) -> int:
    """Move up to `limit` of the entries played at a table back to it, and return how many moved."""
    return db.execute(
        "UPDATE entries SET table_id = :table, origin_id = NULL WHERE id IN"
        " (SELECT id FROM entries WHERE origin_id = :table AND table_id = :campaign LIMIT :limit)",
        {"table": table_id, "campaign": campaign_id, "limit": limit},
    ).rowcount


def drop_what_waits(db: Tx, table_id: int, campaign_id: int) -> Work[None]:
    """Drop the prompts and undo steps of a table that leaves, as they would reach into the campaign."""
    db.execute("DELETE FROM prompts WHERE table_id = ? AND kind != 'hand'", (table_id,))
    for channel_id in wiping.channels_with_steps(db, campaign_id):
        db.execute(
            "DELETE FROM undos WHERE table_id = ? AND channel_id = ?"
            " AND (SELECT origin_id FROM entries WHERE id = entry_id) = ?",
            (campaign_id, channel_id, table_id),
        )
        yield None
