"""Any text gives a stat block or a refusal, and no figure goes astray without a word."""

import random

import pytest

from bot.rules.characters import MAX_SKILLS
from bot.rules.damage import DamageLine
from bot.rules.errors import Refusal
from bot.rules.parsing.attack_lists import MAX_ATTACKS, MAX_FULL_ATTACKS
from bot.rules.parsing.sheets import read_ac, read_scores_or_none, read_skill_line
from bot.rules.parsing.tidying import MAX_NAME
from bot.rules.parsing.weapon_lines import read_weapon_line
from bot.rules.stat_blocks import MAX_BLOCK, read_stat_block, read_stat_blocks, transcribe
from tests.written_blocks import BLOCKS

PIECES = [
    *"019d+-–/.,;:()*x \n\t²½ſİı\0\ud800",
    *("1d8", "d%", "19-20", " plus ", " or ", " and ", "+5 melee ", "2 claws ", "(1d4)", "9" * 40, " hp)"),
    *("AC ", "hp 1 ", "Init +1 ", "Atk ", "Melee ", "Damage: ", "Skills: ", "Fort ", "Str 1 Dex ", "DR 5/"),
    *("6 shots", " Con", "\nOdd: ", "Tactics ", "Small Animal "),
    *(
        "\nOdd (Ex) ",
        "Will DC 12 ",
        "DC 999",
        " half",
        "immune to ",
        "fire resistance 0",
        "regeneration 999",
        '"',
    ),
    *(
        "\nJaw. ",
        "Hit: ",
        "Melee Weapon Attack: +1 to hit",
        "makes two ",
        "(CL 99th)",
        "0/day-bless, ",
        " touch ",
    ),
]


def mangled(text, rng):
    for _ in range(rng.randint(1, 12)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 3, 30]) :]
    return text


def read_or_refuse(read, text):
    try:
        return read(text)
    except Refusal as refusal:
        assert 0 < len(str(refusal).encode()) < 1000
        return []


def check(block):
    named = {*block.missing, *(unread.figure for unread in block.unread)}
    figures = {"hit points": block.hp, "AC": block.ac, "initiative": block.initiative, "level": block.level}
    assert {name for name, figure in figures.items() if figure is None} == named & set(figures)
    assert len(block.skills) <= MAX_SKILLS and len(block.full_attacks) <= MAX_FULL_ATTACKS
    for attacks in (block.attack, *block.full_attacks):
        assert len(attacks) <= MAX_ATTACKS
        assert all(0 < len(attack.name) <= MAX_NAME for attack in attacks)
    read_or_refuse(transcribe, block)


@pytest.mark.parametrize("seed", range(4))
def test_mangled_blocks(seed):
    rng = random.Random(seed)
    for case in BLOCKS * 6:
        for block in read_or_refuse(read_stat_blocks, mangled(case["text"], rng)):
            check(block)


@pytest.mark.parametrize("label", ["", "Atk: ", "Skills: "])
def test_blocks_at_the_size_limit(label):
    for piece in random.Random(label).sample(PIECES, 12):
        text = (f"hp 5; AC 10; {label}" + piece * MAX_BLOCK)[:MAX_BLOCK]
        for block in read_or_refuse(read_stat_blocks, text):
            check(block)


@pytest.mark.parametrize("read", [read_weapon_line, read_skill_line, read_scores_or_none, read_ac])
def test_mangled_lines(read):
    rng = random.Random(1)
    for text in (
        "2 axes +4/-1 melee (1d8+2/x3 plus 1d4 fire)",
        "Fort +7, Ride +2",
        "Str 9, Con —",
        "AC 15",
    ) * 80:
        read_or_refuse(read, mangled(text, rng))


def test_a_full_attack_reads_back_as_itself():
    rng = random.Random(2)
    for _ in range(150):
        printed, wanted = [], []
        for name in rng.sample(["claw", "+2 war pick", "tail slap", "longbow (+3 Str bonus)"], 2):
            count, bonuses = (
                rng.randint(1, 3),
                [rng.randint(-9, 45) for _ in range(rng.randint(1, 3))],
            )
            dice = rng.randint(1, 12), rng.choice([2, 4, 6, 20])
            line = DamageLine(*dice, rng.randint(-9, 30), rng.randint(15, 20), rng.randint(2, 4))
            damage = str(line).replace(" 20/", " ").replace(" ", "/")
            rider = rng.choice(["", " plus poison", " plus 1d4+1 Con", " and grab", "*"])
            run = "/".join(f"{bonus:+}" for bonus in bonuses)
            printed.append(f"{count} {name} {run} {rng.choice(['melee', 'ranged touch'])} ({damage}{rider})")
            one_for_each = bonuses.count(bonuses[0]) >= count
            wanted += [(bonus, line) for bonus in bonuses] * (1 if one_for_each else count)
        text = f"hp 5; AC 10; Atk {' and '.join(printed)}".replace("-", rng.choice("-–−"))
        (attacks,) = read_stat_block(text).full_attacks
        assert [(attack.to_hit, attack.damage) for attack in attacks] == wanted, text
