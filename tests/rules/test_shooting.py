"""The d6 sequence and the twelve keywords, with loaded dice."""

from dataclasses import replace

import pytest

from bot.rules.cards import BY_CODE
from bot.rules.errors import Illegal
from bot.rules.forge import Keyword, Stat, forge
from bot.rules.shooting import Die, shoot
from tests.stacking import Loaded

FIGURES = {"attacks": 3, "damage": 2, "range": 6, "hit": 4, "radius": 0, "reliability": 4}


def weapon(keywords="", **figures):
    return replace(
        forge({Stat.HIT: BY_CODE["4S"]}),
        final={Stat(stat): figure for stat, figure in (FIGURES | figures).items()},
        keywords=tuple(map(Keyword, keywords.split())),
    )


def fire(build, dice, **aim):
    """Shoot with exactly these dice: attacks, rerolls, saves, any cuts, reliability."""
    rng = Loaded()
    spare = 6
    rng.dice = [*map(int, dice.replace(" ", "")), spare]
    shot = shoot(build, rng, **aim)
    assert rng.dice == [spare], "too many or too few dice were rolled"
    return shot


@pytest.mark.parametrize(
    ("keywords", "dice", "hits", "damage"),
    [
        ("", "146 34 4", 2, 2),
        ("", "123 4", 0, 0),
        ("Piercing", "146 45 4", 2, 2),
        ("Brutal", "146 4 4", 2, 2),
        ("Heavy", "146 33 4", 2, 6),
        ("Steady", "126 5 33 4", 2, 4),
        ("Steady", "112 11 4", 0, 0),
        ("Rapid", "156 333 4", 3, 6),
        ("Twinned", "136 24 33 4", 2, 4),
        pytest.param("Steady Twinned", "113 112 4", 0, 0, id="no die is rerolled twice"),
        pytest.param("Rapid Brutal", "156 6 4", 3, 4, id="both hits of a six are Brutal"),
        pytest.param("Twinned Rapid Brutal Piercing Heavy", "245 6 45 4", 4, 9, id="all in order"),
    ],
)
def test_keywords_on_the_target(keywords, dice, hits, damage):
    shot = fire(weapon(keywords), dice)
    assert (shot.salvo.hits, shot.defences[0].total) == (hits, damage)


def test_a_reroll_remembers_the_first_face():
    assert fire(weapon("Steady"), "132 2 4").salvo.dice == (Die(2, 1), Die(3), Die(2))


def test_a_six_that_misses_is_neither_rapid_nor_brutal():
    assert fire(weapon("Rapid Brutal", hit=7), "666 4").defences[0].total == 0


@pytest.mark.parametrize(("keywords", "save"), [("", 7), ("Piercing", 6), ("Piercing", 7)])
def test_no_save_rolls_no_dice(keywords, save):
    assert fire(weapon(keywords), "456 4", saves=[save]).defences[0].total == 6


@pytest.mark.parametrize(
    ("keywords", "dice", "breaks"),
    [
        *[("", "4", False), ("", "3", True), ("Rugged", "4", False), ("Rugged", "34", False)],
        *[("Rugged", "33", True), ("Unbreakable", "", False), ("Rugged Unbreakable", "", False)],
    ],
)
def test_reliability(keywords, dice, breaks):
    shot = fire(weapon(keywords), "114 1" + dice)
    assert (shot.breaks, shot.defences[0].total) == (breaks, 2)


@pytest.mark.parametrize(("keywords", "reach"), [("", 6), ("Scoped", 10)])
def test_range(keywords, reach):
    fire(weapon(keywords), "111 4", distance=reach)
    with pytest.raises(Illegal, match=f"reaches {reach}″"):
        fire(weapon(keywords), "", distance=reach + 0.5)


@pytest.mark.parametrize(
    ("keywords", "radius", "spread"),
    [("", 1, 1), ("Scattering", 0, 1), ("Shattering", 0, 2), ("Scattering Shattering", 2, 5)],
)
def test_each_unit_in_the_radius_saves_against_every_hit(keywords, radius, spread):
    build = weapon(keywords, radius=radius)
    assert build.spread == spread
    assert [unit.total for unit in fire(build, "145 34 34 4", saves=[4, 5]).defences] == [2, 4]


def test_bladed_cuts_each_adjacent_unit_once_with_the_same_keywords():
    shot = fire(weapon("Bladed Rapid Heavy", radius=1), "111  6 34  3  4 4  4", adjacent=[4, 4, 5])
    assert [(cut.salvo.hits, cut.defence.total) for cut in shot.cuts] == [(2, 3), (0, 0), (1, 3)]
    assert shot.defences[0].total == 0


@pytest.mark.parametrize(("aim", "cause"), [({"saves": [4, 4]}, "no radius"), ({"adjacent": [4]}, "Bladed")])
def test_units_that_the_weapon_cannot_touch(aim, cause):
    with pytest.raises(Illegal, match=cause):
        fire(weapon(), "", **aim)
