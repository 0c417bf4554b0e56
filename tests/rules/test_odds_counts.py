"""The counter, and the table it writes."""

import csv
from collections import Counter
from itertools import combinations
from math import comb
from pathlib import Path

import pytest

from bot.rules.cards import BY_CODE, DECK, LITTLE_JOKER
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


# One card for each place in a straight (a two is placed like a king, and so on), and the suitless king.
@pytest.mark.parametrize("code", ["AH", "KS", "3D", "JC", "5H", "9S", "7D", "LJ"])
def test_counts_by_first_card_match_every_five_card_hand(code):
    first = BY_CODE[code]
    others = [card for card in DECK if card is not first]
    ranks = Counter(
        rank_of((first, *rest), little_is_king=first is LITTLE_JOKER) for rest in combinations(others, 4)
    )
    assert HANDS[5][code if first.is_joker else code[:-1]] == tuple(ranks[rank] for rank in range(1, 11))


def test_values_placed_alike_in_straights_have_the_same_counts():
    mirrored = [("2", "K"), ("3", "Q"), ("4", "J"), ("5", "10"), ("6", "9"), ("7", "8")]
    for by_first in HANDS.values():
        for low, high in mirrored:
            assert by_first[low] == by_first[high]
