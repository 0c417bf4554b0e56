"""What a block keeps as text: all that is not played, and no second copy of a figure that is."""

import pytest

from bot.rules.stat_blocks import read_creatures

GRUB = "Grub\nInit +1\nhp 20\n"
FIFTH = "Grub\nArmor Class 12\nHit Points 7\n{}\nSenses passive Perception 9"


def notes_of(text):
    notes = read_creatures(text)[0].creature.sheet.notes
    return {label: note for label, note in notes.items() if label != "Senses"}


@pytest.mark.parametrize(
    ("rows", "notes"),
    [
        ("AC 14, touch 11, flat-footed 13", {}),
        ("AC 14 (+1 Dex, +3 natural), touch 11, flat-footed 13", {"Armor Class": "+1 Dex, +3 natural"}),
        ("AC 14, touch 11, flat-footed 13 (+3 natural)", {"Armor Class": "+3 natural"}),
        ("Base Attack/Grapple: +4/+14", {}),
        ("Base Atk +4; CMB +6", {}),
        ("Base Atk +4; CMB +6 (+8 trip)", {"CMB": "+6 (+8 trip)"}),
        ("Fort +9, Ref +6, Will +5; +2 vs. fear", {"Saves": "+2 vs. fear"}),
        ("Fort +9 (+13 against poison), Ref +6, Will +5", {"Saves": "Fort +9 (+13 against poison)"}),
        ("Skills Hide +4 (+8 in sand), Spot +2", {"Skills": "Hide +4 (+8 in sand)"}),
        ("Immune fire, paralysis; Resist acid 5, cold 10\nWeaknesses vulnerability to sonic", {}),
        ("Immune fire, undead traits", {"Immune": "fire, undead traits"}),
        ("Resist fire 10 (only in water)", {"Resist": "fire 10 (only in water)"}),
    ],
)
def test_a_row_is_kept_only_for_what_the_sheet_does_not_hold(rows, notes):
    assert notes_of(GRUB + rows) == notes


@pytest.mark.parametrize(
    ("rows", "notes"),
    [
        ("STR 8 (-1) DEX 14 (+2) CON 10 (+0) INT 10 (+0) WIS 8 (-1) CHA 8 (-1)", {}),
        ("Saving Throws Str +7, Con +5", {"Saves": "Str +7"}),
        ("Damage Resistances cold, lightning", {}),
        (
            "Damage Resistances cold; slashing from nonmagical attacks",
            {"Resist": "cold; slashing from nonmagical attacks"},
        ),
    ],
)
def test_so_it_is_in_the_fifth_edition(rows, notes):
    assert notes_of(FIFTH.format(rows)) == notes


def test_a_space_that_a_pdf_leaves_after_a_ligature_changes_nothing():
    text = GRUB + "AC 14, touch 11, flat-footed 13\nImmune fire\nMelee bite +3 (1d6 plus 1d6 fire)"
    assert read_creatures(text.replace("fi", "ﬁ ").replace("fl", "ﬂ ")) == read_creatures(text)


def test_class_levels_beside_a_name_are_a_note():
    thug = read_creatures("Thug (Strong Hero 3): CR 3; hp 20; Init +1; Defense 14")[0].creature
    assert (thug.name, thug.sheet.level, thug.sheet.notes["Type"]) == ("Thug", 3, "Strong Hero 3")


def test_an_attack_made_with_a_feat_is_a_choice_and_not_one_more_attack():
    grub = read_creatures(GRUB + "Melee axe +9 (1d12+6) with Power Attack +7 (1d12+12)")[0].creature
    assert (grub.weapon.name, grub.weapon.blows, len(grub.spares)) == ("Axe", (), 1)
