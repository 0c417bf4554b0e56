"""Fights in progress, and which messages show them."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.rules.fights.fight import Fight
from bot.rules.parsing.tidying import free_name
from bot.store import character_rows, serials, steps, tables
from bot.store.character_rows import Character
from bot.store.codec import decode, encode
from bot.store.journal import Fields
from bot.store.sql import Tx, insert

_IN_CAMPAIGN = "table_id IN (SELECT ? UNION ALL SELECT id FROM tables WHERE campaign_id = ?)"


@dataclass
class StoredFight:
    id: int
    table_id: int
    channel_id: int | None
    gm_id: int | None
    step: int  # what the turn controls carry; it moves on whenever they are used
    revision: int  # moves on with every change, for the tracker
    tracker_id: int | None
    tracker_revision: int
    controls_id: int | None
    controls_step: int
    as_loaded: str
    state: Fight
    characters: dict[int, Character] = field(default_factory=dict, kw_only=True)  # those in it, by id
    nudged_step: int | None = field(default=None, kw_only=True)


def _where(db: Tx, where: str, *values: object) -> list[StoredFight]:
    rows = db.execute(
        "SELECT id, table_id, channel_id, gm_id, step, revision, tracker_id, tracker_revision, controls_id,"
        f" controls_step, state, nudged_step FROM fights WHERE {where}",
        values,
    )
    return [
        _seated(db, StoredFight(*row, state=decode(Fight, row[-1]), nudged_step=nudged))  # type: ignore[misc]
        for *row, nudged in rows.fetchall()
    ]


def _seated(db: Tx, stored: StoredFight) -> StoredFight:
    """Fill in the names and sheets of a fight's characters, of which it stores only the ids."""
    fight = stored.state
    playing = [combatant for combatant in (*fight.combatants, *fight.departed) if combatant.character_id]
    found = (
        character_rows.with_ids(db, [combatant.character_id or 0 for combatant in playing]) if playing else []
    )
    stored.characters = {character.id: character for character in found}
    # Only names that everyone can see count as taken, or a rename could feel out a hidden NPC's.
    taken = [combatant.name for combatant in fight.visible if not combatant.character_id]
    for combatant in playing:
        if character := stored.characters.get(combatant.character_id or 0):
            combatant.name, combatant.sheet = free_name(character.name, taken), character.sheet
            combatant.player_user_id = character.borrower_user_id
        else:
            (fight.departed if combatant in fight.departed else fight.combatants).remove(combatant)
    return stored


def in_channel(db: Tx, channel_id: int) -> StoredFight | None:
    return next(iter(_where(db, "channel_id = ?", channel_id)), None)


def load(db: Tx, fight_id: int) -> StoredFight | None:
    return next(iter(_where(db, "id = ?", fight_id)), None)


def at_table(db: Tx, table_id: int) -> list[StoredFight]:
    return _where(db, "table_id = ? ORDER BY id", table_id)


def behind(db: Tx) -> list[int]:
    """List the fights whose messages do not show their latest state."""
    sql = "SELECT id FROM fights WHERE tracker_revision < revision OR controls_step < step"
    return [fight_id for (fight_id,) in db.execute(sql)]


def owed_a_nudge(db: Tx) -> list[StoredFight]:
    return _where(db, "json_extract(state, '$.nudge_minutes') AND nudged_step IS NOT step")


def note_nudge(db: Tx, fight_id: int) -> None:
    db.execute("UPDATE fights SET nudged_step = step WHERE id = ?", (fight_id,))


def add(db: Tx, table_id: int, gm_id: int, fight: Fight) -> int:
    sql = "INSERT INTO fights (id, table_id, gm_id, state) VALUES (?, ?, ?, ?)"
    return insert(db, sql, (serials.next_id(db, "fights"), table_id, gm_id, encode(fight)))


def save(db: Tx, fight: StoredFight, state: str) -> None:
    db.execute("UPDATE fights SET state = ? WHERE id = ?", (state, fight.id))


def ids_in_campaign(db: Tx, campaign_id: int, user_id: int | None = None) -> list[int]:
    """List a campaign's fights, or with a user, only those that they may be in."""
    sql = f"SELECT id FROM fights WHERE {_IN_CAMPAIGN} AND instr(state, ?)"
    return [fight_id for (fight_id,) in db.execute(sql, (campaign_id, campaign_id, str(user_id or "")))]


def ids_with_characters(db: Tx, table_id: int, character_ids: Collection[int]) -> list[int]:
    """List the table's fights that any of these characters are in."""
    if not character_ids:
        return []
    sql = (
        "SELECT DISTINCT fights.id FROM fights, json_each(state, '$.combatants') WHERE table_id = ?"
        " AND json_extract(value, '$.character_id') IN (SELECT value FROM json_each(?))"
    )
    return [fight_id for (fight_id,) in db.execute(sql, (table_id, encode(list(character_ids))))]


def miss_a_character(db: Tx, campaign_id: int) -> bool:
    sql = (
        f"SELECT 1 FROM fights, json_each(state, '$.combatants') WHERE {_IN_CAMPAIGN} AND"
        " json_extract(value, '$.character_id') IS NOT NULL AND"
        " NOT EXISTS (SELECT 1 FROM characters WHERE id = json_extract(value, '$.character_id'))"
    )
    return bool(db.execute(sql, (campaign_id, campaign_id)).fetchone())


def revise(db: Tx, fight_id: int, *, new_step: bool = False) -> int:
    """Mark a fight's messages as behind, and return its step. A new step makes its old controls stale."""
    (step,) = db.execute("SELECT step FROM fights WHERE id = ?", (fight_id,)).fetchone()
    step = serials.after(step) if new_step else step
    db.execute("UPDATE fights SET revision = revision + 1, step = ? WHERE id = ?", (step, fight_id))
    return int(step)


def from_fields(row: Fields) -> StoredFight:
    """Rebuild a fight from a row as it once was, without its characters."""
    state = encode(row["state"])
    fields: Fields = row | {"state": decode(Fight, state), "as_loaded": state}
    return StoredFight(**fields)


def forget_messages(db: Tx, fight_id: int) -> None:
    db.execute("UPDATE fights SET tracker_id = NULL, controls_id = NULL WHERE id = ?", (fight_id,))


def move(db: Tx, fight: StoredFight, channel_id: int | None) -> None:
    """Move a fight to another channel, or to none, along with its steps for /undo."""
    db.execute("UPDATE fights SET channel_id = ? WHERE id = ?", (channel_id, fight.id))
    forget_messages(db, fight.id)
    revise(db, fight.id, new_step=fight.state.round > 0)
    if channel_id and (table := tables.load(db, fight.table_id)):
        steps.move(db, table.campaign_id or table.id, fight.channel_id, channel_id)


def note_tracker(db: Tx, fight: StoredFight, message_id: int) -> None:
    db.execute(
        "UPDATE fights SET tracker_id = ?, tracker_revision = ? WHERE id = ? AND channel_id = ?",
        (message_id, fight.revision, fight.id, fight.channel_id),
    )


def note_controls(db: Tx, fight_id: int, step: int, message_id: int | None) -> int | None:
    """Record a message with controls, and return the one whose controls are now out of date."""
    row = db.execute("SELECT controls_id, controls_step FROM fights WHERE id = ?", (fight_id,)).fetchone()
    if row is None or step < row[1]:
        return message_id
    db.execute(
        "UPDATE fights SET controls_id = ?, controls_step = ? WHERE id = ?", (message_id, step, fight_id)
    )
    return None if row[0] == message_id else row[0]


def delete(db: Tx, fight_id: int) -> None:
    db.execute("DELETE FROM fights WHERE id = ?", (fight_id,))
