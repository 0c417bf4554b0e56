"""A creature's own text: what is printed reads back exactly, and a bad line is refused by name."""

from dataclasses import replace

import pytest

from bot.rules import bestiary
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.errors import Invalid
from bot.rules.parsing.power_lines import read_power
from bot.rules.stat_blocks import (
    FIELD_ROOM,
    join_fields,
    read_creatures,
    read_sheet_text,
    split_fields,
    write_sheet_text,
)
from bot.rules.weapons import BUILT_IN, FISTS
from tests.written_blocks import BLOCKS

AWKWARD = Creature(
    "Weapons: Ada",
    Sheet(
        scores=(None, 3, 18, None, 100, None),
        attack=None,
        skills={"Lore (law, old)": -2, "Drive 4x4 -": 3, 'Say "no"': 0},
        touch=9,
        grapple=-3,
        powers=(read_power('Fireball: 5d6 fire, Reflex 17 half, 2/day, "a, b"'),),
        dr_passed_by="cold iron/good",
        notes={"AC": "touch 12", "Skills": 'See *"this"* [here]: 1d6²', "Notes": ""},
    ),
    replace(FISTS, name='- The "Old": one', design=replace(FISTS.design, note='a, "b": c', ignores_dr=True)),
    BUILT_IN[:-1],
)
CREATURES = [
    AWKWARD,
    *map(bestiary.creature, bestiary.names()),
    *(read_creatures(case["text"])[0].creature for case in BLOCKS),
]


@pytest.mark.parametrize("creature", CREATURES, ids=lambda creature: creature.name)
def test_what_is_printed_reads_back(creature):
    text = write_sheet_text(creature)
    assert read_sheet_text(text) == creature
    assert read_creatures("\ufeff" + text.replace("\n", " \r\n"))[0].creature == creature


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AC: lots", "“lots” as AC"),
        ("Feats: Cleave", "“Feats: Cleave” as a figure"),
        ("AC: 12\nac: 13", "AC is given twice"),
        ("Skills: Ride +2 Spot +1", "as a skill"),
        ("Skills: Ride +2, Spot", "“Spot” as a skill"),
        ("Powers\nZap: 1d6 sparkles", "In the power “Zap: 1d6 sparkles”"),
        ("Weapons\nAxe: 1d8", "melee or ranged"),
        ("Weapons\nAxe: melee", "Give the dice"),
        ("Weapons\nAxe: melee, 1d8, sharp", "“sharp” in the line of “Axe”"),
        ("Weapons\nAxe: melee, 1d8, 1d6", "another clause like it"),
        ("Weapons\n- Axe: melee, 1d8", "needs a weapon above it"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_sheet_text(f"Name: Ada\n{text}")


def test_a_long_text_goes_through_a_form_unchanged():
    notes = {"Diary": "It rained, and she said: no. " * 60 + "On and on. " * 300 + "End", "Gear": "rope"}
    creature = Creature("Ada", Sheet(notes=notes))
    fields = split_fields(write_sheet_text(creature))
    assert len(fields) > 1 and max(map(len, fields)) <= FIELD_ROOM
    assert read_sheet_text(join_fields(field.strip() for field in fields)) == creature


def test_a_full_field_runs_on_into_the_next():
    assert join_fields(["a" * FIELD_ROOM, "b", "c", ""]) == "a" * FIELD_ROOM + "b\nc"
