"""The built-in creatures."""

import pytest

from bot.rules import bestiary
from bot.rules.errors import Invalid


@pytest.mark.parametrize("name", bestiary.names())
def test_a_creature_reads_whole(name):
    block = bestiary.block(name)
    assert (block.name, block.missing, block.unread, block.warnings) == (name, (), (), ())
    assert block.attack and block.full_attacks
    assert not [a.warnings for one in (block.attack, *block.full_attacks) for a in one if a.warnings]
    assert block.ac <= 15, "more needs three of a kind"
    assert " " in name, "a GM's quick Bandit or Wolf must not mean one of these"


def test_one_in_full():
    block = bestiary.block("moon-mad  DROVER")
    assert (block.hp, block.ac, block.damage_reduction, block.passed_by) == (26, 10, 4, "silver")
    assert [(a.name, a.to_hit, str(a.damage)) for a in block.full_attacks[0]] == [
        ("Bite", 6, "1d8+2 20/x2"),
        *[("Claw", 4, "1d4+1 20/x2")] * 2,
    ]


def test_part_of_a_name_is_not_the_creature():
    with pytest.raises(Invalid, match="Timber Wolf"):
        bestiary.block("Wolf")
