"""A weapon's worth, against every way that the dice of a real shot can fall."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest

from bot.rules.cards import BY_CODE, DECK, from_codes
from bot.rules.errors import Illegal, Invalid
from bot.rules.forge import Keyword, Stat, forge
from bot.rules.odds import LONGEST_LIFE, best_placement, worth_of
from bot.rules.shooting import shoot

ON_THE_TARGET = ("Piercing", "Brutal", "Heavy", "Steady", "Rapid", "Twinned")
FIGURES = {"attacks": 1, "damage": 2, "range": 6, "hit": 4, "radius": 0, "reliability": 4}


def weapon(*keywords, **figures):
    return replace(
        forge({Stat.HIT: BY_CODE["4S"]}),
        final={Stat(stat): figure for stat, figure in (FIGURES | figures).items()},
        keywords=tuple(map(Keyword, keywords)),
    )


class Odometer:
    """Dice that go through every sequence of faces that a shot can ask for, one a shot."""

    def __init__(self):
        self.faces, self.used = [], 0

    def randint(self, low, high):
        self.used += 1
        if self.used > len(self.faces):
            self.faces.append(1)
        return self.faces[self.used - 1]

    def advance(self):
        self.used = 0
        while self.faces and self.faces[-1] == 6:
            self.faces.pop()
        if self.faces:
            self.faces[-1] += 1
        return bool(self.faces)


def agrees_with_every_shot(build, save):
    dice, seen = Odometer(), Counter()
    while True:
        shot = shoot(build, dice, [save])
        seen[shot.defences[0].total, shot.breaks, dice.used] += 1
        if not dice.advance():
            break
    spread, breaks = Counter(), 0
    for (damage, broke, rolled), count in seen.items():
        spread[damage] += Fraction(count, 6**rolled)
        breaks += Fraction(count * broke, 6**rolled)
    assert spread.total() == 1

    worth = worth_of(build, save)
    assert list(worth.spread.items()) == [(damage, float(spread[damage])) for damage in sorted(spread)]
    assert worth.average == float(sum(damage * chance for damage, chance in spread.items()))
    assert (worth.no_damage, worth.breaks) == (float(spread[0]), float(breaks))


@pytest.mark.parametrize("count", range(len(ON_THE_TARGET) + 1))
def test_one_die_with_every_mix_of_keywords(count):
    for keywords in combinations(ON_THE_TARGET, count):
        for hit, save in ((1, 2), (2, 7), (3, 1), (4, 4), (5, 6), (6, 5), (7, 3)):
            agrees_with_every_shot(weapon("Unbreakable", *keywords, hit=hit), save)


@pytest.mark.parametrize(
    ("keywords", "attacks", "hit", "save"),
    [
        ("", 2, 4, 4),
        ("Unbreakable Rapid Steady", 2, 5, 3),
        ("Unbreakable Twinned Rapid Brutal Piercing Heavy", 2, 4, 4),
        ("Unbreakable Brutal", 3, 5, 5),
        ("Unbreakable Rapid", 4, 3, 7),
        ("Bladed Scoped Scattering Shattering", 1, 3, 4),
    ],
)
def test_several_dice(keywords, attacks, hit, save):
    agrees_with_every_shot(weapon(*keywords.split(), attacks=attacks, hit=hit), save)


@pytest.mark.parametrize("keywords", ["", "Rugged", "Unbreakable", "Rugged Unbreakable"])
def test_every_reliability(keywords):
    for reliability in range(1, 11):
        agrees_with_every_shot(weapon(*keywords.split(), reliability=reliability), 4)


def test_the_blunt_pummelling_devastator():
    worth = worth_of(
        forge(dict(zip((Stat.ATTACKS, Stat.HIT, Stat.RANGE), from_codes("7C JH 3D"), strict=True)))
    )
    assert (worth.average, worth.no_damage, worth.breaks) == (1.75, 0.75**7, 0.5)
    assert worth.lifetime == pytest.approx(3.5, abs=1e-4)


@pytest.mark.parametrize(("reliability", "shots"), [(1, LONGEST_LIFE), (2, 5.84), (4, 2), (7, 1)])
def test_a_life_has_at_least_one_shot_and_an_end(reliability, shots):
    assert worth_of(weapon(reliability=reliability)).shots == pytest.approx(shots, abs=0.005)


@pytest.mark.parametrize("published_only", [False, True])
@pytest.mark.parametrize("count", range(1, 7))
def test_no_placement_beats_the_best(count, published_only):
    rng = Random(count)
    for _ in range(4 if count < 4 else 1):
        cards = rng.sample([card for card in DECK[:52] if card.value > 10], count // 3)
        cards += rng.sample([card for card in DECK[:52] if card not in cards], count - len(cards))
        save = rng.randint(2, 7)
        best = best_placement(cards, save, published_only)
        assert Counter(best.slots.values()) == Counter(cards)
        assert best == forge(best.slots, published_only)
        rivals = (
            forge(dict(zip(stats, cards, strict=True)), published_only) for stats in permutations(Stat, count)
        )
        most = max(worth_of(rival, save).lifetime for rival in rivals)
        assert worth_of(best, save).lifetime == pytest.approx(most)


def where(codes, **options):
    return {card.code: stat for stat, card in best_placement(from_codes(codes), **options).slots.items()}


def test_an_ace_makes_a_weapon_last_unless_it_cannot_break_anyway():
    assert where("AS 9D")["AS"] is Stat.RELIABILITY
    assert where("AS KH")["AS"] is Stat.HIT
    assert where("AS KH", published_only=True)["AS"] is Stat.RELIABILITY


def test_cards_that_add_no_damage_go_where_they_reach_furthest():
    placed = where("10S 9H 8D 7C 2S AH")
    assert (placed["8D"], placed["7C"]) == (Stat.RANGE, Stat.RADIUS)


@pytest.mark.parametrize(
    ("codes", "refusal"),
    [("", Invalid), ("AS 2S 3S 4S 5S 6S 7S", Invalid), ("AS LJ", Illegal), ("AS AS", Illegal)],
)
def test_cards_that_make_no_weapon_are_refused(codes, refusal):
    with pytest.raises(refusal):
        best_placement(from_codes(codes))


@pytest.mark.parametrize("save", [0, 8])
def test_a_save_that_is_none_is_refused(save):
    with pytest.raises(Invalid, match="from 1 to 7"):
        worth_of(weapon(), save)
