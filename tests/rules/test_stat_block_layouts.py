"""The kinds of row, prose and layout that books and character builders print."""

import re
import textwrap

import pytest

from bot.rules.errors import Ambiguous
from bot.rules.stat_blocks import read_stat_block
from tests.written_blocks import FIFTH_2014, FIFTH_2024

START = "Grub\nInit +1\nAC 14\nhp 20\n"


def told(block):
    """Return a block's full attacks as one line, with a bar between them."""

    def attack_told(attack):
        return f"{attack.name} {attack.to_hit} {attack.damage}".replace(" 20/x2", "")

    return " | ".join(", ".join(map(attack_told, full)) for full in block.full_attacks)


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ("Melee 2 mauls +7/+7 (1d8+2)", "Maul 7 1d8+2, Maul 7 1d8+2"),
        ("Melee 2 axes +7/+7/+2 (1d8)", "Axe 7 1d8, Axe 7 1d8, Axe 2 1d8"),
        ("Melee nine tails whip +7/+2 (1d4)", "Nine tails whip 7 1d4, Nine tails whip 2 1d4"),
        ("Melee two claws +7 (1d4)", "Claw 7 1d4, Claw 7 1d4"),
        ("Melee axe +5 (1d8) and\nMelee bite +0 (1d4)", "Axe 5 1d8, Bite 0 1d4"),
        ("Melee axe +5 (1d8) or (when roused) 2 fists +4 (1d4)", "Axe 5 1d8 | Fist 4 1d4, Fist 4 1d4"),
        ("Melee bite +5 (1d6)\nAs a pet: Attack bite (1d4)", "Bite 5 1d6"),
        ("Melee bite +5 (1d6)\nSpecial Attacks Death Attack +2d6", "Bite 5 1d6"),
        ("Melee pick +5 (1d6+2/4)", "Pick 5 1d6+2 20/x4"),
        ("Melee pick +5 (1d6/x19-20)", "Pick 5 1d6 19-20/x2"),
        ("Melee Frost's Reach +5 (1d8)", "Frost's Reach 5 1d8"),
        ("Melee +1 Speed Blade +5 (1d8)", "+1 Speed Blade 5 1d8"),
        ("Melee weapon Axe +5 (1d8)", "Axe 5 1d8"),
        ("Melee Claw x2 (Grub) +5 x2 (1d4/20/x2)", "Claw (Grub) 5 1d4, Claw (Grub) 5 1d4"),
        ("Melee Claw x2 +5 (1d4)", "Claw 5 1d4, Claw 5 1d4"),
        ("Melee Pike (two handed) +6 ((two handed) 1d8+4/x3)", "Pike (two handed) 6 1d8+4 20/x3"),
        ("Atk +3 melee (1d3, fist or 1d8/19-20, sabre)", "Fist 3 1d3 | Sabre 3 1d8 19-20/x2"),
        ("Atk +9 melee /+4 (1d8, axe)", "Axe 9 1d8, Axe 4 1d8"),
        ("Atk +2 melee (bite 1d4+1)", "Bite 2 1d4+1"),
        ("Atk +2 melee (1d4, bite) +1 melee (1d6, club)", "Bite 2 1d4, Club 1 1d6"),
        ("Atk +2 melee (1d4, claw) x2", "Claw 2 1d4, Claw 2 1d4"),
        ("Atk +2 melee (1d8 [x3], axe)", "Axe 2 1d8 20/x3"),
        ("Base Atk + +3", ""),
    ],
)
def test_attacks_as_they_are_printed(rows, wanted):
    block = read_stat_block(START + rows)
    assert (told(block), block.unread) == (wanted, ())


def test_a_run_of_bonuses_that_breaks_off_is_named():
    block = read_stat_block(START + "Melee Sword +5/+ (1d8) or kick +1 (1d3)")
    assert (told(block), block.unread[0].text) == ("Kick 1 1d3", "Sword +5/+ (1d8)")


def test_odd_spellings_of_figures():
    block = read_stat_block("Grub\nInit +1\nAC 14\nHP: 9/18\nDmg Red: 2/silver\nBase Atk + +3")
    assert (block.hp, block.wounds, block.base_attack) == (18, 9, 3)
    assert (block.damage_reduction, block.passed_by) == (2, "silver")


@pytest.mark.parametrize(
    "scores",
    [
        "Str 17/21, Dex 14, Con 14/18, Int 9, Wis 10, Cha 11",
        "Str 17 (21 with belt), Dex 14, Con 14, Int 9, Wis 10, Cha 11",
        "STR 17 +3   Fort +4\nDEX 14 +2   Ref +2\nCON 14 +2   Will +0\nINT 9 -1\nWIS 10 +0\nCHA 11 +0",
        "Str 17 Age 30\nDex 14 Eyes grey\nCon 14 Hair none\nInt 9 Height 6 ft\nWis 10\nCha 11",
        "STR\n17 (+3)\nDEX\n14 (+2)\nCON\n14 (+2)\nINT\n9 (-1)\nWIS\n10 (+0)\nCHA\n11 (+0)",
    ],
)
def test_scores_beside_other_figures(scores):
    assert list(read_stat_block(START + scores).scores.values()) == [17, 14, 14, 9, 10, 11]


@pytest.mark.parametrize("bad", range(6))
def test_a_bad_score_never_costs_its_neighbours(bad):
    names = ["Str", "Dex", "Con", "Int", "Wis", "Cha"]
    row = ", ".join(f"{name} {'??' if index == bad else 12}" for index, name in enumerate(names))
    block = read_stat_block(START + row)
    assert block.scores == {index: 12 for index in range(6) if index != bad}
    assert len(block.unread) == 1


@pytest.mark.parametrize(
    "prose",
    [
        "Base Statistics Sober, it has Init +0; AC 12.",
        "Base Statistics Sober, it has Init +0; AC 12; hp 15; DR 5/iron; Melee fist +1 (1d3).",
        "When not raging, it has these figures:\nInit +0\nAC 16\nhp 12\nMelee fist +1 (1d3)",
        "Raging: Init +1; hp 26; AC 12; Atk +9 melee (1d8, axe).",
        "Rage (Ex): Once a day it has hp 26; Init +2; AC 12; Atk +9 melee (1d8, axe).",
        "Moult (Su) As a moth it has these statistics: Init +4; AC 12; hp 9; Melee wing +1 (1d2).",
        "AC: Old grubs gain +1.",
        "DESCRIPTION\nHit Dice: Add 2.\nAC: Add 1.\nAttacks: As before.\nSaves: Add 1.\nAbilities: Add 4.",
    ],
)
def test_prose_never_beats_a_row(prose):
    block = read_stat_block(f"{START}Melee bite +5 (1d6)\n{prose}\nSkills Climb +4")
    assert (block.initiative, block.ac, block.hp, block.damage_reduction) == (1, 14, 20, 0)
    assert (told(block), block.skills) == ("Bite 5 1d6", {"Climb": 4})


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Large Giant Grub CR 2", "Large Giant Grub"),
        ("Grub\nClass: Fighter 2", "Grub"),
        ("Grub\nHalf-orc ranger 2 (guide)", "Grub"),
        ("Grub\nLarge monstrosity, unaligned", "Grub"),
        ("Grub\nMedium swarm of Tiny beasts, unaligned", "Grub"),
        ("Large Magical Beast", None),
    ],
)
def test_the_name(heading, name):
    assert read_stat_block(START.replace("Grub", heading)).name == name


HERO_LAB = """Wren Tolliver
Female halfling rogue 3
CG Small humanoid (halfling)
Init +4; Senses Perception +8
--------------------
Defense
--------------------
AC 18, touch 15, flat-footed 14 (+3 armor, +4 Dex, +1 size)
hp 21 (3d8+3)
Fort +3, Ref +8, Will +2; +2 vs. fear
--------------------
Offense
--------------------
Speed 20 ft.
Melee dagger +7 (1d3/19-20) or
   mwk rapier +8 (1d4/18-20)
Ranged sling +7 (1d3)
--------------------
Statistics
--------------------
Str 10, Dex 16/18, Con 12, Int 13, Wis 10, Cha 14
Base Atk +2; CMB +1; CMD 15
Skills Bluff +8, Stealth +14
--------------------
Special Abilities
--------------------
Fearless +2 to saves against fear. Her pony has AC 13 and hp 13."""
PCGEN = """Name:       Wren Tolliver
Race:       Halfling
Classes:    Rogue3
Hit Points: 21
Speed:      Walk 20 ft.

Stat    Score   Mod

STR     10      (+0)
DEX     16      (+3)
CON     12      (+1)
INT     13      (+1)
WIS     10      (+0)
CHA     14      (+2)

-------------------------- Skills --------------------------
Skill                   Total   Rnk     Stat    Msc
Bluff                   8       6.0     2       0
Stealth                 14      6.0     4       4

-------------------------- Feats ---------------------------
Weapon Finesse

-------------------- Special Abilities ---------------------
Trapfinding

-------------------------- Combat --------------------------

    Total / Touch / Flat Footed
AC: 18    / 15    / 14

Initiative:   +4
BAB:          +2
Melee tohit:  +3
Ranged tohit: +7

Fortitude:    +3
Reflex:       +8
Will:         +2

Dagger:
to hit:       +7
damage:       1d3
critical:     19-20/x2

Mwk rapier:
to hit:       +8
damage:       1d4
critical:     18-20/x2

Sling:
to hit:       +7
damage:       1d3
critical:     20/x2
range:        50 ft."""
PATHBUILDER = """Wren Tolliver    Rogue 3
CG Small Halfling Humanoid
Perception +4; keen eyes
Languages Common
Skills Bluff +8, Stealth +14
Str +0, Dex +3, Con +1, Int +1, Wis +0, Cha +2
Items Leather
AC 18; Fort +3, Ref +8, Will +2
HP 21
Speed 25 feet
Melee Dagger +7 (Agile, Thrown 10 ft.), Damage 1d3/19-20 P
Melee ◆ Mwk rapier +8 [+3/-2] (Deadly d8, Finesse), Damage 1d4/18-20 P
Precision Damage Sneak Attack 1d6
Ranged Sling +7 (Propulsive), Damage 1d3 B"""


@pytest.mark.parametrize("text", [HERO_LAB, PCGEN, PATHBUILDER], ids=["Hero Lab", "PCGen", "Pathbuilder"])
def test_what_character_builders_export(text):
    block = read_stat_block(text)
    assert (block.name, block.level, block.hp, block.ac, block.initiative) == ("Wren Tolliver", 3, 21, 18, 4)
    assert (block.fortitude, block.reflex, block.will, block.unread) == (3, 8, 2, ())
    assert [score // 2 for score in block.scores.values()] == [5, 8, 6, 6, 5, 7]
    assert block.skills == {"Bluff": 8, "Stealth": 14}
    assert told(block) == "Dagger 7 1d3 19-20/x2 | Mwk rapier 8 1d4 18-20/x2 | Sling 7 1d3"


ACTIONS = """
Jaw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage.
Tail. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 3 (1d6) bludgeoning damage.
Hurl Rocks. Ranged Weapon Attack: +2 to hit, range 20/60 ft., one target. Hit: 2 (1d4) bludgeoning damage."""


@pytest.mark.parametrize(
    ("multiattack", "wanted"),
    [
        ("It makes two attacks: one with its jaw and one with its tail.", "JT H"),
        ("It can roar. It then makes three attacks: two with its tails and one with its jaw.", "TTJ H"),
        ("It makes two jaw attacks and one tail attack.", "JJT H"),
        ("It makes two attacks with its tail, roars, and makes one attack with its jaw.", "TTJ H"),
        ("It makes two jaw attacks. If both hit, it can make one tail attack.", "JJ T H"),
        ("It makes two attacks: one with its jaw and one with its tail or two with its hurl rocks.", "JT HH"),
        ("It makes two attacks: one with its jaw and one with its tail or hurl rocks.", "JT JH"),
        ("It makes three attacks, either with its tail or its jaw.", "TTT JJJ H"),
        ("It makes two attacks, using Tail or Hurl Rocks in any combination.", "TT HH J"),
        ("It makes three melee attacks or two ranged attacks.", "JJJ TTT HH"),
        ("It makes two attacks, only one of which can be a jaw attack.", "TT HH J"),
    ],
)
def test_multiattack(multiattack, wanted):
    block = read_stat_block(f"{START}Multiattack. {multiattack}{ACTIONS}")
    assert " ".join("".join(attack.name[0] for attack in full) for full in block.full_attacks) == wanted


def test_an_attack_is_found_whatever_stands_before_it_or_else_is_named():
    jaw = ACTIONS.split("\n")[1]
    block = read_stat_block(
        f"{START}Spells. At will: Light, Mage Hand\n{jaw}\n{jaw.replace('Jaw', 'Old fang')}"
    )
    assert told(block) == "Jaw 5 1d8+3 | Old fang 5 1d8+3"
    block = read_stat_block(f"{START}{jaw} or else {jaw.lower()}")
    assert [unread.figure for unread in block.unread] == ["attack"]


def test_a_multiattack_that_cannot_be_read_is_named():
    block = read_stat_block(f"{START}Multiattack. It makes as many jaw attacks as it has heads.{ACTIONS}")
    assert ([unread.figure for unread in block.unread], len(block.full_attacks)) == (["Multiattack"], 3)


@pytest.mark.parametrize("case", [FIFTH_2014, FIFTH_2024], ids=lambda case: case["name"])
def test_a_fifth_edition_block_says_so_and_keeps_its_paragraphs(case):
    for text in (
        case["text"],
        textwrap.fill(case["text"], 45),
        re.sub(r"(?m)^(\w+\.)", r"***\1***", case["text"]),
    ):
        block = read_stat_block(text)
        assert "5e" in block.warnings[0] and block.missing == ()
        assert block.kept["Dust Sense"] == "It feels any step within 30 feet"
    with pytest.raises(Ambiguous, match="one after another"):
        read_stat_block(f"{case['text']}\n{case['text']}")
