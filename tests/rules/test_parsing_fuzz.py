"""Any text gives a value or a refusal, and a line always reads back as itself."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.damage import DamageLine
from bot.rules.errors import Refusal
from bot.rules.parsing.card_names import read_card
from bot.rules.parsing.dc import read_dc, using_in_dc
from bot.rules.parsing.name_lists import read_mentions
from bot.rules.parsing.newcomers import read_newcomers
from bot.rules.parsing.sheets import read_scores, read_skill_line
from bot.rules.parsing.skill_names import read_using
from bot.rules.parsing.target_lists import read_armoured, read_head_count, read_unit, split_list
from bot.rules.parsing.tidying import read_name
from bot.rules.parsing.weapon_lines import has_dice, read_weapon_line

NAMES = ["Guard", "Guard 1", "Guard 2", "Strength", "Salt and Pepper", "Smith, John"]


def mentions(text):
    return read_mentions(text, NAMES, str)


def using(text):
    return read_using(text, NAMES)


READERS = [
    *(mentions, using, using_in_dc, read_newcomers),
    *(read_card, read_dc, read_weapon_line, has_dice, split_list, read_armoured, read_unit),
    *(read_head_count, read_scores, read_skill_line, read_name),
]
# Random characters alone seldom get past a reader's first check.
PIECES = [
    *"0127dx+-–/.,;:()*% \n♠²½٣５🃏\u200b\ud800",
    *("19", "20", "1d8", "d6", "9" * 30, "crit", "range", "ft", "AC", "pair", "save", "Str", "none", " and "),
    *("Guard", " · ", "DC ", '"', "&"),
]
TEXTS = st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def value_or_refusal(read, text):
    try:
        read(text)
    except Refusal as refusal:
        # It must fit in a message and be sendable.
        assert 0 < len(str(refusal).encode()) < 1000


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(TEXTS)
def test_any_text_gives_a_value_or_a_refusal(text):
    for read in READERS:
        value_or_refusal(read, text)


@pytest.mark.parametrize("read", READERS, ids=lambda read: read.__name__)
def test_text_at_and_past_the_size_limits(read):
    for piece in PIECES:
        for size in (200, 2000, 6000):
            value_or_refusal(read, ("1d8 " + piece * size)[:size])
            value_or_refusal(read, (piece * size)[:size])


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(
    st.builds(
        DamageLine,
        *(st.integers(1, 100), st.integers(2, 100), st.integers(-1000, 1000)),
        *(st.integers(2, 20), st.integers(1, 10)),
    ),
    st.sampled_from(["{}", "Colt .45 +3 ranged ({})", "Damage: {}, piercing, range 30 ft."]),
    st.sampled_from(["-", "–", "−", " - "]),
    st.sampled_from(["x", "X", "×", " × "]),
)
def test_a_line_reads_back_as_itself(line, frame, dash, times):
    assert read_weapon_line(frame.format(str(line).replace("-", dash).replace("x", times))).damage == line
