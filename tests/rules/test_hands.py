"""The evaluator, against exhaustive counts and against a naive oracle."""

import csv
from collections import Counter
from itertools import combinations, combinations_with_replacement, cycle, permutations, product
from pathlib import Path
from random import Random

import pytest

from bot.rules.cards import BIG_JOKER, DECK, LITTLE_JOKER, VALUES, Suit, from_codes, to_codes, value_letter
from bot.rules.hands import RANK_NAMES, best_hand, rank_of
from bot.rules.odds.counts import HANDS

COUNTS = Path(__file__).parent.parent / "data" / "hand-counts.tsv"
SHAPES = {(5,): 10, (4, 1): 8, (3, 2): 7, (3, 1, 1): 4, (2, 2, 1): 3, (2, 1, 1, 1): 2, (1, 1, 1, 1, 1): 1}


def counted(deck_size):
    rows = csv.DictReader(COUNTS.read_text().splitlines()[1:], delimiter="\t")
    (row,) = [row for row in rows if (row["deck"], row["cards"]) == (str(deck_size), "5")]
    return Counter({rank: int(row[RANK_NAMES[rank].replace(" ", "_")]) for rank in range(1, 11)})


def suited_hands(size):
    """Yield one of each set of hands that differ only by swapping suits, and how many hands that set has."""
    cards = {(card.value, card.suit): card for card in DECK}
    suit_orders = cycle(permutations(Suit))  # so that every suit plays every part
    for lengths in combinations_with_replacement(range(size + 1), len(Suit)):
        if sum(lengths) != size:
            continue
        choices = [
            combinations_with_replacement(combinations(VALUES, length), suits)
            for length, suits in Counter(lengths).items()
        ]
        for choice in product(*choices):
            holdings = sum(choice, ())
            suited = zip(next(suit_orders), holdings, strict=True)
            hand = tuple(cards[value, suit] for suit, values in suited for value in values)
            yield hand, len(set(permutations(holdings)))


def test_every_five_card_hand_against_the_known_counts_and_the_table_of_odds():
    by_deck_size = {52: Counter(), 53: Counter(), 54: Counter()}
    cards_held = {value: Counter() for value in VALUES}  # by rank: how many of that value all the hands hold
    for jokers, deck_sizes in {"": (52, 53, 54), "LJ": (53, 54), "BJ": (54,), "LJ BJ": (54,)}.items():
        wilds = from_codes(jokers)
        for hand, copies in suited_hands(5 - len(wilds)):
            rank = rank_of(hand + wilds)
            for size in deck_sizes:
                by_deck_size[size][rank] += copies
            for card in hand:
                cards_held[card.value][rank] += copies
    assert by_deck_size == {size: counted(size) for size in by_deck_size}
    for value, held in cards_held.items():
        assert HANDS[5][value_letter(value)] == tuple(held[rank] / len(Suit) for rank in range(1, 11))


def judge(values, suited):
    """Five known values as (rank, tie-breaks). A flush holds no value twice."""
    order = tuple(sorted(set(values), key=lambda value: (values.count(value), value), reverse=True))
    if len(order) == 5:
        top = 14 if order == (13, 12, 11, 10, 1) else order[0] if order[0] - order[4] == 4 else None
        if top:
            return (9 if suited else 5), (top,)
        if suited:
            return 6, order
    return SHAPES[tuple(map(values.count, order))], order


def oracle(cards, little_is_king):
    """Try every five cards, and every value for each wild."""
    wild = {BIG_JOKER} if little_is_king else {BIG_JOKER, LITTLE_JOKER}
    fives = set()
    for five in combinations(cards, 5):
        plain = [card for card in five if card not in wild]
        fives.add((tuple(sorted(card.value for card in plain)), len({card.suit for card in plain}) == 1))
    return max(
        judge(values + chosen, suited)
        for values, suited in fives
        for chosen in combinations_with_replacement(range(1, 14), 5 - len(values))
    )


def sample_hands(seed, jokers):
    """Whole decks, few suits and few values in turn, so that every rank comes up."""
    rng = Random(seed)
    for _ in range(60):
        suits, values = rng.sample(list(Suit), 2), rng.sample(range(1, 14), 4)
        for pool in (
            DECK[:52],
            [card for card in DECK[:52] if card.suit in suits],
            [card for card in DECK[:52] if card.value in values],
        ):
            cards = [*jokers, *rng.sample(pool, rng.randint(5, 10) - len(jokers))]
            yield rng.sample(cards, len(cards))
    yield [*jokers, *rng.sample(DECK[:52], 16)]


@pytest.mark.parametrize(
    ("jokers", "little_is_king", "ranks"),
    [
        ("", False, {1, 2, 3, 4, 5, 6, 7, 8, 9}),
        ("LJ", False, {2, 4, 5, 6, 7, 8, 9, 10}),
        ("BJ", False, {2, 4, 5, 6, 7, 8, 9, 10}),
        ("LJ BJ", False, {4, 5, 6, 8, 9, 10}),
        ("LJ", True, {1, 2, 3, 4, 5, 6, 7, 8}),
        ("LJ BJ", True, {2, 4, 5, 6, 7, 8, 9, 10}),
    ],
)
def test_agrees_with_the_oracle(jokers, little_is_king, ranks):
    seen = set()
    for cards in sample_hands(1, from_codes(jokers)):
        hand = best_hand(cards, little_is_king=little_is_king)
        assert (hand.rank, hand.values) == oracle(cards, little_is_king), cards
        assert rank_of(cards, little_is_king=little_is_king) == hand.rank, cards
        seen.add(hand.rank)

        # The five shown, read as the jokers are said to stand, make that very hand.
        assert len(set(hand.five) & set(cards)) == len(hand.five) == 5
        stood = {wild.joker: wild for wild in hand.wilds}
        assert not (little_is_king and LITTLE_JOKER in stood)
        shown = [stood.get(card, card) for card in hand.five]
        suited = len({card.suit for card in shown}) == 1
        assert judge([card.value for card in shown], suited) == (hand.rank, hand.values), cards
    assert seen >= ranks, "the sample has stopped reaching some ranks"


@pytest.mark.parametrize(
    ("cards", "name", "five", "wilds"),
    [
        ("AS 9H 4D 3C 2S 7H", "high card, nine", "9H 7H 4D 3C 2S", []),
        ("AS AH 6D 6C 9S 9H", "two pair, nines and sixes", "9S 9H 6D 6C AS", []),
        ("9H 9C LJ 4D KS 2C", "three of a kind, nines", "9H 9C LJ KS 4D", [("LJ", 9, None)]),
        ("10S JH QD KC BJ", "straight, ace high", "BJ KC QD JH 10S", [("BJ", 1, None)]),
        ("KH QH 7H 2H LJ", "flush, king high", "KH QH LJ 7H 2H", [("LJ", 11, "H")]),
        ("4S 4H 9D 9C BJ", "full house, nines over fours", "9D 9C BJ 4S 4H", [("BJ", 9, None)]),
        ("AC 2C 3C LJ BJ", "straight flush, five high", "LJ BJ 3C 2C AC", [("LJ", 5, "C"), ("BJ", 4, "C")]),
    ],
)
def test_the_five_that_count(cards, name, five, wilds):
    hand = best_hand(from_codes(cards))
    assert (hand.name, to_codes(hand.five)) == (name, five)
    assert [(wild.joker.code, wild.value, wild.suit) for wild in hand.wilds] == wilds


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("LJ 9H 10H JH QH", "straight, king high"),
        ("LJ 2H 5H 9H JH", "high card, king"),
        ("LJ KS KH KD KC", "five of a kind, kings"),
        ("LJ KS KH KD BJ", "five of a kind, kings"),
        ("LJ 5S 5H 5D 5C", "four of a kind, fives"),
    ],
)
def test_a_first_little_joker_is_a_suitless_king(cards, name):
    assert best_hand(from_codes(cards), little_is_king=True).name == name


def test_the_largest_hand():
    cards = [card for card in DECK[:52] if card.value % 2 == 0] + list(from_codes("7H"))
    assert len(cards) == 25
    assert best_hand(cards).name == "four of a kind, queens"
    assert best_hand(cards).values == (12, 10)
