"""What every module of the store needs of a connection."""

import sqlite3

Tx = sqlite3.Connection


def insert(db: Tx, sql: str, values: tuple[object, ...]) -> int:
    row_id = db.execute(sql, values).lastrowid
    assert row_id is not None
    return row_id
