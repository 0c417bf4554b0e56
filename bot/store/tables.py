"""A table's own row: its house rules, its GMs, and whether its channel is still there."""

from dataclasses import KW_ONLY, dataclass

from bot.rules.house import AS_WRITTEN, HouseRules
from bot.store.codec import decode, encode
from bot.store.connection import Unsaved
from bot.store.sql import Tx


@dataclass(frozen=True)
class Seat:
    """A GM's name when they were seated. Discord shows a mention as a bare id to whoever has not met them."""

    name: str
    user_id: int | None


@dataclass(frozen=True)
class Seizure:
    """Someone who does not manage the channel took the empty seat."""

    at: int
    last_ids: dict[str, int]  # of each SQL table, so that what came before can be told apart


@dataclass(frozen=True)
class Gms:
    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    _: KW_ONLY
    seats: tuple[Seat, ...] = ()
    seizure: Seizure | None = None

    def __bool__(self) -> bool:
        return bool(self.users or self.roles)


@dataclass(frozen=True)
class Table:
    """The house rules and GMs that count are those of the campaign's home table."""

    id: int
    guild_id: int | None
    parent_id: int | None
    house: HouseRules = AS_WRITTEN
    gms: Gms = Gms()
    gone_at: int | None = None
    _: KW_ONLY
    campaign_id: int | None = None  # none for a campaign's home
    dm_user_id: int | None = None


@dataclass(frozen=True)
class Whereabouts:
    table_id: int
    guild_id: int
    gone_at: int | None


class Busy(Unsaved):
    """A job is changing the table."""


def load(db: Tx, table_id: int) -> Table | None:
    """Return a table, or raise Busy if a job is changing it. Every action begins here."""
    sql = (
        "SELECT guild_id, parent_id, house, gms, gone_at, campaign_id, dm_user_id, job_id"
        " FROM tables LEFT JOIN busy_tables ON table_id = id WHERE id = ?"
    )
    if (row := db.execute(sql, (table_id,)).fetchone()) is None:
        return None
    if row[7]:
        raise Busy("This table is busy with an import, a link or a deletion. Try again in a moment.")
    house, gms = decode(HouseRules, row[2]), decode(Gms, row[3])
    return Table(table_id, row[0], row[1], house, gms, row[4], campaign_id=row[5], dm_user_id=row[6])


def save(db: Tx, table: Table) -> None:
    db.execute(
        "INSERT INTO tables (id, guild_id, parent_id, house, gms, gone_at, campaign_id, dm_user_id)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET house = excluded.house,"
        " gms = excluded.gms, gone_at = excluded.gone_at, campaign_id = excluded.campaign_id",
        (
            table.id,
            table.guild_id,
            table.parent_id,
            encode(table.house),
            encode(table.gms),
            table.gone_at,
            table.campaign_id,
            table.dm_user_id,
        ),
    )


def delete(db: Tx, table_id: int) -> None:
    """Delete a table, and if it is a campaign's home, the tables that are linked to it."""
    db.execute("DELETE FROM tables WHERE campaign_id = :id OR id = :id", {"id": table_id})


def in_servers(db: Tx, after: int, limit: int) -> list[Whereabouts]:
    rows = db.execute(
        "SELECT id, guild_id, gone_at FROM tables WHERE id > ? AND guild_id IS NOT NULL ORDER BY id LIMIT ?",
        (after, limit),
    )
    return [Whereabouts(*row) for row in rows]


def servers(db: Tx) -> list[tuple[int, int | None]]:
    """Each table's id and its server's, which is None for a direct message."""
    return db.execute("SELECT id, guild_id FROM tables ORDER BY id").fetchall()


def mark_gone(db: Tx, guild_id: int, channel_id: int | None, at: int) -> list[int]:
    """Start the grace period of a whole server's tables, or of one channel and its threads. Returns them."""
    lost = "guild_id = :guild AND gone_at IS NULL AND (:channel IS NULL OR :channel IN (id, parent_id))"
    values = {"at": at, "guild": guild_id, "channel": channel_id}
    table_ids = [table_id for (table_id,) in db.execute(f"SELECT id FROM tables WHERE {lost}", values)]
    db.execute(f"UPDATE tables SET gone_at = :at WHERE {lost}", values)
    return table_ids


def mark_present(db: Tx, table_id: int) -> None:
    db.execute("UPDATE tables SET gone_at = NULL WHERE id = ?", (table_id,))


def count_run_only_by(db: Tx, user_id: int) -> int:
    sql = (
        "SELECT count(*) FROM tables WHERE guild_id IS NOT NULL AND campaign_id IS NULL"
        " AND instr(gms, :user)"
        " AND json_extract(gms, '$.users') = json_array(:user) AND json_extract(gms, '$.roles') = '[]'"
    )
    return int(db.execute(sql, {"user": user_id}).fetchone()[0])
