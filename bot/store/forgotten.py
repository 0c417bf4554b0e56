"""The list of who has been forgotten, which lets a restore forget them again. It holds only hashed ids."""

import hashlib
from collections.abc import Mapping

from bot.store import identity
from bot.store.sql import Tx


def hash_of(user_id: int) -> str:
    return hashlib.sha256(f"highcard:{user_id}".encode()).hexdigest()


def load(db: Tx) -> dict[str, int]:
    """When each hashed id was last forgotten. Empty for a file from before format 3."""
    if not identity.has_table(db, "forgotten"):
        return {}
    return dict(db.execute("SELECT user_hash, at FROM forgotten"))


def add(db: Tx, times: Mapping[str, int]) -> None:
    db.executemany(
        "INSERT INTO forgotten VALUES (?, ?) ON CONFLICT (user_hash) DO UPDATE SET at = max(at, excluded.at)",
        times.items(),
    )


def drop_before(db: Tx, at: int) -> None:
    db.execute("DELETE FROM forgotten WHERE at < ?", (at,))
