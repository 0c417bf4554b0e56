"""Damage, its house rules, bursts, blasts and suppression."""

import pytest

from bot.rules.d20_attacks import AREA_DC, make_attack, suppress
from bot.rules.damage import DamageLine, damage_for, damage_ladder
from bot.rules.house import AS_WRITTEN, Dice, Doubling, HouseRules, Rounding
from tests.stacking import stacked

SWORD = DamageLine(1, 8, 2, 19, 2)
DYNAMITE = DamageLine(3, 6, 0, 20, 3)
SCALED = HouseRules(dice=Dice.SCALED)


@pytest.mark.parametrize(
    ("line", "house", "totals"),
    [
        (SWORD, AS_WRITTEN, [6, 14, 16]),
        (SWORD, SCALED, [6, 14, 16]),
        (DamageLine(4, 6), AS_WRITTEN, [12]),
        (DamageLine(4, 6), SCALED, [12, 24, 36, 48]),
        (DamageLine(6, 6), AS_WRITTEN, [18]),
        (DamageLine(1, 7), AS_WRITTEN, [3, 6, 9, 12]),
        (DamageLine(1, 4, -9), AS_WRITTEN, [1, 3, 5, 7, 8]),
        (DamageLine(1, 2, 0, 20, 10), AS_WRITTEN, list(range(1, 11))),
    ],
)
def test_damage_by_ranks_over(line, house, totals):
    assert [step.total for step in damage_ladder(line, house)] == totals
    assert damage_for(line, 9, house=house).total == totals[-1]


@pytest.mark.parametrize(
    ("doubling", "totals"), [(Doubling.AFTER_CAP, [12, 28, 32]), (Doubling.BEFORE_CAP, [12, 16, 16])]
)
def test_when_a_natural_20_doubles(doubling, totals):
    house = HouseRules(natural_20=doubling)
    hands = ["KH 9C 4D QS 2C", "KH KC 4D QS 2C", "KH KC 4D 4S 2C"]
    assert [make_attack(stacked(hand), SWORD, 0, 5, house=house).total for hand in hands] == totals
    assert damage_for(SWORD, 0, house=house).total == 6


@pytest.mark.parametrize(
    ("first", "bullets", "total"),
    [("AH", 1, 6), ("7H", 1, 6), ("8H", 2, 12), ("JH", 2, 12), ("QH", 3, 18), ("KS", 3, 18), ("LJ", 3, 36)],
)
def test_a_burst_is_read_from_the_first_card(first, bullets, total):
    attack = make_attack(stacked(f"{first} 9C 9D 4S 2C"), SWORD, 0, 10, burst=True)
    assert (attack.bullets, attack.total) == (bullets, total)


@pytest.mark.parametrize(
    ("hand", "total"),
    [("9H 8C 4D QS 2C", 0), ("9H 9C 4D QS 2C", 9), ("9H 9C 9D QS 2C", 15), ("KH KC 4D 4S 2C", 24), ("BJ", 0)],
)
def test_a_blast(hand, total):
    assert make_attack(stacked(hand), DYNAMITE, 0, AREA_DC).total == total


def totals(result):
    return [exposure.total for exposure in result.exposures]


def test_suppression_takes_nothing_from_the_first_hand_but_the_pass():
    result = suppress(stacked("KH KS KC KD 2C 3C BJ 9H 4D QS 2H"), SWORD, 2, [5, 10, 11])
    assert (result.check.natural, len(result.volley)) == (20, 5)
    assert totals(result) == [14, 6, 0]


def test_failed_suppression_draws_no_volley():
    deck = stacked("9H 8C 4D QS 2C")
    assert totals(suppress(deck, SWORD, 0, [1, 5])) == [0, 0]
    assert len(deck.drawn) == 5


def test_suppression_follows_the_house_rules():
    house = HouseRules(rounding=Rounding.DOWN, dice=Dice.SCALED)
    deck = stacked("9H 9C 4D QS 2C 7H 7C 4H QH 2H")
    assert totals(suppress(deck, DYNAMITE, 0, [9, 14, 15], dc=14, house=house)) == [18, 9, 0]
