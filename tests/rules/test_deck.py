"""Drawing, running out, and the fairness of a shuffle."""

import hashlib
import math
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from bot.rules.blackjack import hit, open_save
from bot.rules.cards import DECK, from_codes
from bot.rules.deck import Deck, Reason, Shuffle
from tests.stacking import stacked


def test_the_pile_runs_out_mid_hand():
    deck = Deck.fresh(Random(1))
    discards = deck.deal(52)
    last_two = deck.pile
    hand = deck.deal(5)
    shuffle = deck.spans[-1].shuffle
    assert shuffle.reason is Reason.EMPTY
    assert Counter(shuffle.cards) == Counter(discards)
    assert hand == (*last_two, *shuffle.cards[:3])
    assert deck.drawn == [*discards, *hand]
    assert Counter([*deck.pile, *deck.discards]) == Counter(DECK)


def test_an_empty_pile_is_not_shuffled_until_a_card_is_wanted():
    deck = Deck.fresh(Random(1))
    deck.deal(54)
    assert (deck.pile, len(deck.spans)) == ((), 1)


def test_an_open_hand_stays_out_of_every_shuffle():
    deck = stacked("2S 3S")
    save = open_save(deck, 0, None)
    deck.reshuffle(Reason.ASKED)
    deck.deal(52)
    save = hit(deck, save)
    assert [len(span.shuffle.cards) for span in deck.spans] == [54, 52, 52]
    assert Counter([*deck.pile, *deck.discards, *save.cards]) == Counter(DECK)


def test_a_deck_carries_on_from_where_it_was_saved():
    shuffle = Shuffle.of(DECK, Reason.NEW, Random(1))
    deck = Deck(shuffle, 10, shuffle.cards[:10], Random(2))
    assert deck.deal(3) == shuffle.cards[10:13] == tuple(deck.drawn)


def test_the_fingerprint_is_the_hash_of_the_salt_and_the_order():
    shuffle = Shuffle("5a17", from_codes("10H LJ AS"), Reason.NEW)
    assert shuffle.fingerprint == hashlib.sha256(b"5a17:10H,LJ,AS").hexdigest()


def test_the_salt_hides_even_a_one_card_shuffle():
    rng = Random(1)
    shuffles = [Shuffle.of(DECK[:1], Reason.EMPTY, rng) for _ in range(50)]
    assert len({shuffle.fingerprint for shuffle in shuffles}) == 50
    assert {len(shuffle.salt) for shuffle in shuffles} == {32}


class SwapsAnywhere(Random):
    """The classic slip: each card swaps with any card, not only with those still unplaced."""

    def shuffle(self, cards):
        for here in range(len(cards)):
            there = self.randrange(len(cards))
            cards[here], cards[there] = cards[there], cards[here]


class NeverStays(Random):
    """The other classic slip: no card may swap with itself."""

    def shuffle(self, cards):
        for here in range(1, len(cards)):
            there = self.randrange(here)
            cards[here], cards[there] = cards[there], cards[here]


def plausible(chi_square, freedom):
    """Below the 99.9th percentile, by the Wilson-Hilferty approximation."""
    variance = 2 / (9 * freedom)
    return chi_square < freedom * (1 - variance + 3.09 * math.sqrt(variance)) ** 3


def chi_square(seen, cells):
    expected = seen.total() / len(cells)
    return sum((seen[cell] - expected) ** 2 / expected for cell in cells)


SHUFFLERS = pytest.mark.parametrize(
    ("rng", "fair"), [(Random, True), (SwapsAnywhere, False), (NeverStays, False)]
)


@SHUFFLERS
def test_every_card_is_as_likely_in_every_place(rng, fair):
    source, seen = rng(1), Counter()
    for _ in range(4000):
        seen.update(enumerate(Shuffle.of(DECK, Reason.NEW, source).cards))
    cells = [(place, card) for place in range(54) for card in DECK]
    # Each shuffle fills every row and column once, which inflates the statistic by 54/53.
    assert plausible(chi_square(seen, cells) * 53 / 54, 53 * 53) is fair


@SHUFFLERS
def test_every_order_of_a_short_pile_is_as_likely(rng, fair):
    source = rng(1)
    seen = Counter(Shuffle.of(DECK[:4], Reason.EMPTY, source).cards for _ in range(6000))
    assert plausible(chi_square(seen, list(permutations(DECK[:4]))), 23) is fair


@pytest.mark.parametrize("count", [0, 1, 6, 25, 54])
def test_several_cards_at_once_are_those_drawn_one_by_one(count):
    together, singly = Deck.fresh(Random(1)), Deck.fresh(Random(1))
    for _ in range(60):
        assert together.deal(count) == tuple(singly.draw() for _ in range(count))
        singly.discard()
        assert together.spans == singly.spans
