"""Attacks whose damage is a figure with no dice."""

import pytest

from bot.rules.characters import Sheet
from bot.rules.damage import damage_for, flat_line
from bot.rules.errors import Invalid
from bot.rules.fights.aim import line_for
from bot.rules.parsing.weapon_lines import weapon_from
from bot.rules.printed_attacks import handed_over
from bot.rules.stat_blocks import read_creatures, read_sheet_text, write_sheet_text

THIRD = "Rat\nInit +1\nAC 14\nhp 2\nStr 2, Dex 15, Con 10, Int 2, Wis 12, Cha 2\nMelee bite +4 "
FIFTH = "Rat\nArmor Class 10\nHit Points 1 (1d4 - 1)\nActions\nBite. Melee Weapon Attack: +0 to hit. Hit: "


@pytest.mark.parametrize(
    ("text", "amount", "damage_type", "extras", "note"),
    [
        (THIRD + "(1)", 1, None, [], None),
        (THIRD + "(1 plus poison)", 1, None, [], "poison"),
        (THIRD + "(2 fire)", 2, "fire", [], None),
        (THIRD + "(1 plus 1d6 fire)", 1, None, ["1d6 fire"], None),
        (THIRD + "(1 plus 1d4 Con)", 1, None, [], "1d4 Con"),
        (FIFTH + "1 piercing damage.", 1, None, [], None),
        (FIFTH + "1 Fire damage.", 1, "fire", [], None),
        (FIFTH + "1 piercing damage plus 7 (2d6) acid damage.", 1, None, ["2d6 acid"], None),
    ],
)
def test_a_book_s_flat_damage_is_dealt_as_printed_and_survives_editing(
    text, amount, damage_type, extras, note
):
    rat = read_creatures(text)[0].creature
    design = rat.weapon.design
    assert line_for(rat.sheet, design)[0] == flat_line(amount)
    assert (design.damage_type, [str(extra) for extra in design.extras], design.note) == (
        damage_type,
        extras,
        note,
    )
    assert read_sheet_text(write_sheet_text(rat)) == rat


@pytest.mark.parametrize(
    "effect", ["1 Con drain", "1 negative level", "2 points of Strength damage", "stun 1 round"]
)
def test_a_figure_that_is_not_hit_points_stays_a_note(effect):
    design = read_creatures(f"{THIRD}({effect})")[0].creature.weapon.design
    assert (design.line, design.note) == (None, effect)


def test_flat_damage_gains_nothing_from_the_hand_and_a_natural_20_doubles_it():
    assert [damage_for(flat_line(3), over).total for over in (0, 4)] == [3, 3]
    assert damage_for(flat_line(3), 4, natural_20=True).total == 6


def test_flat_damage_is_the_same_in_other_hands():
    bite = handed_over(read_creatures(THIRD + "(1)")[0].creature.weapon)
    assert line_for(Sheet(scores=(18,) * 6), bite.design)[0] == flat_line(1)


def test_more_can_be_added_to_flat_damage():
    nip, _ = weapon_from("Nip +2 melee (1)")
    assert weapon_from("Nip + 2", [nip])[0].design.line == flat_line(3)


@pytest.mark.parametrize("text", ["0d0", "0d0+3", "1d6+0d0"])
def test_no_dice_is_not_a_way_to_type_it(text):
    with pytest.raises(Invalid, match="number of dice"):
        weapon_from(text)
