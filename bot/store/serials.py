"""The ids and steps that buttons carry.

They keep pace with the clock and do not just count. A restored backup rewinds a counter, and a button
made since would then fit some other row or step: an old Confirm would answer a new question.
"""

import time

from bot.store.sql import Tx


def after(last: int) -> int:
    return max(last + 1, time.time_ns() // 1_000_000)


def next_id(db: Tx, sql_table: str) -> int:
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (sql_table,)).fetchone()
    return after(row[0] if row else 0)


def last_ids(db: Tx) -> dict[str, int]:
    return dict(db.execute("SELECT name, seq FROM sqlite_sequence ORDER BY name"))
