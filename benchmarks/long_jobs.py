"""The sweep, a link, forget-me and a deletion, each of a very long history."""

import os
from pathlib import Path

from benchmarks import campaign
from benchmarks.bystander import Bystander, link, own_table, say_yes
from benchmarks.campaign import GM
from benchmarks.report import Row
from benchmarks.rig import PLAYERS, add_tables, running
from bot.settings import Settings
from standin.process import until
from standin.world import Channel, World

_PLAYED, _ENTRIES, _LOST = 2500, 125_000, 1


def _prepare(path: Path, tables: list[Channel]) -> None:
    """Copies of real play at these tables and a lost one, with half of the entries made the GM's."""
    campaign.play(path, tables[0], _PLAYED)
    with campaign.connect(path) as db:
        db.execute("BEGIN")
        db.execute("UPDATE entries SET user_id = iif(id % 2, ?, ?)", (GM.id, PLAYERS[0].id))
        for table_id in (tables[1].id, _LOST):
            db.execute(
                "INSERT INTO tables (id, guild_id, house, gms, gone_at)"
                " SELECT ?, guild_id, house, gms, ? FROM tables WHERE id = ?",
                (table_id, 1 if table_id == _LOST else None, tables[0].id),
            )
        for sql_table, only in ("entries", f"1 ORDER BY id LIMIT {_PLAYED}"), ("shuffles", "NOT live"):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({sql_table})")][2:]
            db.execute(
                f"CREATE TEMP TABLE played AS SELECT {', '.join(columns)} FROM {sql_table} WHERE {only}"
            )
            for table_id in (tables[0].id, tables[1].id, _LOST) * (_ENTRIES // _PLAYED):
                copy = f"INSERT INTO {sql_table} (table_id, {', '.join(columns)}) SELECT ?, * FROM played"
                db.execute(copy, (table_id,))
            db.execute("DROP TABLE played")
        db.execute("COMMIT")
    with path.open("rb") as file:
        os.fsync(file.fileno())  # or the disk would still be busy with it during the timing


async def measure(folder: Path) -> list[Row]:
    first, second, home = add_tables(World(), 10)[:3]
    _prepare(folder / Settings().database_path, [first, second])
    async with running(("benchmarks.hasty_bot", "serve"), folder, 20) as rig:
        rig.tables, discord = rig.tables[10:], rig.discord
        bystander = Bystander(rig)
        await bystander.watch(
            f"sweep of {_ENTRIES:,}", until(lambda: rig.process.logged("deleted table"), 600)
        )
        await own_table(rig, home)
        await bystander.watch(
            f"link of {_ENTRIES:,}", say_yes(rig, GM, link(rig, second, home), "linked this")
        )
        asked = discord.slash(GM, first, "privacy forget-me")
        await bystander.watch(f"forgetting half of {2 * _ENTRIES:,}", say_yes(rig, GM, asked, "been deleted"))
        await own_table(rig, first)
        asked = discord.slash(GM, first, "table delete")
        await bystander.watch(f"deleting {_ENTRIES:,}", say_yes(rig, GM, asked, "deleted this table"))
        return await bystander.rows()
