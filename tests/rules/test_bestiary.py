"""The built-in creatures."""

from random import Random

import pytest

from bot.rules import bestiary
from bot.rules.bestiary.rating import MAX_TRIED, Rating, against_posse, rate
from bot.rules.bestiary.rating_table import RATINGS
from bot.rules.errors import Invalid
from bot.rules.fights.forecast import Danger


@pytest.mark.parametrize("name", bestiary.names())
def test_a_creature_reads_whole(name):
    block = bestiary.block(name)
    assert (block.name, block.missing, block.unread, block.warnings) == (name, (), (), ())
    assert block.attack and block.full_attacks
    assert not [
        attack for attacks in (block.attack, *block.full_attacks) for attack in attacks if attack.warnings
    ]
    assert block.ac <= 15, "more needs three of a kind"
    assert " " in name, "a GM's quick Bandit or Wolf must not mean one of these"


def test_one_in_full():
    block = bestiary.block("moon-mad  DROVER")
    assert (block.hp, block.ac, block.damage_reduction, block.passed_by) == (26, 10, 4, "silver")
    assert [(attack.name, attack.to_hit, str(attack.damage)) for attack in block.full_attacks[0]] == [
        ("Bite", 6, "1d8+2 20/x2"),
        *[("Claw", 4, "1d4+1 20/x2")] * 2,
    ]


def test_part_of_a_name_is_not_the_creature():
    with pytest.raises(Invalid, match="Timber Wolf"):
        bestiary.block("Wolf")


def test_every_creature_is_rated():
    assert list(RATINGS) == bestiary.names(), "run python -m scripts.rate_bestiary"
    assert all(rating.risky <= (rating.deadly or MAX_TRIED) for rating in RATINGS.values())


@pytest.mark.parametrize(("risky", "deadly"), [(1, 1), (1, 2), (3, 4), (5, 11), (17, 24), (20, None)])
def test_a_rating_is_the_fewest_that_are_so_dangerous(risky, deadly):
    def danger_of(count):
        return Danger.EASY if count < risky else Danger.HARD if count < (deadly or 99) else Danger.DEADLY

    assert rate(danger_of) == Rating(risky, deadly)


def test_a_rating_agrees_with_a_fresh_forecast():
    wolf, rating = bestiary.creature("Timber Wolf"), RATINGS["Timber Wolf"]
    assert against_posse(wolf, rating.risky - 2, Random(1), 60).wins > 0.85
    assert against_posse(wolf, rating.deadly + 1, Random(1), 60).wins < 0.5


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Timber Wolf", "Trip: on hit with bite, Reflex 10 negates, prone, 1 round"),
        ("Diamondback Rattler", "Poison: on hit with bite, Fortitude 15 negates, sickened, 1 day"),
        ("Circuit Preacher", "Cure light wounds: heals 1d8+3, 2/day"),
        ("Dry-Well Wailer", "Wail: area, Will 10 negates, shaken, 2 rounds, every 3 rounds"),
        ("Steam Strikebreaker", "Scalding steam: area, 2d6 fire damage, Reflex 10 half, every 4 rounds"),
    ],
)
def test_a_creature_has_its_powers(name, line):
    assert line in map(str, bestiary.creature(name).sheet.powers)


@pytest.mark.parametrize("name", bestiary.names())
def test_a_creature_has_no_power_that_only_leaves_a_note(name):
    for power in bestiary.creature(name).sheet.powers:
        assert power.damage or power.heals or power.conditions or power.effect


def test_no_creature_is_harder_to_touch_than_to_hit():
    sheets = [bestiary.creature(name).sheet for name in bestiary.names()]
    assert all(sheet.touch_ac <= sheet.armour_class for sheet in sheets)
    assert bestiary.creature("Timber Wolf").sheet.touch_ac == 10  # with Dexterity 14
