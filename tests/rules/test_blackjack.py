"""How a blackjack save ends, and whether auto plays it best."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

import pytest

from bot.rules.blackjack import Ending, hit, open_save, play_out, should_hit, stand
from bot.rules.cards import DECK, to_codes
from tests.stacking import stacked


@pytest.mark.parametrize(
    ("codes", "ending", "score"),
    [
        ("AS KH", Ending.BLACKJACK, 30),
        ("LJ BJ", Ending.BLACKJACK, 30),
        ("KS QH 2C", Ending.BUST, 0),
        ("2S 3S 4S 5S 9S", Ending.BUST, 0),
        ("2S 3S 4S 5S 7S", Ending.FIVE_CARDS, 20),
        ("AS AH 2S 2H BJ", Ending.FIVE_CARDS, 20),
        ("7S 7H 7C", Ending.STOOD, 21),
        ("AS AH", Ending.STOOD, 12),
        ("AS 6H LJ", Ending.STOOD, 17),
    ],
)
def test_endings(codes, ending, score):
    deck = stacked(codes)
    save = open_save(deck, 3, 20)
    for _ in codes.split()[2:]:
        assert (save.ending, deck.discards) == (None, [])
        save = hit(deck, save)
    if ending is Ending.STOOD:
        assert save.ending is None
        save = stand(deck, save)
    assert (save.ending, save.score, save.result, save.success) == (ending, score, score + 3, score >= 17)
    assert to_codes(deck.discards) == to_codes(save.cards) == codes
    assert len(deck.pile) + len(deck.discards) == len(DECK)


@pytest.mark.parametrize(
    ("bonus", "dc", "cards"),
    [(0, 5, 2), (0, 9, 3), (4, 9, 2), (0, 14, 4), (0, 20, 5), (0, 21, 4), (0, 22, 2)],
)
def test_auto_stops_once_the_dc_is_met_or_out_of_reach(bonus, dc, cards):
    # At DC 21 the hand is worth trying until a fourth card leaves only the five-card 20.
    save = play_out(stacked("2S 3S 6S 3H 2H"), bonus, dc)
    assert len(save.cards) == cards
    assert save.ending is not None


def test_auto_finishes_an_open_hand():
    deck = stacked("5S 6S 9H")
    save = play_out(deck, 0, 18, open_save(deck, 0, 18).cards)
    assert (save.success, to_codes(deck.discards)) == (True, "5S 6S 9H")


# The brute-force search, with its own scoring. The jokers are a ten and an ace.
POINTS = Counter(dict.fromkeys(range(1, 10), 4)) + Counter({1: 1, 10: 17})


def scored(points):
    """The score, and whether the hand is over."""
    totals = [total for total in (sum(points), sum(points) + 10 * (1 in points)) if total <= 21]
    if not totals:
        return 0, True
    if len(points) == 5:
        return 20, True
    return (30, True) if len(points) == 2 and 21 in totals else (max(totals), False)


def standing(points, target):
    score, _ = scored(points)
    return score if target is None else int(score >= target)


@cache
def hitting(points, target):
    left = POINTS - Counter(points)
    worth = 0
    for new, copies in left.items():
        after = tuple(sorted((*points, new)))
        worth += copies * max(standing(after, target), 0 if scored(after)[1] else hitting(after, target))
    return Fraction(worth, left.total())


@pytest.mark.parametrize("target", [None, *range(-1, 24), 30, 31])
def test_auto_hits_exactly_when_a_hit_is_better(target):
    for size in range(2, 6):
        for points in combinations_with_replacement(range(1, 11), size):
            better = not scored(points)[1] and hitting(points, target) > standing(points, target)
            assert should_hit(points, target) == better, points
