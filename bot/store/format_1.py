"""From format 1 to format 2: the part of the migration that SQL can't say."""

import copy
import json
from collections.abc import Callable
from itertools import groupby
from typing import Any

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.fights.fight import Fight
from bot.rules.house import HouseRules
from bot.rules.weapons import Weapon
from bot.store import journal, steps
from bot.store.changes import changes_in
from bot.store.codec import decode, encode
from bot.store.journal import Fields, Touched
from bot.store.sql import Tx
from bot.store.steps import Bar, Step
from bot.store.tables import Gms


def filled_in(shape: type, fields: Fields) -> Fields:
    """Add each later field at its default, or the first save would look like a change to them all."""
    filled: Fields = json.loads(encode(decode(shape, json.dumps(fields))))
    return filled


def _sheet_of_1(old: Fields, full_hp: int) -> Fields:
    saves = dict.fromkeys(("fortitude", "reflex", "will"), old["saves"])
    return {"hp": full_hp, **{key: old[key] for key in ("ac", "attack", "initiative")}, **saves}


def npc_of_1(old: Fields) -> Fields:
    return {"name": old["name"], "sheet": _sheet_of_1(old, old["hp"]), "weapon": old["weapon"]}


def _conditions_of_1(fight: Fields, combatant: Fields) -> list[Fields]:
    """Format 1 kept the last round of each. Now it is the turns left."""
    went_back = fight["round"] < fight["dealt_round"] and combatant["earlier_hand"]
    hand = combatant["earlier_hand"] if went_back else combatant["hand"]
    place = hand and [
        int(fight["round"] in combatant["first_in"]),
        hand["rank"],
        hand["dealt_rank"],
        *hand["values"],
        hand["modifier"],
        -combatant["slot"],
    ]
    turn_not_over = bool(place) and (fight["turn"] is None or place <= fight["turn"])
    found = []
    for old in combatant["conditions"]:
        left = old["rounds"] and old["last_round"] - fight["round"] + turn_not_over
        begun = bool(left) and place == fight["turn"] and left <= old["rounds"]
        rounds = old["rounds"] and max(1, min(old["rounds"], left))
        found.append({"name": old["name"], "rounds": rounds, "begun": begun, "ends_with_fight": True})
    return found


def _fight_of_1(old: Fields) -> tuple[Fields, dict[int, list[Fields]]]:
    """Convert a fight. Also return its characters' conditions, by id, which now belong on their sheets."""
    copied = ("initiative", "ac", "hp", "full_hp", "attack", "saves", "conditions")
    combatants, conditions = [], {}
    for combatant in old["combatants"]:
        sheet = _sheet_of_1(combatant, combatant["full_hp"]) | {
            "wounds": combatant["full_hp"] - combatant["hp"]
        }
        sheet["conditions"] = _conditions_of_1(old, combatant)
        if combatant["character_id"]:
            conditions[combatant["character_id"]] = filled_in(Sheet, sheet)["conditions"]
        elif combatant["user_id"]:
            sheet["initiative"] -= combatant["typed_bonus"]
        combatants.append(
            {key: value for key, value in combatant.items() if key not in copied} | {"sheet": sheet}
        )
    attacks_made = int(old["last_mode"] is not None)
    return filled_in(Fight, old | {"combatants": combatants, "attacks_made": attacks_made}), conditions


def rewrite_rows(db: Tx, sql_table: str, change: Callable[[Fields], Fields], where: str = "1") -> None:
    for (row_id,) in db.execute(f"SELECT id FROM {sql_table} WHERE {where}").fetchall():
        if row := journal.read(db, sql_table, row_id):
            journal.write(db, sql_table, row_id, row | change(row))


def to_format_2(db: Tx) -> None:
    def fight(row: Fields) -> Fields:
        state, conditions = _fight_of_1(row["state"])
        for character_id, added in conditions.items():
            if character := journal.read(db, "characters", character_id):
                character["sheet"]["conditions"] = (character["sheet"]["conditions"] + added)[:10]
                journal.write(db, "characters", character_id, character)
        return {"state": state}

    def ask(row: Fields) -> Fields:
        for answer in row["state"]["answers"]:
            if answer["wound"]:
                answer["wound"]["user_id"] = answer["user_id"]
            if answer["save"] and not answer["save"]["ending"]:
                answer.update(save=None, hand_id=0, step=0, by_gm=False)  # an open hand has a row of its own
        return {}

    def table(row: Fields) -> Fields:
        return {"house": filled_in(HouseRules, row["house"]), "gms": filled_in(Gms, row["gms"])}

    rewrite_rows(db, "tables", table)
    rewrite_rows(db, "characters", lambda row: {"sheet": filled_in(Sheet, row["sheet"])})
    rewrite_rows(db, "weapons", lambda row: {"weapon": filled_in(Weapon, row["weapon"])})
    rewrite_rows(db, "npcs", lambda row: {"npc": filled_in(Creature, npc_of_1(row["npc"]))})
    rewrite_rows(db, "fights", fight)
    rewrite_rows(db, "prompts", ask, "kind = 'ask'")
    # Format 1 did not list the people in an upload, so forget-me could not find them there.
    db.execute("DELETE FROM prompts WHERE kind = 'upload'")
    old = db.execute("SELECT * FROM old_undos ORDER BY table_id, channel_id, entry_id DESC")
    for (table_id, channel_id), records in groupby(old, lambda record: record[:2]):
        past = _Past(db, channel_id)
        for _, _, entry_id, effects, state in records:
            steps.save(
                db, table_id, past.step_back(entry_id, json.loads(effects), state and json.loads(state))
            )
    db.execute("DROP TABLE old_undos")


class _Past:
    """Goes back through a channel's undo records of format 1, to see what each of them would change."""

    def __init__(self, db: Tx, channel_id: int) -> None:
        self._db, self._channel_id = db, channel_id
        self._rows: dict[tuple[str, int], Fields | None] = {}
        self._later: dict[tuple[str, int], Fields | None] = {}

    def _row(self, sql_table: str, row_id: int | None) -> Fields | None:
        key = (sql_table, row_id or 0)
        if key not in self._rows:
            self._rows[key] = journal.read(self._db, *key)
        self._later.setdefault(key, copy.deepcopy(self._rows[key]))
        return self._rows[key]

    def _unmake(self, sql_table: str, row_id: int) -> None:
        self._row(sql_table, row_id)
        self._rows[sql_table, row_id] = None

    def step_back(self, entry_id: int, effects: Fields, fight: Fields | None) -> Step:
        if effects["permanent"]:
            return Step(self._channel_id, entry_id, bar=Bar.CARDS if effects["fleeting"] else Bar.UNRECORDED)
        self._later = {}
        self._characters(effects)
        self._weapons(effects)
        self._ask(effects)
        if fight:
            self._fight(fight)
        rows = [
            Touched(*key, copy.deepcopy(self._rows[key]), later)
            for key, later in self._later.items()
            if self._rows[key] != later
        ]
        return Step(self._channel_id, entry_id, changes_in(rows), also_id=effects["revealed_entry"])

    def _characters(self, effects: Fields) -> None:
        if effects["sheet_before"] and (row := self._row("characters", effects["edited_character"])):
            row["sheet"] |= effects["sheet_before"] | {"wounds": row["sheet"]["wounds"]}
        for character_id, lost in reversed(effects["damage"]):
            if row := self._row("characters", character_id):
                row["sheet"]["wounds"] = max(row["sheet"]["wounds"] - lost, 0)

    def _weapons(self, effects: Fields) -> None:
        for before, now in effects["switched_weapons"]:
            for weapon_id, equipped in (now, 0), (before, 1):
                if row := self._row("weapons", weapon_id):
                    row["equipped"] = equipped
        for weapon_id in effects["toggled_weapons"]:
            if row := self._row("weapons", weapon_id):
                row["weapon"]["broken"] = effects["were_broken"]
        for weapon_id in effects["made_weapons"]:
            self._unmake("weapons", weapon_id)

    def _ask(self, effects: Fields) -> None:
        if row := self._row("prompts", effects["ask_id"]):
            for seat in effects["answered_seats"]:
                unanswered: dict[str, Any] = dict.fromkeys(("check", "save", "wound"))
                row["state"]["answers"][seat].update(unanswered, by_gm=False, hand_id=0, step=0)
            if not effects["answered_seats"]:
                self._unmake("prompts", row["id"])

    def _fight(self, old: Fields) -> None:
        here = self._db.execute("SELECT id FROM fights WHERE channel_id = ?", (self._channel_id,)).fetchone()
        if here and (row := self._row("fights", here[0])):
            row["state"], conditions = _fight_of_1(old)
            for character_id, theirs in conditions.items():
                if character := self._row("characters", character_id):
                    character["sheet"]["conditions"] = theirs
