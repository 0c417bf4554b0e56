"""Printing any creature and reading it back changes nothing, and any other text shows in the preview.

The creatures start from the bestiary and from the stat blocks of tests/test_stat_blocks.py, which
$STAT_BLOCKS replaces. HIGHCARD_SEEDS tries more of them.
"""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.rules import bestiary
from bot.rules.cards import BY_CODE
from bot.rules.characters import Counter, Sheet
from bot.rules.conditions import Condition
from bot.rules.creatures import Creature
from bot.rules.damage import DamageLine
from bot.rules.effects import DiceSum
from bot.rules.errors import Invalid
from bot.rules.forge import Stat, forge
from bot.rules.parsing.power_lines import read_power
from bot.rules.stat_blocks import join_fields, read_creatures, read_sheet_text, split_fields, write_sheet_text
from bot.rules.text_edits import rewritten
from bot.rules.weapons import Blow, D20Design, Weapon
from bot.ui.creatures.edit_messages import changes_words
from tests.test_stat_blocks import CASES

SEEDS = 50 * int(os.environ.get("HIGHCARD_SEEDS", "6"))


def pasted():
    """Yield the creature of each block. One that is refused is for test_stat_blocks.py to report."""
    for case in CASES:
        with suppress(Invalid):
            yield read_creatures(case["text"])[0].creature


CREATURES = [*map(bestiary.creature, bestiary.names()), *pasted()]
_NAMES = [
    "Old Betsy",
    "+1 sword",
    "Notes",
    'The "Judge"',
    "Mk. 2: long",
    "- dash",
    "Ölkanne",
    "3 claws",
    "a, b",
]
_POWERS = [
    "Fireball: 5d6 fire, Reflex 17 half, 2/day",
    "Power attack: option, -5 melee attacks, +5 melee damage",
    "Troll blood: always, regenerates 5 except fire or acid",
    'Speak with dead: 1/day, "three questions, no more"',
]


def through_a_form(creature):
    boxes = split_fields(write_sheet_text(creature))
    return read_sheet_text(join_fields(box.strip() for box in boxes))


def maybe(rng, low, high):
    return rng.choice([None, rng.randint(low, high)])


def some_design(rng):
    line = DamageLine(rng.randint(1, 9), rng.choice([3, 6, 20]), rng.randint(-5, 9), rng.randint(15, 20), 3)
    line = rng.choice([line, line, line, None])
    flags = (
        "burst",
        "blast",
        "melee",
        "printed",
        "thrown",
        "nonlethal",
        "ignores_dr",
        "touch",
        "iterates",
        "always_hits",
    )
    return D20Design(
        line,
        to_hit=rng.randint(-9, 20),
        reliability=maybe(rng, 1, 5),
        shots=maybe(rng, 1, 40),
        note=rng.choice([None, *_NAMES]),
        extras=rng.choice(
            [(), (DiceSum(dice=2, sides=6),), (DiceSum(dice=1, sides=4, flat=1, type="holy"),)]
        ),
        damage_type=rng.choice([None, None, "fire"]) if line else None,
        **{flag: rng.random() < 0.3 for flag in flags},
    )


def some_weapon(rng, name):
    if rng.random() < 0.15:
        return Weapon(name, forge({Stat.ATTACKS: BY_CODE["7C"]}), broken=rng.random() < 0.5)
    design = some_design(rng)
    blows = tuple(Blow(rng.choice(_NAMES), some_design(rng)) for _ in range(rng.choice([0, 0, 2, 3])))
    return Weapon(name, design, rng.random() < 0.2, spent=rng.randint(0, design.shots or 0), blows=blows)


def figure_changes(rng):
    """Return a new value for each field of a sheet that its text holds."""
    return {
        "scores": tuple(maybe(rng, 1, 40) for _ in range(6)),
        **{name: maybe(rng, 1, 60) for name in ("hp", "ac", "touch", "flat_footed")},
        **{
            name: maybe(rng, -9, 30)
            for name in ("attack", "initiative", "fortitude", "reflex", "will", "grapple")
        },
        "level": rng.randint(1, 20),
        "base_attack": rng.randint(0, 20),
        "dr": rng.randint(1, 15),
        "armour_save": rng.randint(1, 7),
        "skills": {name: rng.randint(-9, 30) for name in rng.sample(_NAMES, 3)},
        "notes": {
            label: rng.choice(_NAMES) for label in rng.sample(["Feats", "AC", "Weapons", "A letter"], 2)
        },
        "powers": tuple(map(read_power, rng.sample(_POWERS, rng.randint(0, 3)))),
    }


def some_creature(rng):
    """Return a creature that has been edited, armed and played."""
    creature = rng.choice(CREATURES)
    changes = dict(rng.sample(list(figure_changes(rng).items()), 8))
    sheet = replace(creature.sheet, **changes)
    sheet = replace(
        sheet,
        wounds=rng.randint(0, 30),
        nonlethal=rng.randint(0, 3),
        temporary=rng.randint(0, 9),
        conditions=(Condition("hexed", 2),),
        counters={"Chips": Counter(2, 3)},
        options_on=tuple(power.name for power in sheet.powers if power.option),
        uses={power.name: 1 for power in sheet.powers if power.per_day},
    )
    weapons = [*creature.weapons, *(some_weapon(rng, name) for name in rng.sample(_NAMES, rng.randint(0, 4)))]
    rng.shuffle(weapons)
    in_hand = weapons.pop() if weapons and rng.random() < 0.9 else None
    return replace(creature, sheet=sheet, weapon=in_hand, spares=tuple(weapons))


@pytest.mark.parametrize("creature", CREATURES, ids=lambda creature: creature.name)
def test_a_stock_or_pasted_creature_reads_back(creature):
    named = replace(creature, name=creature.name or "Grub")
    assert through_a_form(named) == replace(named, sheet=replace(named.sheet, counters={}))


def test_any_creature_reads_back():
    for seed in range(SEEDS):
        creature = replace(some_creature(Random(seed)), name="Grub")
        assert rewritten(creature, through_a_form(creature)) == creature, f"seed {seed}"


def test_the_preview_names_any_change():
    for seed in range(SEEDS):
        rng = Random(seed)
        before = replace(some_creature(rng), name="Grub")
        field, value = rng.choice(list(figure_changes(rng).items()))
        typed = replace(before, sheet=replace(before.sheet, **{field: value}))
        if seed % 2 and before.spares and isinstance(before.spares[0].design, D20Design):
            changed = replace(before.spares[0], design=some_design(rng))
            typed = replace(before, spares=(changed, *before.spares[1:]))
        after = rewritten(before, through_a_form(typed))
        assert bool(changes_words(before, after)) == (after != before), f"seed {seed}"


def test_a_books_counters_are_added_and_leave_those_of_the_sheet_alone():
    own = Creature("Ada", Sheet(counters={"Slots": Counter(1, 4)}))
    pasted = Creature("Ada", Sheet(counters={"slots": Counter(4, 4), "Ki": Counter(2, 2)}))
    after = rewritten(own, pasted)
    assert after.sheet.counters == {"Slots": Counter(1, 4), "Ki": Counter(2, 2)}
    assert changes_words(own, after) == ["new counter Ki"]
