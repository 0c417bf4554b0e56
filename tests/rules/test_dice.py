"""Plain dice: what is typed, and what it comes to."""

import re
from random import Random

import pytest

from bot.rules.dice import MAX_DICE, MAX_TOTAL, Roll, roll
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.dice_notation import read_dice, split_comment
from bot.store.codec import decode, encode
from tests.stacking import Loaded

SPELLINGS = {
    "2d6+1": [
        "2D6 + 1",
        " 2 d 6+1. ",
        "２ｄ６＋１",
        "\ufeff2d6\xa0plus one",
        "/roll 2d6+1",
        "`2d6+1`",
        "+2d6+1",
        "[[2d6+1]]",
        "/r [[ 2d6 + 1 ]]",
    ],
    "1d20-1": ["d20 − 1", "1d20–1", "d20+-1", "d20 minus 1"],
    "1d100": ["d%", "1d%", "D 100", "d00"],
    "4d6kh3": [
        *("4d6k3", "4d6 KH 3", "4d6dl1", "4d6dl", "4d6d1", "4d6 drop lowest", "4d6, drop the lowest"),
        *("4d6 (drop lowest)", "4d6 drop 1", "4d6 keep 3", "4d6 keep highest three", "4d6 best 3"),
        *("4d6 keep the 3 highest", "4d6 drop the lowest die", "4d6droplowest"),
        *("4d6-L", "4d6 - l", "4d6-1L", "4d6 d1", "4d6 minus lowest"),
    ],
    "2d20kl1": ["2d20kl", "2d20 keep lowest", "2d20dh1", "2d20 drop highest", "2d20 worst", "2d20-H"],
    "2d20kh1+5": ["2d20kh+5", "2d20 keep highest + 5", "2d20 (drop lowest) +5"],
    "8d6/2": ["8d6 / 2", "8d6÷2"],
    "d66": ["D66", "d 66"],
    "3d6": ["3d6k3"],
    "3d6×10": ["3d6x10", "3d6 X 10", "3d6*10", "3d6 ✖️ 10", "3d6 times 10", "10*3d6"],
    "(2d6+1)×1000": ["(2d6+1)*1000", "( 2d6 + 1 ) × 1,000"],
}


@pytest.mark.parametrize(
    ("clean", "typed"), [(clean, typed) for clean in SPELLINGS for typed in SPELLINGS[clean]]
)
def test_every_spelling_is_the_same_roll(clean, typed):
    assert read_dice(typed) == read_dice(clean)
    assert read_dice(typed).text == clean


@pytest.mark.parametrize(
    ("text", "dice", "dropped", "total"),
    [
        ("2d6+1", [3, 4], [], 8),
        ("1d4-1d6-2", [1, 6], [], -7),
        ("4d6kh3", [2, 5, 2, 6], [2], 13),
        ("2d20kl1+3", [17, 4], [0], 7),
        ("5d6 drop highest 2", [6, 1, 5, 2, 3], [0, 2], 6),
        ("3d6x10+5", [1, 2, 3], [], 65),
        ("(2d6+1)*100", [3, 4], [], 800),
        ("1d6+1d4x10", [3, 2], [], 23),
        ("3d6/2", [1, 2, 4], [], 3),
        ("(2d6+3)/2", [1, 3], [], 3),
        ("3d10 d1", [7, 2, 9], [1], 16),
        ("4d6-L+1", [2, 5, 1, 6], [2], 14),
        ("d66", [3, 5], [], 35),
        ("d666", [3, 5, 1], [], 351),
        ("1d66", [47], [], 47),
        ("1d4+(1x10)", [3], [], 13),
        ("20-(1d6-1)x2", [4], [], 14),
    ],
)
def test_what_the_dice_come_to(text, dice, dropped, total):
    rng = Loaded()
    rng.dice = list(dice)
    result = roll(read_dice(text), rng)
    faces = [face for throw in result.throws for face in throw.faces]
    assert [face.value for face in faces] == dice
    assert [place for place, face in enumerate(faces) if face.dropped] == dropped
    assert result.total == total
    assert decode(Roll, encode(result)) == result


def test_every_side_comes_up_and_no_other():
    rng, formula = Random(1), read_dice("100d%")
    seen = {face.value for _ in range(15) for face in roll(formula, rng).throws[0].faces}
    assert seen == set(range(1, 101))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Which dice"),
        ("2-12", "no dice in"),
        ("2d6+", "stops short"),
        ("(2d6+1", "stops short"),
        ("2d6)", "“)”"),
        ("2d6 1", "“1”"),
        ("4d6 d4", "no + before “d4”"),
        ("d6 d4", "no + before “d4”"),
        ("4d6 d10", "no + before “d10”"),
        ("20x6d6", "from 1 to 100, not 120"),
        ("0x6d6", "rolls must be from 1 to 20"),
        ("2d6,100", "“,100”"),
        ("2d6+1.5", "“.5”"),
        ("2d6/0", "from 1 to"),
        ("2d6+4/2", "Only a whole roll"),
        ("2d6/2+4", "Only a whole roll"),
        ("(2d6/2)+4", "Only a whole roll"),
        ("1d8/19-20", "Only a whole roll"),
        ("2d6!", "“!”"),
        ("2d6²", "“²”"),
        ("2d6 fire", "“fire”"),
        ("2d6k", "which dice to keep"),
        ("4d6kh3kl1", "“kl1”"),
        ("4d6kh5", "from 1 to 4, not 5"),
        ("1d6 drop lowest", "leaves no dice"),
        ("1d6*1d6", "only by a number"),
        ("1d6x0", "from 1 to 1,000,000"),
        ("0d6", "from 1 to 100"),
        ("101d6", "from 1 to 100"),
        ("60d6+41d4", "from 1 to 100, not 101"),
        ("d0", "from 1 to 10,000"),
        ("d10001", "from 1 to 10,000"),
        ("d6+1000001", "to 1,000,000"),
        ("d6x1000000x1000000", "at most 1,000,000,000,000"),
        ("d6" + "+1" * 100, "at most 200 characters"),
        ("+".join(["d6"] * 60), "at most 200 characters"),
        ("(" * 200, "stops short"),
    ],
)
def test_a_refusal_names_the_cause_and_gives_an_example(text, cause):
    with pytest.raises(Invalid, match=re.escape(cause) + ".* Try 2d6"):
        read_dice(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [("1d4+1x10", "(1d4+1)x10"), ("100x4d6", "multiplier last"), ("2x(1d6+3)", "multiplier last")],
)
def test_a_multiplier_that_could_mean_two_things(text, advice):
    with pytest.raises(Ambiguous, match=re.escape(advice)):
        read_dice(text)


@pytest.mark.parametrize("text", ["6 4d6k3", "6x4d6k3", "6 × 4d6 drop lowest", "6#4d6-L", "[[6 4d6k3]]"])
def test_a_number_before_the_dice_repeats_the_roll(text):
    formula = read_dice(split_comment(text)[0])
    assert (formula.repeats, formula.text) == (6, "4d6kh3")


def test_the_largest_roll():
    assert roll(read_dice("100d10000x1000000"), Random(1)).total <= MAX_TOTAL


PIECES = [
    *"0126d%+-x*/(), .khl²٣×−\n\u200b\ud800",
    *(
        "2d6",
        "4d6",
        "d20",
        "+1",
        "+1d4",
        "-2",
        "x10",
        "(1d8+2)",
        "kh",
        "kl1",
        " drop lowest",
        " keep ",
        "9" * 30,
    ),
]


def test_any_text_is_refused_or_comes_to_what_its_tidy_form_says():
    rng, read = Random(1), 0
    for _ in range(6000):
        text = rng.choice(["", "3d6", "(d8"]) + "".join(rng.choices(PIECES, k=rng.choice([1, 2, 3, 6, 60])))
        try:
            formula = read_dice(text)
        except Invalid as refusal:
            assert 0 < len(str(refusal).encode()) < 1000
            continue
        read += 1
        again, result = read_dice(formula.text), roll(formula, rng)
        assert again.text == formula.text
        assert roll(again, Random(1)).total == roll(formula, Random(1)).total
        assert sum(len(throw.faces) for throw in result.throws) <= MAX_DICE
        # Python's own arithmetic is the judge, with each pool's dice put in its place.
        subtotals = [throw.subtotal for throw in result.throws]
        figures = re.sub(r"\d+d\d+(k[hl]\d+)?", "{}", formula.text)
        figures = figures.replace("d666", "{}{}{}").replace("d66", "{}{}").format(*subtotals)
        assert eval(figures.replace("×", "*").replace("/", "//")) == result.total, text
    assert read > 400
