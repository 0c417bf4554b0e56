"""NPCs that a GM has saved to use again."""

from dataclasses import dataclass
from functools import cached_property

from bot.rules.creatures import Creature
from bot.store.codec import decode, encode
from bot.store.sql import Tx


@dataclass(frozen=True)
class SavedNpc:
    id: int
    maker_user_id: int | None
    name: str
    stored: str

    @cached_property
    def creature(self) -> Creature:
        # Read on demand: finding one among hundreds needs only their names.
        return decode(Creature, self.stored)


def in_campaign(db: Tx, campaign_id: int) -> list[SavedNpc]:
    sql = "SELECT id, maker_user_id, name, npc FROM npcs WHERE table_id = ? ORDER BY name"
    return [SavedNpc(*row) for row in db.execute(sql, (campaign_id,))]


def save(db: Tx, campaign_id: int, npc: Creature, maker_user_id: int | None) -> None:
    db.execute(
        "INSERT INTO npcs (table_id, maker_user_id, name, npc) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (table_id, name) DO UPDATE"
        " SET npc = excluded.npc, maker_user_id = excluded.maker_user_id",
        (campaign_id, maker_user_id, npc.name, encode(npc)),
    )


def delete(db: Tx, campaign_id: int, name: str) -> None:
    db.execute("DELETE FROM npcs WHERE table_id = ? AND name = ?", (campaign_id, name))


def rewrite(db: Tx, npc_id: int, npc: Creature, maker_user_id: int | None) -> None:
    """Put another NPC in the place of a saved one, under any name."""
    sql = "UPDATE npcs SET maker_user_id = ?, name = ?, npc = ? WHERE id = ?"
    db.execute(sql, (maker_user_id, npc.name, encode(npc), npc_id))
