"""A sweep, a backup, a link, forget-me and a deletion, each of a very long history."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks import campaign
from benchmarks.bystander import Watched, say_yes, watch
from benchmarks.hasty_bot import BACKUP_CUE
from benchmarks.rig import GM, PATIENCE, PLAYERS, add_tables, running
from bot.settings import Settings
from standin.process import until
from standin.world import Channel, World

_ENTRIES = 100_000
_LOST_TABLE_ID = 1


def _copy_rows(db: sqlite3.Connection, sql_table: str, where: str, table_ids: list[int]) -> None:
    """Give each of these tables enough copies of the played rows to make a history of _ENTRIES."""
    names = [row[1] for row in db.execute(f"PRAGMA table_info({sql_table})")]
    columns = ", ".join(name for name in names if name not in ("id", "table_id", "interaction_id"))
    db.execute(f"CREATE TEMP TABLE played AS SELECT {columns} FROM {sql_table} WHERE {where}")
    for table_id in table_ids * (_ENTRIES // campaign.ENTRIES):
        db.execute(f"INSERT INTO {sql_table} (table_id, {columns}) SELECT ?, * FROM played", (table_id,))
    db.execute("DROP TABLE played")


def _lengthen(path: Path, played: Channel, second: Channel) -> None:
    """Repeat the play at one table, there and at a second and a long-lost one. Half becomes the GM's."""
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -100000")
        db.execute("UPDATE entries SET user_id = iif(id % 2, ?, ?)", (GM.id, PLAYERS[0].id))
        for table_id, gone_at in ((second.id, None), (_LOST_TABLE_ID, 1)):
            db.execute(
                "INSERT INTO tables (id, guild_id, house, gms, gone_at)"
                " SELECT ?, guild_id, house, gms, ? FROM tables WHERE id = ?",
                (table_id, gone_at, played.id),
            )
        table_ids = [played.id, second.id, _LOST_TABLE_ID]
        _copy_rows(db, "entries", f"1 ORDER BY id LIMIT {campaign.ENTRIES}", table_ids)
        _copy_rows(db, "shuffles", "NOT live", table_ids)
    with path.open("rb") as file:
        os.fsync(file.fileno())  # or the disk would still be busy with it during the timing


async def watch_all(folder: Path) -> list[Watched]:
    """`folder` holds the database that `campaign.play` left."""
    first, second, home = add_tables(World(), 10)[:3]
    _lengthen(folder / Settings().database_path, first, second)
    shutil.rmtree(folder / "backups")
    async with running(("benchmarks.hasty_bot", "serve"), folder, 20) as rig:
        rig.tables = rig.tables[10:]  # the bystander's are in the second server
        slash = rig.discord.slash
        swept = until(lambda: rig.process.logged("deleted table"), PATIENCE)
        cases = [await watch(rig, f"a sweep of {_ENTRIES:,} entries", swept)]

        (folder / BACKUP_CUE).touch()
        backed_up = until(lambda: rig.process.logged("backed up"), PATIENCE)
        cases.append(await watch(rig, f"a backup of {2 * _ENTRIES:,}", backed_up))

        await slash(GM, home, "table gm").answered()
        linked = say_yes(rig, GM, slash(GM, second, "table link", to=home), "linked this")
        cases.append(await watch(rig, f"a link of {_ENTRIES:,}", linked))

        forgotten = say_yes(rig, GM, slash(GM, first, "privacy forget-me"), "been deleted")
        cases.append(await watch(rig, f"forgetting half of {2 * _ENTRIES:,}", forgotten))

        await slash(GM, first, "table gm").answered()
        deleted = say_yes(rig, GM, slash(GM, first, "table delete"), "deleted this table")
        cases.append(await watch(rig, f"deleting {_ENTRIES:,}", deleted))
    return cases
