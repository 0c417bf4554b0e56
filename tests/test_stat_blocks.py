"""One test for each stat block, comparing every figure in its `want` with the creature that is kept.

$STAT_BLOCKS names a JSON list of {"name", "text", "want"}. Without it, the blocks are our own.
"""

import json
import os
from pathlib import Path

import pytest

from bot.rules.effects import Does
from bot.rules.fights.aim import full_attack, line_for, modifier_of
from bot.rules.stat_blocks import read_stat_block, transcribe
from tests.written_blocks import BLOCKS, ON_THE_SHEET

FILE = os.environ.get("STAT_BLOCKS")
ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
OUR_OWN = [case | {"want": case["want"] | ON_THE_SHEET.get(case["name"], {})} for case in BLOCKS]
CASES = json.loads(Path(FILE).read_bytes()) if FILE else OUR_OWN


def drawn(sheet, swing):
    """Return an attack's figures as the next draw would use them."""
    line, _ = line_for(sheet, swing.design)
    return {"to_hit": modifier_of(sheet, swing), **(vars(line) if line else {})}


def powers_of(sheet):
    """Return the figures of a sheet's powers, with its options switched on."""
    clauses = [clause for power in sheet.powers if power.always or power.option for clause in power.effect]
    energies = [clause for clause in clauses if clause.of in ENERGIES]
    heals = (clause.amount for clause in clauses if clause.does in (Does.HEALS, Does.REGENERATES))
    sneaks = (power.effect[0].dice.dice for power in sheet.powers if power.name == "Sneak attack")
    breaths = (
        {"dice": power.damage[0].dice, "sides": power.damage[0].sides, "dc": power.save.dc}
        for power in sheet.powers
        if "breath" in power.name.lower() and power.is_used and power.damage and power.save
    )
    return {
        "heals_a_turn": next(heals, None),
        "resist": {clause.of: clause.amount for clause in energies if clause.does is Does.RESIST},
        "immune": sorted(clause.of for clause in energies if clause.does is Does.IMMUNE),
        "sneak": next(sneaks, None),
        "breath": next(breaths, None),
    }


def figures_of(creature):
    """In the shape of `want`. A figure that only follows from others is None, and so never right by luck."""
    sheet, weapon = creature.sheet, creature.weapon
    return {
        "hp": sheet.hp,
        "ac": sheet.ac,
        "initiative": sheet.initiative,
        "saves": [sheet.fortitude, sheet.reflex, sheet.will],
        "scores": list(sheet.scores),
        "skills": sheet.skills,
        "full_attack": [drawn(sheet, swing) for swing in full_attack(sheet, weapon) if swing.design.printed],
        "damage_reduction": sheet.dr,
        "touch": sheet.touch,
        "flat_footed": sheet.flat_footed,
        "grapple": sheet.grapple,
        **powers_of(sheet),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_figure_is_right(case):
    figures = figures_of(transcribe(read_stat_block(case["text"])).creature)
    assert {name: figures[name] for name in case["want"]} == case["want"]
