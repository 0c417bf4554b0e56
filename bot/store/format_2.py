"""From format 2 to format 3: the part of the migration that SQL can't say, and the log's older attacks."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.effects import MELEE, RANGED, Does
from bot.rules.fights.fight import Fight
from bot.rules.house import HouseRules
from bot.rules.printed_attacks import fitted
from bot.rules.weapons import Weapon
from bot.store import changes, journal, steps
from bot.store.codec import convert, encode
from bot.store.format_1 import filled_in, rewrite_rows
from bot.store.journal import Fields, Touched
from bot.store.sql import Tx
from bot.store.steps import Bar, Step
from bot.store.tables import Gms

_SHAPES: dict[str, dict[str, type]] = {
    "tables": {"house": HouseRules, "gms": Gms},
    "characters": {"sheet": Sheet},
    "weapons": {"weapon": Weapon},
    "npcs": {"npc": Creature},
    "fights": {"state": Fight},
}


_FIGURES: dict[str, tuple[Does, str | None]] = {
    "attacks": (Does.ATTACKS, None),
    "melee_attacks": (Does.ATTACKS, MELEE),
    "ac": (Does.AC, None),
    "melee_ac": (Does.AC, MELEE),
    "ranged_ac": (Does.AC, RANGED),
    "saves": (Does.SAVES, None),
    "reflex": (Does.SAVES, "Reflex"),
    "checks": (Does.CHECKS, None),
    "damage": (Does.HURTS, None),
}


def to_format_3(db: Tx) -> None:
    for (campaign_id,) in db.execute("SELECT DISTINCT table_id FROM undos").fetchall():
        _upgrade_steps(db, campaign_id)
    for sql_table in journal.KEPT:
        rewrite_rows(db, sql_table, partial(_upgraded, db, sql_table))


def _upgrade_steps(db: Tx, campaign_id: int) -> None:
    """Go back through a campaign's steps, and record each anew from its rows as they would be stored now."""
    rows: dict[tuple[str, int], Fields | None] = {}
    for step in list(steps.since(db, campaign_id, 0)):
        keys = list(dict.fromkeys((change.sql_table, change.row_id) for change in step.changes))
        rows |= {key: journal.read(db, *key) for key in keys if key not in rows}
        try:
            befores = {
                key: changes.row_before(rows[key], [change for change in step.changes if change[:2] == key])
                for key in keys
            }
        except changes.Overtaken:
            # It can't be undone as things stand. Should that change, it must not bring an old shape back.
            if re.search('"(effect|printed|wound)"', encode(step.changes)):
                steps.save(db, campaign_id, Step(step.channel_id, step.entry_id, bar=Bar.UNRECORDED))
            continue
        touched = []
        for (sql_table, row_id), before in befores.items():
            sides = [row and _upgraded(db, sql_table, row) for row in (before, rows[sql_table, row_id])]
            if sides[0] != sides[1]:
                touched.append(Touched(sql_table, row_id, *sides))
        steps.save(db, campaign_id, replace(step, changes=changes.changes_in(touched)))
        rows |= befores


def _upgraded(db: Tx, sql_table: str, old: Fields) -> Fields:
    row: Fields = with_effects_as_clauses(old)
    if sql_table == "weapons":
        row["weapon"] = _fitted(row["weapon"], _sheet_behind(db, row))
    for creature in _creatures_in(sql_table, row):
        sheet = convert(Sheet, creature["sheet"])
        creature["weapon"] = creature["weapon"] and _fitted(creature["weapon"], sheet)
        creature["spares"] = [_fitted(spare, sheet) for spare in creature["spares"]]
    for column, shape in _SHAPES.get(sql_table, {}).items():
        row[column] = filled_in(shape, row[column])
    if sql_table == "prompts" and row["kind"] == "ask":
        for answer in row["state"]["answers"]:
            if wound := answer["wound"]:
                answer["wound"] = _harm(wound, [{"amount": wound["amount"], "reducible": False}])
    return row


def _creatures_in(sql_table: str, row: Fields) -> list[Fields]:
    """Return those in a row that carry their own weapons."""
    if sql_table == "fights":
        return [combatant for combatant in row["state"]["combatants"] if combatant["user_id"] is None]
    if sql_table == "prompts" and row["kind"] == "paste":
        return [found["creature"] for found in row["state"]["found"]]
    return [row["npc"]] if sql_table == "npcs" else []


def _sheet_behind(db: Tx, weapon: Fields) -> Sheet:
    """Return the sheet of a weapon's character, or else of the one that its owner plays."""
    sql = (
        "SELECT sheet FROM characters WHERE id = ? OR ? IS NULL AND table_id = ? AND owner_id = ? AND active"
    )
    character_id = weapon["character_id"]
    found = db.execute(sql, (character_id, character_id, weapon["table_id"], weapon["owner_id"])).fetchone()
    return convert(Sheet, with_effects_as_clauses(json.loads(found[0]))) if found else Sheet()


def _fitted(weapon: Fields, sheet: Sheet) -> Fields:
    fields: Fields = json.loads(encode(fitted(convert(Weapon, weapon), sheet)))
    return fields


def has_totals(weapon: object) -> bool:
    """Whether this is a book's weapon as format 2 kept it: with its totals."""
    design = weapon.get("design") if isinstance(weapon, dict) else None
    return isinstance(design, dict) and design.get("printed") is True and "iterates" not in design


def with_effects_as_clauses(value: Any) -> Any:
    """Return a copy of some JSON in which each condition's figures have become clauses."""
    if isinstance(value, list):
        return [with_effects_as_clauses(item) for item in value]
    if not isinstance(value, dict):
        return value
    fields = {key: with_effects_as_clauses(inner) for key, inner in value.items()}
    is_a_condition = "rounds" in fields and isinstance(fields.get("name"), str)
    if is_a_condition and isinstance(fields.get("effect", []), dict | None):
        fields["effect"] = _clauses(fields["effect"] or {})
    return fields


def _clauses(effect: Fields) -> list[Fields]:
    clauses: list[Fields] = []
    for key, figure in effect.items():
        if not figure:
            continue
        if key == "loses_turn":
            clauses.append({"does": Does.LOSES_TURN.value})
        elif key == "damage" and isinstance(figure, int) and figure < 0:
            clauses.append({"does": Does.HEALS.value, "amount": -figure})
        else:
            does, of = _FIGURES.get(key, (key, None))
            clauses.append({"does": str(does), "amount": figure} | ({"of": of} if of else {}))
    return clauses


def _harm(wound: Fields, lots: list[Fields], *, nonlethal: bool = False) -> Fields:
    return {
        "lots": lots,
        "nonlethal": nonlethal,
        "stopped": sum(lot["amount"] for lot in lots) - wound["amount"],
        "amount": wound["amount"],
        "health": wound["health"],
        "felled": wound.get("felled", False),
    }


def attack_of_any(old: Fields) -> Fields:
    """Return an attack from the log in today's shape. The log is too long to migrate."""
    if "volley" in old:
        return old
    strikes = old["strikes"]
    first = strikes[0]
    struck = [wound["combatant_id"] for strike in strikes for wound in strike["wounds"]]
    stops = [
        {
            "attacker": {
                "name": lost["who"]["name"],
                "user_id": lost["who"]["user_id"],
                "combatant_id": lost["stop"]["attacker_id"],
            },
            "why": lost["stop"]["why"],
            "left": lost["stop"]["left"],
        }
        for lost in old.get("lost", [])
    ]
    same = (
        "credit",
        "fight_id",
        "moment",
        "outside_fight",
        "too_late",
        "pending",
        "adjacent_ids",
        "left_out",
        "remarks",
    )
    return {key: old[key] for key in same if key in old} | {
        "volley": {
            "strikes": [_strike(strike) for strike in strikes],
            "unfinished": old.get("unfinished", []),
            "stops": stops,
            "continued": old.get("continued", False),
        },
        "mode": old.get("mode") or first["mode"],
        "setup": old.get("setup", {}),
        "wielded": [_wielding(strike) for strike in strikes],
        "target_ids": old["target_ids"] if old.get("mode") else list(dict.fromkeys(filter(None, struck))),
        "out_of_turn": first.get("out_of_turn", False),
        "hides_ac": any(strike.get("hides_ac") for strike in strikes),
    }


def _strike(old: Fields) -> Fields:
    impacts = []
    for place, wound in enumerate(old["wounds"]):
        # Format 1 kept only the sum.
        plain = {"hits": 1 if wound["amount"] else 0, "each": wound["amount"], "stopped": 0, "ac_terms": []}
        working = old["harms"][place] if old.get("harms") else plain
        lots = [{"amount": working["each"], "reducible": working["stopped"] > 0}] * working["hits"]
        impacts.append(
            {
                "target": {key: wound.get(key) for key in ("name", "user_id", "combatant_id")},
                "hits": working["hits"],
                "harm": _harm(wound, lots, nonlethal=old.get("nonlethal", False)),
                "ac_terms": working["ac_terms"],
            }
        )
    same = ("weapon", "mode", "result", "line", "note", "shots")
    return {key: old[key] for key in same if key in old} | {
        "attacker": {
            "name": old["who"],
            "user_id": old.get("user_id"),
            "combatant_id": old["source"]["combatant_id"],
        },
        "blow": old.get("blow") or old["weapon"],
        "impacts": impacts,
        "terms": old["bonus"]["terms"],
        "damage_terms": [{"name": "Strength", "amount": old["strength"]}] if old["strength"] else [],
    }


def _wielding(strike: Fields) -> Fields:
    source, left = strike["source"], strike.get("shots_left")
    return {
        **source,
        "npc_weapon": strike["weapon"] if source["npc_weapon"] else None,
        "shots": None if left is None else left + strike["shots"],
        "beyond_weapon": strike.get("beyond_weapon", False),
    }
