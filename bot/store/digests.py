"""Short hashes of rows, which tell whether any of them has been made, changed or deleted since."""

import hashlib
from collections.abc import Sequence

from bot.store.changes import BOOKKEEPING
from bot.store.sql import Tx

CAST = ("characters", "weapons", "npcs")


def _of_rows(db: Tx, sql_table: str, where: str, *values: object) -> str:
    columns = [column[1] for column in db.execute(f"PRAGMA table_info({sql_table})")]
    played = ", ".join(column for column in columns if column not in BOOKKEEPING)
    digest = hashlib.sha256()
    for row in db.execute(f"SELECT {played} FROM {sql_table} WHERE {where} ORDER BY id", values):
        digest.update("".join(f"{value}\0" for value in row).encode())
    return digest.hexdigest()[:16]


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


def of_row(db: Tx, sql_table: str, row_id: int) -> str:
    return _of_rows(db, sql_table, "id = ?", row_id)


def of_character(db: Tx, character_id: int) -> str:
    """Hash a character and its weapons."""
    return of_row(db, "characters", character_id) + _of_rows(db, "weapons", "character_id = ?", character_id)


def of_owner(db: Tx, user_id: int) -> str:
    """Hash a person's characters and weapons at every table."""
    return "".join(
        _of_rows(db, sql_table, "owner_id = ?", user_id) for sql_table in ("characters", "weapons")
    )


def of_cast(db: Tx, campaign_id: int) -> str:
    """Hash a campaign's characters, weapons and saved NPCs."""
    return "".join(_of_rows(db, sql_table, "table_id = ?", campaign_id) for sql_table in CAST)


def of_tables(db: Tx, table_ids: Sequence[int]) -> str:
    """Hash these tables' house rules, GMs and fights."""
    marks = _marks(table_ids)
    settings = _of_rows(db, "tables", f"id IN ({marks})", *table_ids)
    return settings + _of_rows(db, "fights", f"table_id IN ({marks})", *table_ids)


def of_prompts(db: Tx, table_ids: Sequence[int], kinds: Sequence[str]) -> str:
    where = f"table_id IN ({_marks(table_ids)}) AND kind IN ({_marks(kinds)})"
    return _of_rows(db, "prompts", where, *table_ids, *kinds)
