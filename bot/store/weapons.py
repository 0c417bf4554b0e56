"""Weapons that players own. Each row is one copy, with its own state."""

from dataclasses import dataclass
from functools import cached_property

from bot.rules.weapons import Weapon
from bot.store.codec import encode, restore
from bot.store.sql import Tx, insert


@dataclass(frozen=True)
class Holder:
    """A character, or a player who has none."""

    owner_id: int
    owner_name: str
    character_id: int | None
    name: str


@dataclass(frozen=True)
class OwnedWeapon:
    id: int
    holder: Holder
    name: str
    equipped: bool
    stored: str

    @cached_property
    def weapon(self) -> Weapon:
        # Read on demand: finding one weapon among a thousand needs only their names.
        return restore(Weapon, self.stored)


def _where(db: Tx, where: str, *values: object) -> list[OwnedWeapon]:
    rows = db.execute(
        "SELECT w.id, w.owner_id, w.owner_name, w.character_id, coalesce(c.name, w.owner_name), w.name,"
        " w.equipped, w.weapon FROM weapons w LEFT JOIN characters c ON c.id = w.character_id"
        f" WHERE {where} ORDER BY w.id",
        values,
    )
    return [OwnedWeapon(row[0], Holder(*row[1:5]), row[5], bool(row[6]), row[7]) for row in rows]


def at_table(db: Tx, table_id: int) -> list[OwnedWeapon]:
    return _where(db, "w.table_id = ?", table_id)


def within_reach(db: Tx, table_id: int, holder: Holder) -> list[OwnedWeapon]:
    """A character's weapons, then those its player holds with no character."""
    where = "w.table_id = ? AND w.owner_id = ? AND (w.character_id IS NULL OR w.character_id = ?)"
    owned = _where(db, where, table_id, holder.owner_id, holder.character_id)
    return sorted(owned, key=lambda one: one.holder.character_id is None)


def load(db: Tx, weapon_id: int | None) -> OwnedWeapon | None:
    return next(iter(_where(db, "w.id = ?", weapon_id)), None)


def count(db: Tx, table_id: int, owner_id: int | None = None) -> int:
    sql = "SELECT count(*) FROM weapons WHERE table_id = ? AND owner_id = coalesce(?, owner_id)"
    return int(db.execute(sql, (table_id, owner_id)).fetchone()[0])


def add(db: Tx, table_id: int, holder: Holder, weapon: Weapon) -> int:
    return insert(
        db,
        "INSERT INTO weapons (table_id, owner_id, owner_name, character_id, name, equipped, weapon)"
        " VALUES (?, ?, ?, ?, ?, 0, ?)",
        (table_id, holder.owner_id, holder.owner_name, holder.character_id, weapon.name, encode(weapon)),
    )


def save(db: Tx, weapon_id: int, weapon: Weapon) -> None:
    db.execute(
        "UPDATE weapons SET name = ?, weapon = ? WHERE id = ?", (weapon.name, encode(weapon), weapon_id)
    )


def hand_over(db: Tx, weapon_id: int, holder: Holder) -> None:
    db.execute(
        "UPDATE weapons SET owner_id = ?, owner_name = ?, character_id = ?, equipped = 0 WHERE id = ?",
        (holder.owner_id, holder.owner_name, holder.character_id, weapon_id),
    )


def equip(db: Tx, table_id: int, holder: Holder, weapon_id: int) -> None:
    """It takes the place of any within their reach."""
    db.execute(
        "UPDATE weapons SET equipped = 0 WHERE table_id = ? AND owner_id = ? AND equipped"
        " AND (character_id IS ? OR character_id IS NULL)",
        (table_id, holder.owner_id, holder.character_id),
    )
    db.execute("UPDATE weapons SET equipped = 1 WHERE id = ?", (weapon_id,))


def unequip(db: Tx, weapon_id: int) -> None:
    db.execute("UPDATE weapons SET equipped = 0 WHERE id = ?", (weapon_id,))


def delete(db: Tx, weapon_id: int) -> None:
    db.execute("DELETE FROM weapons WHERE id = ?", (weapon_id,))
