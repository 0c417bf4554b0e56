"""Targets, scores, skills and names, as people type them."""

from dataclasses import astuple

import pytest

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.matching import containing, pick
from bot.rules.parsing.sheets import read_scores, read_skill_line
from bot.rules.parsing.target_lists import read_armoured, read_head_count, read_unit, split_list
from bot.rules.parsing.tidying import read_name


def targets(text, read=read_armoured):
    return [astuple(read(part)) for part in split_list(text)]


@pytest.mark.parametrize(
    "text",
    [
        *("10, 15", "10,15,", "10 15", "10/15", "10 and 15", "１０、１５", "10;15", "10\n15"),
        *("AC 10, AC 15", "pair, two pair", "pair and 2 pair", "10, and 15."),
    ],
)
def test_unnamed_targets(text):
    assert targets(text) == [(None, 10), (None, 15)]


@pytest.mark.parametrize(
    "text",
    [
        "Bandit 13, Guard two pair",
        "Bandit: 13; Guard: 2 pair",
        "Bandit 13 / Guard 15",
        "Bandit 13|Guard 15",
        "Bandit13,Guard 2 pair",
        "Bandit AC 13 and Guard AC two pair",
        "Bandit (AC 13) & Guard(two pairs)",
        "Bandit — 13, Guard–15",
        "Bandit：１３，Guard＝１５",
        "Bandit [13]\r\nGuard a two pair or better",
    ],
)
def test_named_targets(text):
    assert targets(text) == [("Bandit", 13), ("Guard", 15)]


@pytest.mark.parametrize(
    ("text", "name", "ac"),
    [
        ("Bandit 2 13", "Bandit 2", 13),
        ("Bandit 2: pair", "Bandit 2", 10),
        ("Bandit 2 - pair", "Bandit 2", 10),
        ("Bandit 2 (pair)", "Bandit 2", 10),
        ("Bandit 3 flush", "Bandit 3", 30),
        ("Guard A pair", "Guard A", 10),
        ("Royal Guard straight flush", "Royal Guard", 45),
        ("Smith and Wesson 12", "Smith and Wesson", 12),
        ("Unit 7 gunner: 15", "Unit 7 gunner", 15),
        ("Bandit (left) 12", "Bandit (left)", 12),
        ("3 bandits 12", "3 bandits", 12),
        ("Isaac 12", "Isaac", 12),
        ("José O’Hara 12", "José O’Hara", 12),
    ],
)
def test_where_a_name_ends(text, name, ac):
    assert targets(text) == [(name, ac)]


@pytest.mark.parametrize(
    ("text", "kind", "cause"),
    [
        ("Bandit 13 Guard 15", Ambiguous, "commas"),
        ("Bandit: 13 Guard: 15", Ambiguous, "commas"),
        ("Bandit pair Guard flush", Ambiguous, "commas"),
        ("10 - 15", Ambiguous, "commas"),
        ("pair flush", Ambiguous, "commas"),
        ("10 15 flush", Ambiguous, "commas"),
        ("Bandit 1 pair, Bandit 2 pair", Ambiguous, "two ways"),
        ("Bandit", Invalid, "needs an AC"),
        ("Guard Two", Invalid, "needs an AC"),
        ("Bandit -3", Invalid, "needs an AC"),
        ("Bandit 1.5", Invalid, "needs an AC"),
        ("Bandit 101", Invalid, "from 1 to 100"),
    ],
)
def test_refused_targets(text, kind, cause):
    with pytest.raises(kind, match=cause):
        targets(text)


@pytest.mark.parametrize(
    "text",
    [
        *("Guard 5+", "Guard5+", "Guard ５＋", "Guard (5+)", "Guard – 5 +", "Guard: 5", "Guard (5)"),
        *("Guard save 5", "Guard Sv 5+", "Guard 5+ save", "Guard saves on 5+", "Guard (save: 5)"),
    ],
)
def test_a_unit_with_a_save(text):
    assert targets(text, read_unit) == [("Guard", 5)]


def test_other_units():
    assert targets("4 + 5+ 6", read_unit) == [(None, 4), (None, 5), (None, 6)]
    assert targets("Bandit 2, Bandit 3 4+, Mule no save, Lifesave 5", read_unit) == [
        *[("Bandit 2", None), ("Bandit 3", 4), ("Mule", 7), ("Lifesave 5", None)]
    ]


@pytest.mark.parametrize("text", ["Guard 8+", "0", "Guard +5", "Guard 5+ Bandit 4+", "Guard 3.5+"])
def test_refused_units(text):
    with pytest.raises(Invalid, match=r"Try Guard 5\+"):
        read_unit(text)


def test_head_counts():
    assert [read_head_count(text) for text in (" ３ ", "0", "25", "3, 4", "Guard")] == [3, 0, 25, None, None]
    with pytest.raises(Invalid, match="0 to 25"):
        read_head_count("26")


@pytest.mark.parametrize(
    "text",
    [
        *("10 16 12 11 13 8", "10/16/12/11/13/8", "10–16–12–11–13–8", "[10, 16, 12, 11, 13, 8]"),
        "１０ １６ １２ １１ １３ ８",
        "Abilities: Str 10, Dex 16, Con 12, Int 11, Wis 13, Cha 8.",
        "STR 10 (+0) DEX 16 (+3) CON 12 (+1) INT 11 (0) WIS 13 (+1) CHA 8 (−1)",
        "Str 10 +0, Dex 16 +3, Con 12 +1, Int 11 +0, Wis 13 +1, Cha 8 -1",
        "STR DEX CON INT WIS CHA\n10 16 12 11 13 8",
        "8 charisma, 13 wisdom, 11 intel, 12 const, 16 dex and 10 strength",
        "str10 dex=16 con:12 int-11 wis (13) chr - 8",
    ],
)
def test_score_lines(text):
    assert read_scores(text) == {0: 10, 1: 16, 2: 12, 3: 11, 4: 13, 5: 8}


def test_some_scores_by_name():
    assert read_scores("Wis 9, Dex 16") == {4: 9, 1: 16}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Str +2, Dex +1", "modifiers"),
        ("Str:-1", "modifiers"),
        ("10 16 12 10 12 -8", "Try six"),
        ("Str 10.5", "whole"),
        ("10 16 12 10 12", "can't read"),
        ("Str 18/00", "can't read"),
        ("Str 10, Con —", "can't read"),
        ("Luck 12", "not an ability"),
        ("C 12", "not an ability"),
        ("Str 10, Strength 12", "twice"),
    ],
)
def test_refused_scores(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_scores(text)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Ride +4, Spot -1",
            "Ride 4; Spot −1",
            "Ride+4,Spot-1",
            "Ride: + 4\nSpot = -1",
            "Ride (+4), Spot (–1)",
        ),
        *("Ride ＋４，Spot －１", "Ride +4 Spot -1", "Ride +4 and Spot -1", "+4 Ride, -1 to Spot"),
        *(
            "Skills: Ride +4*, Spot –1.",
            "Ride +4 (+6 on a mule, +8 at home), Spot -1",
            "Ride - +4, Spot - -1",
        ),
    ],
)
def test_skill_lists(text):
    assert read_skill_line(text).skills == {"Ride": 4, "Spot": -1}


def test_skill_names_and_removal():
    assert read_skill_line(
        "Craft (guns, locks) +5, Fast-talk 0, Sleight of Hand +2, Climb NONE, Swim: remove"
    ).skills == {"Craft (guns, locks)": 5, "Fast-talk": 0, "Sleight of Hand": 2, "Climb": None, "Swim": None}


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Ride - 4", "minus"), ("Ride +4, ride +2", "twice")]
    + [
        (text, "can't read") for text in ("Ride", "+4", "Ride 4.5", "Ride 12345", "Ride 4 Spot 2", "Ride 4+2")
    ],
)
def test_refused_skills(text, cause):
    with pytest.raises(Invalid, match=f"{cause}.*Try Ride"):
        read_skill_line(text)


NAMES = ["José", "Sawn-off shotgun", "Bandit 1", "Bandit 2"]


def test_a_name_is_found_whatever_its_case_accents_or_spacing():
    assert pick("JOSE", NAMES, str, "NPC") == "José"
    assert pick("sawn off  shotgun · 2d6", NAMES, str, "NPC") == "Sawn-off shotgun"
    assert containing("ndit", NAMES, str) == ["Bandit 1", "Bandit 2"]


def test_a_near_name_is_suggested_and_never_taken():
    with pytest.raises(Invalid, match="Did you mean “Bandit 2”"):
        pick("Bandti 2", NAMES, str, "NPC")
    with pytest.raises(Ambiguous):
        pick("jose", [*NAMES, "Jose"], str, "NPC")


def test_a_name_is_one_visible_line():
    assert read_name(" Ada\u202e\n Lee\x00") == "Ada Lee"
    for text in ("", " \u200b ", "a" * 51):
        with pytest.raises(Invalid):
            read_name(text)
