"""What every module of the store needs of a connection."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Tx = sqlite3.Connection
# 256 KiB for each connection. The operating system caches the file already.
SMALL_CACHE = "PRAGMA cache_size = -256"


def insert(db: Tx, sql: str, values: tuple[object, ...]) -> int:
    row_id = db.execute(sql, values).lastrowid
    assert row_id is not None
    return row_id


@contextmanager
def savepoint(db: Tx) -> Iterator[Callable[[], object]]:
    """Gives a function that takes back whatever has been written within it."""
    db.execute("SAVEPOINT trial")
    yield lambda: db.execute("ROLLBACK TO trial")
    db.execute("RELEASE trial")
