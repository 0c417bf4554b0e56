"""What scores cost, and what follows from them."""

import pytest

from bot.rules.cards import from_codes
from bot.rules.characters import (
    Sheet,
    ability_modifier,
    cards_left_after,
    cost_of,
    extra_points,
    random_score,
)
from bot.rules.errors import Illegal, Invalid


def test_modifiers_round_down():
    assert [ability_modifier(score) for score in (1, 3, 9, 10, 11, 12, 18)] == [-5, -4, -1, 0, 0, 1, 4]


def test_a_point_costs_one_card_up_to_12_and_two_above():
    assert cost_of(3) == 0
    assert [cost_of(score) - cost_of(score - 1) for score in range(4, 19)] == [1] * 9 + [2] * 6


@pytest.mark.parametrize(
    ("scores", "left"), [([12] * 6, 0), ([10, 16, 12, 10, 12, 8], 0), ([18, 18, 3, 3, 3, 3], 12)]
)
def test_a_legal_buy(scores, left):
    assert cards_left_after(scores) == left


@pytest.mark.parametrize(
    ("scores", "cause"),
    [([13] + [12] * 5, "56 cards, 2 more"), ([19] + [3] * 5, "Strength 19"), ([3] * 5 + [2], "Charisma 2")],
)
def test_an_illegal_buy(scores, cause):
    with pytest.raises(Illegal, match=cause):
        cards_left_after(scores)


def test_random_stats():
    cards = from_codes("BJ LJ AS KH 7D 7C")
    assert [random_score(card) for card in cards] == [18, 18, 5, 17, 11, 11]
    assert extra_points(cards) == 8
    assert extra_points(from_codes("AS 3H 5D 7C 9S JH")) == 1


def figures(sheet):
    return sheet.full_hp, sheet.hp_left, sheet.armour_class, sheet.initiative_bonus, sheet.attack


def test_figures_follow_from_the_abilities_until_set():
    sheet = Sheet((18, 16, 14, 12, 8, 6), wounds=5)
    assert figures(sheet) == (12, 7, 13, 3, 0)
    assert sheet.saves == {"Fortitude": 2, "Reflex": 3, "Will": -1}


def test_a_figure_set_to_zero_is_set():
    sheet = Sheet((18,) * 6, hp=30, ac=15, initiative=0, fortitude=0, reflex=1, will=2, skills={"Ride": 6})
    assert figures(sheet.checked()) == (30, 30, 15, 0, 0)
    assert [sheet.bonuses[name] for name in ("Strength", "Fortitude", "Reflex", "Will", "Ride")] == [
        4,
        0,
        1,
        2,
        6,
    ]


@pytest.mark.parametrize(
    "fields",
    [
        *({"scores": (10,) * 5}, {"scores": (0,) * 6}, {"hp": 0}, {"ac": 101}, {"attack": 1000}),
        *({"will": -1000}, {"skills": {"a" * 51: 1}}, {"skills": {f"s{n}": 1 for n in range(61)}}),
        *({"skills": {"Attack": 1000}}, {"skills": {"Will": 1}, "will": 1000}),
    ],
)
def test_a_sheet_past_a_limit(fields):
    with pytest.raises(Invalid):
        Sheet(**fields).checked()


def test_states():
    assert [Sheet(hp=10, wounds=10 - (hp)).state for hp in (1, 0, -1, -9, -10)] == [
        None,
        "disabled",
        "dying",
        "dying",
        "dead",
    ]
