"""One person's rows, across every table."""

from bot.store.database import Tx


def tables_run_by(db: Tx, user_id: int) -> list[int]:
    return [
        table_id for (table_id,) in db.execute("SELECT id FROM tables WHERE instr(gms, ?)", (str(user_id),))
    ]


def erase(db: Tx, user_id: int) -> None:
    mine = (user_id,)
    db.execute(
        "DELETE FROM tables WHERE guild_id IS NULL AND id IN"
        " (SELECT table_id FROM entries WHERE user_id = ?"
        " UNION SELECT table_id FROM prompts WHERE owner_id = ?)",
        mine * 2,
    )
    # Undoing past this point would bring the person back with an earlier state of a fight.
    db.execute(
        "DELETE FROM undos WHERE table_id IN (SELECT table_id FROM entries WHERE user_id = ?"
        " UNION SELECT table_id FROM undos WHERE instr(fight, ?))",
        (user_id, str(user_id)),
    )
    db.execute("DELETE FROM entries WHERE user_id = ?", mine)
    for name in ("weapons", "characters", "prompts"):
        db.execute(f"DELETE FROM {name} WHERE owner_id = ?", mine)
