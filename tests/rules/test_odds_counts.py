"""The counter, and the table it writes."""

import csv
from collections import Counter
from itertools import combinations
from math import comb
from pathlib import Path

import pytest

from bot.rules.cards import DECK, LITTLE_JOKER
from bot.rules.hands import rank_of
from bot.rules.odds.counts import HANDS
from scripts import count_hands

LINES = (Path(__file__).parent.parent / "data" / "hand-counts.tsv").read_text(encoding="utf-8").splitlines()
KNOWN_COUNTS = list(csv.reader([line for line in LINES if not line.startswith("#")], delimiter="\t"))[1:]


@pytest.mark.parametrize("row", KNOWN_COUNTS, ids=lambda row: f"{row[1]} of {row[0]}")
def test_the_counter_reproduces_the_known_counts(row):
    deck, cards, *best_first = map(int, row[:-1])
    assert count_hands.count_hands(cards, jokers=deck - 52) == tuple(reversed(best_first))


def test_the_table_is_what_the_counter_writes():
    assert count_hands.TABLE.read_text(encoding="utf-8") == count_hands.table_text()


def test_every_hand_is_counted_once():
    assert list(HANDS) == list(range(5, 26))
    for cards, by_first in HANDS.items():
        assert {sum(counts) for counts in by_first.values()} == {comb(53, cards - 1)}
        assert min(map(min, by_first.values())) >= 0


def test_counts_after_the_little_joker_match_every_five_card_hand():
    others = [card for card in DECK if card is not LITTLE_JOKER]
    ranks = Counter(rank_of((LITTLE_JOKER, *rest), little_is_king=True) for rest in combinations(others, 4))
    assert HANDS[5]["LJ"] == tuple(ranks[rank] for rank in range(1, 11))


def test_values_placed_alike_in_straights_have_the_same_counts():
    mirrored = [("2", "K"), ("3", "Q"), ("4", "J"), ("5", "10"), ("6", "9"), ("7", "8")]
    for by_first in HANDS.values():
        for low, high in mirrored:
            assert by_first[low] == by_first[high]
