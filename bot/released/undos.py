"""An undo record listed an action's effects. Now it is a step, with each field that changed."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.rules.characters import Sheet
from bot.rules.fights.fight import Fight
from bot.store import changes, characters, journal, steps
from bot.store.codec import encode, restore
from bot.store.journal import Fields, Touched
from bot.store.sql import Tx, savepoint
from bot.store.steps import Bar, Step
from bot.store.upgrades import _Past


@dataclass
class Effects:
    damage: list[list[int]] = field(default_factory=list)  # [character id, hit points lost]
    toggled_weapons: list[int] = field(default_factory=list)  # broken or repaired
    were_broken: bool = False
    made_weapons: list[int] = field(default_factory=list)
    switched_weapons: list[list[int]] = field(default_factory=list)  # [equipped before or 0, equipped now]
    edited_character: int | None = None
    sheet_before: Sheet | None = None
    revealed_entry: int | None = None
    ask_id: int | None = None  # that it made, or whose seats it answered
    answered_seats: list[int] = field(default_factory=list)
    permanent: bool = False  # nothing to take back
    fleeting: bool = False  # and that matters only while it is the latest action


@dataclass(frozen=True)
class Undo:
    entry_id: int
    effects: Effects
    fight: str | None  # the encoded state before


def push(db: Tx, table_id: int, channel_id: int, undo: Undo) -> None:
    """The effects become a step just as those of a format 1 database do."""
    step = _Past(db, channel_id).step_back(undo.entry_id, json.loads(encode(undo.effects)), None)
    here = db.execute("SELECT id FROM fights WHERE channel_id = ?", (channel_id,)).fetchone()
    if undo.fight and here and (now := journal.read(db, "fights", here[0])):
        fight = Touched(
            "fights", here[0], now | {"state": json.loads(encode(restore(Fight, undo.fight)))}, now
        )
        step = replace(step, changes=[*step.changes, *changes.changes_in([fight])])
    steps.push(db, table_id, step)


def pop(db: Tx, table_id: int, channel_id: int) -> Undo | None:
    step = steps.latest(db, table_id, channel_id)
    if step is None:
        return None
    steps.drop(db, table_id, step)
    effects = Effects(revealed_entry=step.also_id, permanent=bool(step.bar), fleeting=step.bar is Bar.CARDS)
    rows, fight = _tried(db, step), None
    for row in rows:
        now, earlier = row.before, row.after
        if row.sql_table == "fights" and earlier:
            fight = _whole(db, earlier["state"])
        elif row.sql_table == "characters" and earlier and now:
            _note_sheet(effects, row.id, earlier["sheet"], now["sheet"])
        elif row.sql_table == "weapons" and now:
            _note_weapon(effects, earlier, now, rows)
        elif row.sql_table == "prompts" and now and now["kind"] == "ask":
            pairs = zip((earlier or now)["state"]["answers"], now["state"]["answers"], strict=True)
            effects.ask_id, effects.answered_seats = row.id, [i for i, (a, b) in enumerate(pairs) if a != b]
    return Undo(step.entry_id, effects, fight)


def _tried(db: Tx, step: Step) -> list[Touched]:
    """The rows that undoing it would rewrite."""
    with savepoint(db) as roll_back:
        with journal.recording(db) as noted, suppress(changes.Overtaken):
            changes.reverse(db, step.changes)
        rows = noted.touched()
        roll_back()
    return rows


def _whole(db: Tx, fight: Fields) -> str:
    """With its characters' names and sheets, which a fight no longer stores."""
    for one in (*fight["combatants"], *fight["departed"]):
        if character := characters.load(db, one["character_id"]):
            one.update(name=character.name, sheet=character.sheet)
    return encode(fight)


def _note_sheet(effects: Effects, character_id: int, earlier: Fields, now: Fields) -> None:
    if lost := now["wounds"] - earlier["wounds"]:
        effects.damage.append([character_id, lost])
    if earlier | {"wounds": now["wounds"]} != now:
        effects.edited_character, effects.sheet_before = character_id, restore(Sheet, encode(earlier))


def _note_weapon(effects: Effects, earlier: Fields | None, now: Fields, rows: list[Touched]) -> None:
    if earlier is None:
        effects.made_weapons.append(now["id"])
    elif earlier["weapon"]["broken"] != now["weapon"]["broken"]:
        effects.toggled_weapons.append(now["id"])
        effects.were_broken = earlier["weapon"]["broken"]
    if now["equipped"] and not (earlier and earlier["equipped"]):
        held = (row.id for row in rows if row.sql_table == "weapons" and row.after and row.after["equipped"])
        effects.switched_weapons.append([next(held, 0), now["id"]])


def any_left(db: Tx, table_id: int, channel_id: int) -> bool:
    return steps.latest(db, table_id, channel_id) is not None


def clear(db: Tx, table_id: int, channel_id: int | None) -> None:
    while channel_id is not None and (step := steps.latest(db, table_id, channel_id)):
        steps.drop(db, table_id, step)
