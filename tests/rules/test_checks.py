"""Tests, naturals, gizmos and the rounding house rule."""

from dataclasses import replace
from random import Random

import pytest

from bot.rules.cards import DECK, to_codes
from bot.rules.checks import highest_dc, make_check, natural, needed_rank, net_modifier
from bot.rules.deck import Deck
from bot.rules.house import AS_WRITTEN, Faces, HouseRules, Rounding
from tests.stacking import stacked

PAIR = "9H 9C 4D QS 2C"


def test_modifiers_are_netted_before_they_are_limited():
    assert [net_modifier(*terms) for terms in [(6, -5), (30, 30), (-41,), (60, -30)]] == [1, 40, -40, 30]


@pytest.mark.parametrize(("modifier", "cards"), [(-40, 5), (0, 5), (1, 5), (2, 6), (5, 7), (40, 25)])
def test_a_card_for_each_full_two(modifier, cards):
    assert len(make_check(stacked(PAIR), modifier, 10).cards) == cards


@pytest.mark.parametrize(("modifier", "rank"), [(-4, 2), (-5, 1), (-9, 1), (-10, 0), (-40, 0)])
def test_a_rank_for_each_full_five_and_rank_0_meets_nothing(modifier, rank):
    check = make_check(stacked(PAIR), modifier, 1)
    assert (check.rank, check.success) == (rank, rank > 0)


@pytest.mark.parametrize(
    ("rounding", "ranks", "pair_meets"),
    [
        (Rounding.UP, [1, 2, 3, 3, 3, 3, 3, 20], 10),
        (Rounding.NEAREST, [1, 2, 2, 2, 3, 3, 3, 20], 12),
        (Rounding.DOWN, [1, 2, 2, 2, 2, 2, 3, 20], 14),
    ],
)
def test_rounding(rounding, ranks, pair_meets):
    assert [needed_rank(dc, rounding) for dc in (1, 10, 11, 12, 13, 14, 15, 100)] == ranks
    house = HouseRules(rounding=rounding)
    assert make_check(stacked(PAIR), 0, None, house=house).highest_dc == pair_meets
    assert make_check(stacked(PAIR), 0, pair_meets, house=house).success
    assert not make_check(stacked(PAIR), 0, pair_meets + 1, house=house).success
    for rank in range(11):
        met = [dc for dc in range(1, 101) if needed_rank(dc, rounding) <= rank]
        assert highest_dc(rank, rounding) == max(met, default=0)


@pytest.mark.parametrize(
    ("reliability", "ones"), [(None, "AS AC BJ"), (1, "AS AC BJ"), (3, "AS 2S 3S AC 2C 3C BJ")]
)
def test_which_first_cards_are_naturals(reliability, ones):
    assert to_codes(card for card in DECK if natural(card, reliability) == 1) == ones
    assert to_codes(card for card in DECK if natural(card, reliability) == 20) == "KH KD LJ"


def test_a_natural_1_stops_the_draw():
    check = make_check(stacked("AS"), 40, 1)
    assert (len(check.cards), check.success, check.malfunction) == (1, False, None)


def test_a_natural_20_succeeds_against_anything():
    check = make_check(stacked("KH"), -40, 100)
    assert (len(check.cards), check.success, check.over) == (5, True, 0)


def test_only_a_first_joker_is_not_wild():
    assert make_check(stacked("LJ 9H 9C 4D 2C"), 0, 10).rank == 2
    assert make_check(stacked("9H LJ 9C 4D 2C"), 0, 10).rank == 4


@pytest.mark.parametrize(
    ("codes", "kind"), [("AH 7S LJ", "minor"), ("8H 10S JD", "major"), ("QH KS BJ", "catastrophic")]
)
def test_the_next_card_gives_a_malfunction_its_kind(codes, kind):
    for code in codes.split():
        check = make_check(stacked(f"KC {code}"), 10, 5, reliability=13)
        assert (to_codes(check.cards), check.success) == (f"KC {code}", False)
        assert (check.malfunction, check.stops_weapon) == (kind, kind != "minor")


def test_presets():
    assert AS_WRITTEN.tuned() == HouseRules(shuffle="joker", rounding="nearest", dice="scaled")
    assert HouseRules(cards=Faces.TEXT).tuned().as_written() == HouseRules(cards=Faces.TEXT)


def test_a_deck_that_is_not_shown_gives_the_same_tests_without_their_hands():
    shown, unshown = Deck.fresh(Random(1)), Deck.fresh(Random(1), shown=False)
    for modifier in [*range(-12, 20)] * 20:
        assert make_check(unshown, modifier, 15, 2) == replace(make_check(shown, modifier, 15, 2), hand=None)
