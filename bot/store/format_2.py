"""From format 2 to format 3: the part of the migration that SQL can't say, and the log's older attacks."""

import copy
from dataclasses import replace
from functools import partial

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.fights.fight import Fight
from bot.rules.house import HouseRules
from bot.rules.weapons import Weapon
from bot.store import changes, journal, steps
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


def to_format_3(db: Tx) -> None:
    for (campaign_id,) in db.execute("SELECT DISTINCT table_id FROM undos").fetchall():
        _upgrade_steps(db, campaign_id)
    for sql_table in journal.KEPT:
        rewrite_rows(db, sql_table, partial(_upgraded, sql_table))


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
            steps.save(db, campaign_id, Step(step.channel_id, step.entry_id, bar=Bar.UNRECORDED))
            continue
        touched = []
        for (sql_table, row_id), before in befores.items():
            sides = [row and _upgraded(sql_table, row) for row in (before, rows[sql_table, row_id])]
            if sides[0] != sides[1]:
                touched.append(Touched(sql_table, row_id, *sides))
        steps.save(db, campaign_id, replace(step, changes=changes.changes_in(touched)))
        rows |= befores


def _upgraded(sql_table: str, row: Fields) -> Fields:
    row = copy.deepcopy(row)
    for column, shape in _SHAPES.get(sql_table, {}).items():
        row[column] = filled_in(shape, row[column])
    if sql_table == "prompts" and row["kind"] == "ask":
        for answer in row["state"]["answers"]:
            if wound := answer["wound"]:
                answer["wound"] = _harm(wound, [{"amount": wound["amount"], "reducible": False}])
    return row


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
    same = ("weapon", "mode", "result", "line", "strength", "note", "shots")
    return {key: old[key] for key in same if key in old} | {
        "attacker": {
            "name": old["who"],
            "user_id": old.get("user_id"),
            "combatant_id": old["source"]["combatant_id"],
        },
        "blow": old.get("blow") or old["weapon"],
        "impacts": impacts,
        "terms": old["bonus"]["terms"],
    }


def _wielding(strike: Fields) -> Fields:
    source, left = strike["source"], strike.get("shots_left")
    return {
        **source,
        "npc_weapon": strike["weapon"] if source["npc_weapon"] else None,
        "shots": None if left is None else left + strike["shots"],
        "beyond_weapon": strike.get("beyond_weapon", False),
    }
