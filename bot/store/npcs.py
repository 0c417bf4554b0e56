"""NPCs that a GM has saved to use again."""

from dataclasses import dataclass

from bot.rules.characters import BASE_AC, BASE_HP
from bot.rules.weapons import FISTS, Weapon
from bot.store.codec import decode, encode
from bot.store.database import Tx


@dataclass(frozen=True)
class Npc:
    name: str
    initiative: int = 0
    ac: int = BASE_AC
    hp: int = BASE_HP
    attack: int = 0
    saves: int = 0
    weapon: Weapon = FISTS


def at_table(db: Tx, table_id: int) -> list[Npc]:
    rows = db.execute("SELECT npc FROM npcs WHERE table_id = ? ORDER BY name", (table_id,))
    return [decode(Npc, text) for (text,) in rows]


def save(db: Tx, table_id: int, npc: Npc) -> None:
    db.execute("INSERT OR REPLACE INTO npcs VALUES (?, ?, ?)", (table_id, npc.name, encode(npc)))


def delete(db: Tx, table_id: int, name: str) -> None:
    db.execute("DELETE FROM npcs WHERE table_id = ? AND name = ?", (table_id, name))
