"""Exact odds from a freshly shuffled deck."""

from functools import cache
from math import comb

from bot.rules.cards import BIG_JOKER, DECK, Card, value_letter
from bot.rules.checks import cards_for
from bot.rules.hands import FIVE_OF_A_KIND, HAND_SIZE
from bot.rules.odds.chances import Chances, Question, chances_from
from bot.rules.odds.counts import HANDS


def fresh_chances(question: Question) -> Chances:
    cards = cards_for(question.modifier)
    return chances_from(question, {first: _hands_after(first, cards) for first in DECK}, exact=True)


@cache
def expected_rank(cards: int, reliability: int | None) -> tuple[float, float]:
    """The mean and variance of a test's rank before any penalty. A natural 1 counts as rank 0."""
    ranks = fresh_chances(Question(2 * (cards - HAND_SIZE), reliability=reliability)).ranks
    mean = sum(rank * chance for rank, chance in enumerate(ranks))
    return mean, sum(rank**2 * chance for rank, chance in enumerate(ranks)) - mean**2


def _hands_after(first: Card, cards: int) -> tuple[int, ...]:
    if first is BIG_JOKER:
        # Always a natural 1, so only the number of its hands matters.
        return (comb(len(DECK) - 1, cards - 1), *[0] * FIVE_OF_A_KIND)
    return (0, *HANDS[cards][first.code if first.is_joker else value_letter(first.value)])
