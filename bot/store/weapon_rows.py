"""Weapons that players own. Each row is one copy, with its own state."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot.rules.creatures import Creature
from bot.rules.weapons import Weapon
from bot.store.character_rows import Character
from bot.store.codec import decode, encode
from bot.store.sql import Tx, insert


@dataclass(frozen=True)
class Holder:
    """A character, or a player who has none."""

    owner_id: int
    owner_name: str
    character_id: int | None
    name: str

    @classmethod
    def of_character(cls, character: Character) -> "Holder":
        return cls(character.owner_id, character.owner_name, character.id, character.name)

    @classmethod
    def of_player(cls, user_id: int, name: str) -> "Holder":
        return cls(user_id, name, character_id=None, name=name)


@dataclass(frozen=True)
class WeaponTag:
    """Enough to find a weapon by. Its figures can be hundreds of times as long."""

    id: int
    holder: Holder
    name: str


@dataclass(frozen=True)
class OwnedWeapon(WeaponTag):
    equipped: bool
    stored: str

    @cached_property
    def weapon(self) -> Weapon:
        # Read on demand: finding one weapon among a thousand needs only their names.
        return replace(decode(Weapon, self.stored), id=self.id)


def _rows(db: Tx, more: str, where: str, *values: object) -> list[Any]:
    rows = db.execute(
        "SELECT w.id, w.owner_id, w.owner_name, w.character_id, coalesce(c.name, w.owner_name), w.name"
        f"{more} FROM weapons w LEFT JOIN characters c ON c.id = w.character_id WHERE {where}",
        values,
    )
    # Sorting in SQL would copy every weapon's figures once more.
    return sorted(rows, key=lambda row: row[0])


def _where(db: Tx, where: str, *values: object) -> list[OwnedWeapon]:
    rows = _rows(db, ", w.equipped, w.weapon", where, *values)
    return [OwnedWeapon(row[0], Holder(*row[1:5]), row[5], bool(row[6]), row[7]) for row in rows]


def tags(db: Tx, campaign_id: int) -> list[WeaponTag]:
    return [
        WeaponTag(row[0], Holder(*row[1:5]), row[5]) for row in _rows(db, "", "w.table_id = ?", campaign_id)
    ]


def in_campaign(db: Tx, campaign_id: int) -> list[OwnedWeapon]:
    return _where(db, "w.table_id = ?", campaign_id)


def within_reach(db: Tx, campaign_id: int, holder: Holder) -> list[OwnedWeapon]:
    """Return a character's weapons, then those that its player holds with no character."""
    where = "w.table_id = ? AND w.owner_id = ? AND (w.character_id IS NULL OR w.character_id = ?)"
    owned = _where(db, where, campaign_id, holder.owner_id, holder.character_id)
    return sorted(owned, key=lambda copy: copy.holder.character_id is None)


def load(db: Tx, weapon_id: int | None) -> OwnedWeapon | None:
    return next(iter(_where(db, "w.id = ?", weapon_id)), None)


def count(db: Tx, campaign_id: int, owner_id: int | None = None) -> int:
    sql = "SELECT count(*) FROM weapons WHERE table_id = ? AND owner_id = coalesce(?, owner_id)"
    return int(db.execute(sql, (campaign_id, owner_id)).fetchone()[0])


def add(db: Tx, campaign_id: int, holder: Holder, weapon: Weapon) -> int:
    return insert(
        db,
        "INSERT INTO weapons (table_id, owner_id, owner_name, character_id, name, equipped, weapon)"
        " VALUES (?, ?, ?, ?, ?, 0, ?)",
        (campaign_id, holder.owner_id, holder.owner_name, holder.character_id, weapon.name, encode(weapon)),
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


def equip(db: Tx, campaign_id: int, holder: Holder, weapon_id: int) -> None:
    """Put a weapon in its holder's hand, in place of any other."""
    db.execute(
        "UPDATE weapons SET equipped = 0 WHERE table_id = ? AND owner_id = ? AND equipped"
        " AND (character_id IS ? OR character_id IS NULL)",
        (campaign_id, holder.owner_id, holder.character_id),
    )
    db.execute("UPDATE weapons SET equipped = 1 WHERE id = ?", (weapon_id,))


def delete(db: Tx, weapon_id: int) -> None:
    db.execute("DELETE FROM weapons WHERE id = ?", (weapon_id,))


def arm(db: Tx, campaign_id: int, holder: Holder, creature: Creature) -> None:
    """Give a player's creature the weapons that are stored for it."""
    owned = within_reach(db, campaign_id, holder)
    equipped = next((copy for copy in owned if copy.equipped), None)
    creature.weapon = equipped.weapon if equipped else None
    creature.spares = tuple(copy.weapon for copy in owned if copy is not equipped)


def save_changes(db: Tx, campaign_id: int, holder: Holder, before: Creature, after: Creature) -> None:
    """Store what has changed among the weapons of a player's creature."""
    had = {weapon.id: weapon for weapon in before.weapons}
    for weapon in after.weapons:
        weapon_id = weapon.id or add(db, campaign_id, holder, weapon)
        is_taken_up = weapon is after.weapon and weapon_id != before.in_hand.id
        if weapon.id and (weapon.id not in had or is_taken_up):
            hand_over(db, weapon_id, holder)
        if weapon.id and had.get(weapon.id) != weapon:
            save(db, weapon_id, weapon)
        if is_taken_up:
            equip(db, campaign_id, holder, weapon_id)
