"""A table's own row: its house rules, its GMs, and whether its channel is still there."""

from dataclasses import dataclass
from functools import lru_cache

from bot.rules.house import AS_WRITTEN, HouseRules
from bot.store.codec import decode, encode
from bot.store.database import Tx


@dataclass(frozen=True)
class Gms:
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)


@dataclass(frozen=True)
class Table:
    id: int
    guild_id: int | None
    parent_id: int | None
    house: HouseRules = AS_WRITTEN
    gms: Gms = Gms()
    gone_at: int | None = None


@dataclass(frozen=True)
class Whereabouts:
    table_id: int
    guild_id: int
    gone_at: int | None


@lru_cache(maxsize=128)
def _settings(house: str, gms: str) -> tuple[HouseRules, Gms]:
    return decode(HouseRules, house), decode(Gms, gms)


def load(db: Tx, table_id: int) -> Table | None:
    row = db.execute(
        "SELECT guild_id, parent_id, house, gms, gone_at FROM tables WHERE id = ?", (table_id,)
    ).fetchone()
    return row and Table(table_id, row[0], row[1], *_settings(row[2], row[3]), row[4])


def save(db: Tx, table: Table) -> None:
    db.execute(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
        " SET house = excluded.house, gms = excluded.gms, gone_at = excluded.gone_at",
        (table.id, table.guild_id, table.parent_id, encode(table.house), encode(table.gms), table.gone_at),
    )


def delete(db: Tx, table_id: int) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def in_servers(db: Tx, after: int, limit: int) -> list[Whereabouts]:
    rows = db.execute(
        "SELECT id, guild_id, gone_at FROM tables WHERE id > ? AND guild_id IS NOT NULL ORDER BY id LIMIT ?",
        (after, limit),
    )
    return [Whereabouts(*row) for row in rows]


def mark_gone(db: Tx, guild_id: int, channel_id: int | None, at: int) -> None:
    """Start the grace period of a whole server's tables, or of one channel and its threads."""
    db.execute(
        "UPDATE tables SET gone_at = :at WHERE guild_id = :guild AND gone_at IS NULL"
        " AND (:channel IS NULL OR :channel IN (id, parent_id))",
        {"at": at, "guild": guild_id, "channel": channel_id},
    )


def mark_present(db: Tx, table_id: int) -> None:
    db.execute("UPDATE tables SET gone_at = NULL WHERE id = ?", (table_id,))
