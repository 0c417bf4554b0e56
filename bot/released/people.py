"""One person's rows, across every table."""

from bot.game.campaign.privacy import Forgetting
from bot.store.slices import at_once
from bot.store.sql import Tx


def tables_run_by(db: Tx, user_id: int) -> list[int]:
    sql = "SELECT tables.id FROM tables, json_each(gms, '$.users') WHERE value = ?"
    return [table_id for (table_id,) in db.execute(sql, (user_id,))]


def erase(db: Tx, user_id: int) -> None:
    at_once(Forgetting(user_id, ()).work(db))
