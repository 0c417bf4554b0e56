"""Stat blocks as people paste them, and what the reader says of whatever it could not use."""

import re
import textwrap

import pytest

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.stat_blocks import MAX_BLOCK, Unread, read_stat_block, read_stat_blocks
from tests.written_blocks import (
    ADVENTURE,
    BLOCKS,
    HEADED,
    LATE_EDITION,
    MODERN,
    OLDER_ROWS,
    ROWS,
    figures_of,
)

PASTES = {
    "as written": lambda text: text,
    "one line": lambda text: " ".join(text.split()),
    "blank lines": lambda text: re.sub("[\t\n]", "\n\n", text),
    "bold": lambda text: re.sub(r"(?m)(^|; )([A-Za-z][A-Za-z/]*:?)", r"\1**\2**", text),
    "hyphens": lambda text: re.sub("[–—]", "-", text),
    "minus signs": lambda text: text.replace("–", "−").replace("—", "–"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n").replace(" ", "\xa0"),
    "footnotes": lambda text: text.replace("), ", ")², ").replace(", Will", "†, Will"),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "markdown table": lambda text: re.sub(r"(?m)^(.*)\t(.*)$", r"| \1 | \2 |", text),
    **{
        f"wrapped at {width}": lambda text, width=width: "\n".join(
            textwrap.fill(line.replace("\t", " "), width) for line in text.replace("–", "-").split("\n")
        )
        for width in (29, 37, 44, 60)
    },
}
PLAIN = "Drifter: hp 9; Init +1; AC 12; Atk knife +2 melee (1d4); SV Fort +1, Ref +2, Will +0"


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("case", BLOCKS, ids=lambda case: case["name"])
def test_any_paste_gives_the_same_figures(case, paste):
    block = read_stat_block(PASTES[paste](case["text"]))
    assert (block.name, figures_of(block), block.unread) == (case["name"], case["want"], ())
    assert block.abilities.powers == read_stat_block(case["text"]).abilities.powers


def test_the_rest_of_a_block():
    block = read_stat_block(ROWS["text"])
    assert (block.level, block.base_attack, block.passed_by, block.missing) == (7, 7, "silver or magic", ())
    assert [(attack.name, attack.to_hit, attack.melee, attack.touch) for attack in block.attack] == [
        ("Pincer", 11, True, False),
        ("Spit", 5, False, True),
    ]
    (spit,) = block.full_attacks[1]
    assert (spit.damage, spit.note) == (None, "1d4 Dexterity damage")
    sting = block.full_attacks[0][2]
    assert (sting.note, list(map(str, sting.extras))) == ("poison", ["1d4 acid"])
    assert block.kept["Speed"] == "30 ft. (6 squares), burrow 15 ft"
    assert block.kept["Feats"] == "Iron Will, Power Attack, Improved Initiative"
    assert "+14 against thirst" in block.kept["Saves"]
    assert "+6 in sand" in block.kept["Skills"]


@pytest.mark.parametrize(
    ("case", "level", "full_attacks"),
    [
        (OLDER_ROWS, 3, [["Claw", "Claw", "Bite"]]),
        (ADVENTURE, 7, [["+1 longsword"] * 2, ["Shortbow"] * 2]),
        (MODERN, 4, [["Service pistol"] * 2, ["Baton"]]),
        (HEADED, 5, [["Bite", "Claw", "Claw"], ["Ember"]]),
        (LATE_EDITION, 4, [["Slam", "Slam", "Gore"]]),
    ],
)
def test_levels_and_the_names_of_attacks(case, level, full_attacks):
    block = read_stat_block(case["text"])
    assert block.level == level
    assert [[attack.name for attack in full] for full in block.full_attacks] == full_attacks
    assert not [attack.warnings for full in block.full_attacks for attack in full if attack.warnings]


def test_class_levels_serve_without_hit_dice():
    assert read_stat_block(PLAIN.replace("Drifter", "Drifter, female human Rog2/Ftr1")).level == 3


def test_a_block_typed_in_lower_case():
    block = read_stat_block("drifter: hp 9, init +1, ac 12, atk knife +2 melee (1d4), fort +1 ref +2 will 0")
    assert figures_of(block) == figures_of(read_stat_block(PLAIN))


def test_what_is_missing_is_named():
    block = read_stat_block("hp 9; AC 12; Fort +1, Ref —; Str 10, Dex 12, Con —")
    assert block.scores == {0: 10, 1: 12, 2: None}
    assert block.missing == (
        *("name", "level", "initiative", "base attack", "attacks", "Will"),
        *("Intelligence", "Wisdom", "Charisma"),
    )
    assert block.warnings == ("It has no Reflex save.",)


@pytest.mark.parametrize(
    ("printed", "pasted", "figure", "text"),
    [
        ("hp 9", "hp 2d8", "hit points", "2d8"),
        ("hp 9", "HD 2d8+2", "hit points", "2d8+2"),
        ("hp 9", "hp 10000", "hit points", "10000"),
        ("AC 12", "AC: varies", "AC", "varies"),
        ("AC 12", "AC 120", "AC", "120"),
        ("Init +1", "Init: see text", "initiative", "see text"),
        ("Ref +2", "Ref ?2", "Reflex", "Fort +1, Ref ?2, Will +0"),
        ("(1d4)", "(1d4 7)", "attack", "knife +2 melee (1d4 7)"),
        ("(1d4)", "(ld4)", "attack", "knife +2 melee (ld4)"),
        ("knife +2 melee (1d4)", "99 knives +2 melee (1d4)", "attack", "99 knives +2 melee (1d4)"),
        ("Will +0", "Will +0; Skills: Ride +2, Spot +1.5", "skills", "Spot +1.5"),
        ("Will +0", "Will +0; Skills: Ride +2, Ride +4", "skills", "Ride +4"),
        ("Will +0", "Will +0; SQ stone hide (DR 5/magic)", "damage reduction", "DR 5/magic)"),
    ],
)
def test_what_cannot_be_read_is_named(printed, pasted, figure, text):
    block = read_stat_block(PLAIN.replace(printed, pasted))
    assert block.unread == (Unread(figure, text),)
    assert block.damage_reduction == 0


def test_of_two_figures_the_first_counts():
    block = read_stat_block(PLAIN.replace("hp 9", "hp 9, 7, 4").replace("AC 12", "AC 12 or 16"))
    assert (block.hp, block.ac, block.kept["Armor Class"]) == (9, 12, "or 16")
    assert "first figure" in block.warnings[0]


def test_a_misspelt_label_is_read_and_a_strange_one_is_kept():
    text = ROWS["text"].replace("Initiative:", "Initative:").replace("Environment:", "Haunts:")
    block = read_stat_block(text)
    assert (block.initiative, block.kept["Haunts"]) == (-1, "Warm deserts")


SIDE_BY_SIDE = """\tDust Imp\tDust Lord
\tSmall Elemental (Air)\tLarge Elemental (Air)
Hit Dice:\t1d8 (4 hp)\t6d8+6 (33 hp)
Initiative:\t+3\t+5
Armor Class:\t14 (+1 size, +3 Dex)\t18 (–1 size, +5 Dex, +4 natural)
Full Attack:\tSlam +2 melee (1d4)\t2 slams +8 melee (1d8+2)
Special Qualities:\t—\tDamage reduction 5/—
Saves:\tFort +0, Ref +5, Will +0\tFort +3, Ref +10, Will +2
Environment:\tAny desert"""


@pytest.mark.parametrize("between", ["\t", "\n", "\n\n", "    ", " | "])
def test_creatures_side_by_side(between):
    blocks = read_stat_blocks(SIDE_BY_SIDE.replace("\t", between))
    figures = [
        (block.name, block.hp, block.ac, block.reflex, len(block.full_attacks[0]), block.damage_reduction)
        for block in blocks
    ]
    assert figures == [
        ("Dust Imp", 4, 14, 5, 1, 0),
        ("Dust Lord", 33, 18, 10, 2, 5),
    ]
    assert [block.kept["Environment"] for block in blocks] == ["Any desert"] * 2


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        (SIDE_BY_SIDE, Ambiguous, "2 creatures side by side: “Dust Imp”, “Dust Lord”"),
        (SIDE_BY_SIDE.replace("\t", " "), Ambiguous, "side by side.*can't tell their columns"),
        (SIDE_BY_SIDE.replace("—\tDamage", "\tDamage"), Ambiguous, "can't tell their columns"),
        (SIDE_BY_SIDE.replace("\t+3\t", "\t"), Ambiguous, "can't tell their columns"),
        *((f"{case['text']}\n\n{case['text']}", Ambiguous, "one after another") for case in BLOCKS),
        ("", Invalid, "not a stat block.*Try"),
        ("The stage is late, and the attack will come at 3.", Invalid, "not a stat block"),
        ("x" * (MAX_BLOCK + 1), Invalid, "at most 12,000"),
        ("Ⅷ" * (MAX_BLOCK // 2), Invalid, "at most 12,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(text, kind, cause):
    with pytest.raises(kind, match=cause):
        read_stat_block(text)


def test_the_example_in_the_refusal_reads():
    with pytest.raises(Invalid) as refusal:
        read_stat_block("")
    assert read_stat_block(str(refusal.value).partition("Try ")[2]).hp == 11


def test_a_players_sheet_with_a_line_for_each_figure():
    block = read_stat_block(
        "Name: Ada Vane\nLevel: 3\nStr: 10 (+0)\nDex: 16 (+3)\nCon: 12\nInt: 11\nWis: 13\nCha: 8\nHP: 21\n"
        "AC: 13\nFort: +2\nRef: +6\nWill: +2\nAttacks: Revolver +5 ranged (1d8+1)\nSneak Attack: +2d6"
    )
    assert (block.name, block.level, block.hp, block.ac, block.will) == ("Ada Vane", 3, 21, 13, 2)
    assert list(block.scores.values()) == [10, 16, 12, 11, 13, 8]
    assert [(attack.to_hit, str(attack.damage)) for attack in block.attack] == [(5, "1d8+1 20/x2")]
    assert block.kept["Sneak Attack"] == "+2d6"


@pytest.mark.parametrize(
    "printed",
    ["damage reduction5/iron", "damage resistance 5/iron", "dam. reduction (5/iron)", "DR: 5 / iron"],
)
def test_misprinted_damage_reduction(printed):
    block = read_stat_block(f"{PLAIN}; SQ scent, {printed}, keen eyes")
    assert (block.damage_reduction, block.passed_by) == (5, "iron")


def test_the_description_after_a_block_is_only_text():
    block = read_stat_block(ROWS["text"] + "\nIts young have AC 12 and hp 4.\nSkills: Hide +8 as a pup.")
    assert (figures_of(block), block.unread) == (ROWS["want"], ())
    assert block.kept["Skills (2)"] == "Hide +8 as a pup"


def test_of_a_skills_two_figures_the_first_counts():
    assert read_stat_block(f"{PLAIN}; Skills: Hide +4 or +6, Spot +1/+3").skills == {"Hide": 4, "Spot": 1}


def names_of_attacks(text):
    return [[attack.name for attack in full] for full in read_stat_block(text).full_attacks]


@pytest.mark.parametrize("between", ["\n", " ", " or\n", "; "])
@pytest.mark.parametrize("colon", ["", ":"])
def test_each_further_melee_row_is_another_full_attack(between, colon):
    rows = ["Melee{} bite +2 (1d6) and\nclaw +0 (1d3)", "Melee{} sabre +3 (1d8)", "Ranged{} javelin +3 (1d6)"]
    text = "Ghoul\nAC 14\nhp 13\n" + between.join([*rows, "Melee{} kick +1 (1d4)"]).replace("{}", colon)
    assert names_of_attacks(text) == [["Bite", "Claw"], ["Sabre"], ["Kick"], ["Javelin"]]


@pytest.mark.parametrize(
    "scores",
    [
        "STR DEX CON INT WIS CHA\n8 (-1) 14 (+2) — 10 (+0) 9 (-1) 7 (-2)",
        "| Str | Dex | Con | Int | Wis | Cha |\n| 8 | 14 | — | 10 | 9 | 7 |",
        "STRENGTH: 8\nDEXTERITY: 14\nCONSTITUTION: —\nINTELLIGENCE: 10\nWISDOM: 9\nCHARISMA: 7",
        "Str 8, Dex 14, Con __, Int 10, Wis 9, Chr 7",
    ],
)
def test_scores_as_sheets_lay_them_out(scores):
    block = read_stat_block(f"Ada\nhp 9\nAC 12\n{scores}")
    assert block.scores == dict(enumerate([8, 14, None, 10, 9, 7])) and not block.unread


def test_a_sheet_on_one_line_keeps_its_unlabelled_scores_and_saves():
    block = read_stat_block(
        "Ada HP: 24 AC: 15 Init: +3 STR 10 DEX 17 CON 12 INT 10 WIS 13 CHA 8 Fort +4 / Ref +6 / Will +2 "
        "Attacks: Colt +6 (2d6) Skills: Ride +7"
    )
    assert (block.scores[1], block.fortitude, block.reflex, block.will) == (17, 4, 6, 2)


def test_a_list_of_weapons_serves_for_attacks():
    sheet = "Bo\nHP: 9\nAC: 13\nWeapons: Sabre +6/+1 (1d6), Knife +3 (1d4)"
    assert names_of_attacks(sheet) == [["Sabre", "Sabre"], ["Knife"]]
    assert names_of_attacks(f"{sheet}\nAttack: Kick +1 (1d3)") == [["Kick"]]


@pytest.mark.parametrize("spell", [str, str.upper])
def test_the_damage_row_finds_its_attack(spell):
    text = "hp 9\nAC: 13\nAttacks: 2 hooves +3 melee; or bow (+4) +5 ranged\nDamage: Hoof 1d6+2; or bow 1d8+4"
    block = read_stat_block(spell(text))
    assert [attack.damage.bonus for full in block.full_attacks for attack in full] == [2, 2, 4]


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Tex (Fast Hero\n3/Gunslinger 2)", "Tex"),
        ("Ada Quill, female human\nGunslinger 3", "Ada Quill"),
        ("Ada Quill, female human Gunslinger\n3", "Ada Quill"),
        ("Werewolf,\nHybrid Form", "Werewolf, Hybrid Form"),
    ],
)
def test_a_wrapped_heading_keeps_its_name(heading, name):
    assert read_stat_block(f"{heading}\nhp 9; AC 13").name == name
