"""Characters."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass

from bot.rules.characters import Sheet
from bot.store.codec import decode, encode
from bot.store.sql import Tx, insert


@dataclass(frozen=True)
class Character:
    id: int
    owner_id: int
    owner_name: str
    name: str
    active: bool
    sheet: Sheet
    _: KW_ONLY
    borrower_user_id: int | None = None

    @property
    def is_in_play(self) -> bool:
        """Whether someone plays it now, as no one does a spare character."""
        return self.active or self.borrower_user_id is not None


@dataclass(frozen=True)
class CharacterTag:
    """Enough to find a character by name, without reading its sheet."""

    id: int
    owner_id: int
    owner_name: str
    name: str
    borrower_user_id: int | None = None

    def is_played_by(self, user_id: int) -> bool:
        return user_id in (self.owner_id, self.borrower_user_id)


def _where(db: Tx, where: str, *values: object) -> list[Character]:
    rows = db.execute(
        f"SELECT id, owner_id, owner_name, name, active, sheet, borrower_user_id"
        f" FROM characters WHERE {where}",
        values,
    )
    return [
        Character(
            row[0], row[1], row[2], row[3], bool(row[4]), decode(Sheet, row[5]), borrower_user_id=row[6]
        )
        for row in rows
    ]


def in_campaign(db: Tx, campaign_id: int) -> list[Character]:
    return _where(db, "table_id = ? ORDER BY id", campaign_id)


def with_ids(db: Tx, ids: Collection[int]) -> list[Character]:
    return _where(db, f"id IN ({', '.join('?' * len(ids))})", *ids)


def load(db: Tx, character_id: int | None) -> Character | None:
    return next(iter(_where(db, "id = ?", character_id)), None)


def active(db: Tx, campaign_id: int, owner_id: int) -> Character | None:
    """Return the character that someone plays: a borrowed one that they chose, their own, or any loan."""
    where = (
        "table_id = ? AND (owner_id = ? AND active OR borrower_user_id = ?)"
        " ORDER BY chosen_by_user_id IS ? DESC, owner_id = ? DESC, id LIMIT 1"
    )
    return next(iter(_where(db, where, campaign_id, owner_id, owner_id, owner_id, owner_id)), None)


def tags(db: Tx, campaign_id: int) -> list[CharacterTag]:
    sql = "SELECT id, owner_id, owner_name, name, borrower_user_id FROM characters WHERE table_id = ?"
    return [CharacterTag(*row) for row in db.execute(f"{sql} ORDER BY id", (campaign_id,))]


def add(db: Tx, campaign_id: int, owner_id: int, owner_name: str, name: str, sheet: Sheet) -> int:
    return insert(
        db,
        "INSERT INTO characters (table_id, owner_id, owner_name, name, active, sheet)"
        " VALUES (?, ?, ?, ?, 0, ?)",
        (campaign_id, owner_id, owner_name, name, encode(sheet)),
    )


def save(db: Tx, character: Character) -> None:
    borrower = character.borrower_user_id
    db.execute(
        "UPDATE characters SET name = ?, sheet = ?, borrower_user_id = ?,"
        " chosen_by_user_id = CASE chosen_by_user_id WHEN ? THEN chosen_by_user_id END WHERE id = ?",
        (character.name, encode(character.sheet), borrower, borrower, character.id),
    )


def choose_borrowed(db: Tx, campaign_id: int, user_id: int, character_id: int | None) -> None:
    """Have someone play a character that they borrowed, or with None, their own again."""
    db.execute(
        "UPDATE characters SET chosen_by_user_id = CASE id WHEN ? THEN borrower_user_id END"
        " WHERE table_id = ? AND borrower_user_id = ?",
        (character_id, campaign_id, user_id),
    )


def chosen_by_borrowers(db: Tx, campaign_id: int) -> set[int]:
    """Return the ids of the characters that their borrowers play in place of their own."""
    sql = "SELECT id FROM characters WHERE table_id = ? AND chosen_by_user_id = borrower_user_id"
    return {character_id for (character_id,) in db.execute(sql, (campaign_id,))}


def restore_loan(db: Tx, character_id: int, borrower_user_id: int, *, chosen: bool) -> None:
    sql = "UPDATE characters SET borrower_user_id = ?, chosen_by_user_id = ? WHERE id = ?"
    db.execute(sql, (borrower_user_id, borrower_user_id if chosen else None, character_id))


def activate(db: Tx, campaign_id: int, owner_id: int, character_id: int) -> None:
    """Make this the one of its owner's characters that they play."""
    db.execute(
        "UPDATE characters SET active = 0 WHERE table_id = ? AND owner_id = ? AND active",
        (campaign_id, owner_id),
    )
    db.execute("UPDATE characters SET active = 1 WHERE id = ?", (character_id,))


def delete(db: Tx, character_id: int) -> None:
    db.execute("DELETE FROM characters WHERE id = ?", (character_id,))
