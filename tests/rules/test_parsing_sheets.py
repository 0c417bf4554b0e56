"""Skills, scores and AC as books print them."""

import pytest

from bot.rules.errors import Invalid
from bot.rules.parsing.sheets import SkillLine, read_ac, read_scores_or_none, read_skill_line


@pytest.mark.parametrize(
    "text",
    [
        "Fort +7, Ref +8, Ride +2, AC 15",
        "AC 15 fortitude +7 Reflex save +8 Ride +2",
        "Ride 2; Saves: Fort 7, Ref 8; Defense 15",
    ],
)
def test_saves_and_ac_among_skills(text):
    assert read_skill_line(text) == SkillLine({"Ride": 2}, {"fortitude": 7, "reflex": 8}, 15, ())


def test_what_is_passed_over_is_said():
    line = read_skill_line(
        "Knowledge (architecture and engineering) +5, Speak Giant, Speak Language (any 2), "
        "Hide +4 (+8 in woods), Climb none; Racial Modifiers +4 Hide, +2 Spot"
    )
    assert line.skills == {"Knowledge (architecture and engineering)": 5, "Hide": 4, "Climb": None}
    assert set(line.passed_over) == {
        *("Speak Giant", "Speak Language (any 2)", "+8 in woods", "Racial Modifiers +4 Hide, +2 Spot")
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Fort +7, Str +3", "an ability"),
        ("Dexterity 14", "an ability"),
        ("AC +2", "no sign"),
        ("AC 0", "from 1 to 100"),
        ("Fort +7, Fortitude +2", "twice"),
        ("Ride", "can't read"),
        ("Ride +4, Spot 1.5", "can't read"),
    ],
)
def test_refused_skill_lines(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_skill_line(text)


@pytest.mark.parametrize(
    "text",
    ["Str 10, Con —", "Str 10 Con -", "Con –, Str - 10", "Str 10 (+0), Con — (+0)", "Con none, Str 10"],
)
def test_a_score_can_be_none(text):
    assert read_scores_or_none(text) == {0: 10, 2: None}


def test_a_dash_among_six_scores():
    assert read_scores_or_none("10 12 — 3 11 1") == {0: 10, 1: 12, 2: None, 3: 3, 4: 11, 5: 1}


@pytest.mark.parametrize("text", ["Str +2, Con —", "Str 0, Con —", "10 12 — 3 11", "Str -1"])
def test_a_dash_excuses_nothing_else(text):
    with pytest.raises(Invalid):
        read_scores_or_none(text)


@pytest.mark.parametrize("text", ["16", "16 (+2 Dex, +4 armor), touch 12", "Defense 16", "AC16", "16 or 19"])
def test_ac(text):
    assert read_ac(text) == 16


@pytest.mark.parametrize("text", ["touch 12", "10+2", "1d6", "12.5", "101", ""])
def test_refused_ac(text):
    with pytest.raises(Invalid, match="AC"):
        read_ac(text)
