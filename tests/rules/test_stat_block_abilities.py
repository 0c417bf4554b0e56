"""What a block's abilities become: lines of power where they are printed plainly, and otherwise text."""

import pytest

from bot.rules.characters import Counter
from bot.rules.everyday_powers import EVERYDAY_POWERS
from bot.rules.parsing.power_lines import read_power
from bot.rules.stat_blocks import read_creatures

START = "Grub\nInit +1\nAC 14\nhp 20\n"
BITE = "Melee bite +5 (1d6 plus poison), 2 claws +3 (1d4 plus numbness)\n"
FIFTH = "Senses passive Perception 10\n"
JAW = "Jaw. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage"


def read(rows):
    (transcript,) = read_creatures(START + rows)
    return transcript


CASES = {
    "SQ regeneration 5 (acid or fire)": ["Regeneration: always, regenerates 5 except acid or fire"],
    "SQ regeneration 5\nRegeneration (Ex): Only fire deals normal damage to it. Cold makes it slow.": [
        "Regeneration: always, regenerates 5 except fire"
    ],
    "SQ regeneration 2 (cold iron)": ['Regeneration: always, regenerates 2 except iron damage, "cold iron"'],
    "SQ Fast Healing 3, evasion": ["Fast healing: always, heals 3 a turn", "Evasion: always, evasion"],
    "SQ fast healing 2 (in water)": ['Fast healing: option, heals 2 a turn, "in water"'],
    "Immune fire, undead traits, paralysis; Resist acid 5, cold 10\nWeaknesses vulnerable to sonic": [
        "Resistances: always, resist acid 5, resist cold 10",
        "Immunities: always, immune fire, immune paralysed",
        "Weaknesses: always, vulnerable sonic",
    ],
    "SQ immunity to acid, cold and fire resistance 10, scent": [
        "Resistances: always, resist cold 10, resist fire 10",
        "Immunities: always, immune acid",
    ],
    "SQ immunity to poison, petrification, and cold, resistance to acid 5 and fire 10, sonic boom": [
        "Resistances: always, resist acid 5, resist fire 10",
        "Immunities: always, immune poison, immune cold",
    ],
    "SQ fire immunity, cold vulnerability": [
        "Immunities: always, immune fire",
        "Weaknesses: always, vulnerable cold",
    ],
    "Special Attacks sneak attack +2d6": ["Sneak attack: option, +2d6 damage"],
    "Special Attacks breath weapon (DC 15, 30-ft. cone, 6d6 cold)": [
        "Breath weapon: 6d6 cold, Reflex 15 half, every 1d4 rounds"
    ],
    "SA Breath weapon (60 ft. line of lightning 8d8, DC 20, 2/day)": [
        "Breath weapon: 8d8 electricity, Reflex 20 half, 2/day"
    ],
    "SA Breath weapon (cone, 4d6 fire, DC 13; or slumber, Will DC 13)": [
        "Breath weapon: 4d6 fire, Reflex 13 half, every 2 rounds, "
        '"cone, 4d6 fire, DC 13; or slumber, will DC 13"'
    ],
    "Aura dread (30 ft., shaken for 1d4 rounds, Will DC 16 negates)": [
        "Dread: area, Will 16 negates, shaken, 2 rounds"
    ],
    "Slag (Ex) Once every 1d4 rounds, it spits a 20-foot line that deals 4d6 points of fire damage "
    "(Reflex DC 14 half).": ["Slag: 4d6 fire, Reflex 14 half, every 2 rounds"],
    BITE + "Poison (Ex): Injury, Fortitude DC 13, initial and secondary damage 1d6 Str.": [
        'Poison: on hit with bite, Fortitude 13 negates, -3 Strength, "initial and secondary damage 1d6 Str"'
    ],
    BITE + "Poison (Ex) Bite—injury; save Fort DC 12; onset 1 day; effect 1d4 Con.": [
        'Poison: on hit with bite, Fortitude 12 negates, "onset 1 day; effect 1d4 Con"'
    ],
    BITE
    + "Numbness (Su) Whoever it claws must make a DC 12 Fortitude save or be paralyzed for 1d4+1 rounds.": [
        "Numbness: on hit with claw, Fortitude 12 negates, paralysed, 3 rounds"
    ],
    "Spell-Like Abilities (CL 7th)\nAt will—magic missile, light\n"
    "2/day—fireball (DC 16), mass hold person (DC 20)": [
        "Magic missile: 4d4+4 force",
        "Fireball: 7d6 fire, Reflex 16 half, 2/day",
    ],
    "Cleric Spells Prepared (CL 7th)\n2nd—hold person (2, DC 15)\n1st—cure light woundsD": [
        "Hold person: Will 15 negates, held, 7 rounds, 2/day",
        "Cure light wounds: heals 1d8+5, 1/day",
    ],
    "Damage Resistances fire, poison; slashing from nonmagical attacks\nCondition Immunities prone\n"
    + FIFTH: [
        "Resistances: always, resist fire, resist poison damage",
        "Immunities: always, immune prone",
    ],
    FIFTH + "Regeneration. It regains 10 hit points at the start of its turn. If it takes acid damage, "
    "this trait doesn't function on its next turn.": ["Regeneration: always, regenerates 10 except acid"],
    FIFTH + f"Actions\n{JAW}, and the target must make a DC 11 Constitution saving throw, taking 9 (2d8) "
    "poison damage on a failed save, or half as much on a success.": [
        "Poison: on hit with jaw, 2d8 poison damage, Fortitude 11 half"
    ],
    FIFTH
    + "Actions\nBreath Weapons (Recharge 5–6). It uses one of the following.\nFrost Breath. Each creature "
    "in a cone must make a DC 13 Constitution saving throw, taking 18 (4d8) cold damage on a failed save, "
    "or half as much on a success.": ["Frost Breath: area, 4d8 cold, Fortitude 13 half, every 3 rounds"],
    FIFTH
    + "Actions\nRoar (1/Day). Wisdom Saving Throw: DC 12, each creature within 30 feet. Failure: 7 (2d6) "
    "Thunder damage, and the target has the Frightened condition until the end of its next turn. "
    "Success: Half damage only.": ["Roar: area, 2d6 sonic, Will 12 half, frightened, 1 round, 1/day"],
}


@pytest.mark.parametrize("rows", CASES, ids=lambda rows: rows[-40:])
def test_what_is_printed_plainly_is_played(rows):
    assert list(read(rows).creature.sheet.powers) == [read_power(line) for line in CASES[rows]]


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("Special Attacks trample (2d6+9, DC 18)", "Trample"),
        ("Special Attacks breath weapon", "Breath weapon"),
        (BITE + "Special Attacks numbness (1d4 rounds, DC 13)", "Numbness"),
        ("Burst (Ex) When killed, it bursts for 2d6 fire damage (Reflex DC 12 half).", "Burst"),
        ("Gaze (Su) As a move action, DC 12 Will save or be dazed, then a DC 14 Fortitude save.", "Gaze"),
        (
            FIFTH + "Pounce. If it leaps, the target must make a DC 12 Dexterity saving throw or be prone.",
            "Pounce",
        ),
    ],
)
def test_what_would_be_a_guess_is_named_as_text(rows, name):
    transcript = read(rows)
    assert (transcript.creature.sheet.powers, transcript.text_only) == ((), (name,))


@pytest.mark.parametrize(
    "rows",
    [
        "Immune fire (60 points)",
        "Gear ring of fire resistance 10",
        "Spells Known 3rd—fireball (DC 15)",
        "TACTICS\nBefore Combat It gains Resist fire 10 and fast healing 2.\nSTATISTICS",
    ],
)
def test_what_is_not_its_own_or_lacks_a_figure_is_not_played(rows):
    assert read(rows).creature.sheet.powers == ()


def test_the_spells_that_are_read_are_everyday_ones():
    listed = ", ".join(f"{name} (DC 14)" for name in (*EVERYDAY_POWERS, "Mage armor", "Wish"))
    powers = read(f"Spell-Like Abilities (CL 5th)\n1/day—{listed}").creature.sheet.powers
    spells = list(EVERYDAY_POWERS)[: list(EVERYDAY_POWERS).index("Potion")]
    assert {power.name.replace("armor", "armour") for power in powers} == set(spells)


def test_spells_of_one_level_share_their_slots():
    sheet = read("Sorcerer Spells Known (CL 6th)\n3rd (4/day)—fireball (DC 17), haste").creature.sheet
    assert [power.counter for power in sheet.powers] == ["Level 3 slots"] * 2
    assert sheet.counters == {"Level 3 slots": Counter(4, most=4, refills=True)}


def run_in_caster(classes, spells):
    (transcript,) = read_creatures(f"Mara, female human {classes}: CR 5; hp 19; Init +2; AC 12. {spells}")
    return transcript.creature.sheet


def test_a_run_in_list_takes_its_level_from_the_class_and_its_dcs_from_each_circle():
    spells = (
        "Spells Prepared (4/4/3/2; save DC 13 + spell level): 0—light; "
        "1st—magic missile (2), burning hands; 3rd—fireball, lightning bolt (DC 18)."
    )
    assert list(map(str, run_in_caster("Wiz5", spells).powers)) == [
        "Magic missile: 3d4+3 force damage, 2/day",
        "Burning hands: area, 5d4 fire damage, Reflex 14 half, 1/day",
        "Fireball: area, 5d6 fire damage, Reflex 16 half, 1/day",
        "Lightning bolt: area, 5d6 electricity damage, Reflex 18 half, 1/day",
    ]
    for classes in ("Rgr5", "Wiz3/Clr2"):
        assert run_in_caster(classes, spells).powers == ()


def test_a_run_in_list_of_spells_known_gives_the_slots_of_each_circle():
    sheet = run_in_caster(
        "Sor4", "Spells Known (6/7/4; base DC 13 + spell level): 0—light; 1st—burning hands."
    )
    assert list(map(str, sheet.powers)) == [
        "Burning hands: area, 4d4 fire damage, Reflex 14 half, costs Level 1 slots"
    ]
    assert sheet.counters == {"Level 1 slots": Counter(7, most=7, refills=True)}


def test_regeneration_that_nothing_stops_is_played_with_a_warning():
    transcript = read("SQ regeneration 5, scent")
    assert list(map(str, transcript.creature.sheet.powers)) == ["Regeneration: always, regenerates 5"]
    assert "stop its regeneration" in transcript.warnings[0] and transcript.text_only == ("Scent",)


@pytest.mark.parametrize(
    ("rows", "figures"),
    [
        ("AC 15, touch 11, flat-footed 14 (+1 Dex)\nBase Atk +2; Grp +7", (11, 14, 7)),
        ("AC 15 (flat-footed 14, touch 0)\nBase Attack/Grapple: +6/–2", (0, 14, -2)),
        ("AC: 15\nTouch AC: 12\nFlat-footed: 13\nGrapple: +3", (12, 13, 3)),
        ("AC 15\nBase Atk +6/+1; CMB +5 (+9 grapple)", (None, None, 9)),
        ("AC 15\nBAB +6/+1", (None, None, None)),
    ],
)
def test_the_other_acs_and_grapple(rows, figures):
    sheet = read_creatures(f"Grub\nhp 20\n{rows}")[0].creature.sheet
    assert (sheet.touch, sheet.flat_footed, sheet.grapple) == figures


def test_extra_dice_of_the_fifth_edition():
    weapon = read(
        f"{JAW}, or 8 (1d10 + 3) piercing damage if it charges, plus 3 (1d6) fire damage."
    ).creature.weapon
    assert (list(map(str, weapon.design.extras)), weapon.design.damage_type) == (["1d6 fire"], None)
    assert "if it charges" in weapon.design.note
