"""Count poker hands of any size by rank, and write the table behind the exact odds.

    python -m scripts.count_hands

There are 10^15 hands of 25 cards, too many to list. So hands are built one value at a time, kings first, and
part-built hands that can be finished in the same ways are counted together. One such walk counts the hands
that stay at or under some rank, its ceiling; the hands of each rank are the difference of two walks.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from math import comb
from pathlib import Path

from bot.rules.cards import KING, LITTLE_JOKER, VALUES, Suit, value_letter
from bot.rules.checks import MAX_MODIFIER, cards_for
from bot.rules.hands import (
    FIVE_OF_A_KIND,
    FLUSH,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    HAND_SIZE,
    HIGH_CARD,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    THREE_OF_A_KIND,
    TWO_PAIR,
)

TABLE = Path(__file__).resolve().parent.parent / "bot" / "rules" / "odds" / "counts.py"
HEADER = '''\
"""Written by scripts/count_hands.py. Do not edit.

HANDS[cards][first] is how many hands of that size have each rank, high card to five of a kind, when the first
card is one given card of that value, or the little joker as a suitless king.
"""

# ruff: noqa: E501
# fmt: off
HANDS: dict[int, dict[str, tuple[int, ...]]] = {'''

SUITS = len(Suit)
STRAIGHTS = [sum(1 << (low + step) % KING for step in range(HAND_SIZE)) for low in range(10)]

# A tally holds a count for every hand size in one integer, a 64-bit digit a size.
# A shift then deals a card to every hand, and a product joins every start to every finish.
Tally = int
DIGIT = 64

# The sets of values that may still be dealt, as one bit for each set. Kings are a set's highest bit,
# so the upper half is what is left after taking a king, and the lower half after passing it over.
Allowed = int

# What each suit allows (sorted, since no suit outranks another), what the values of the whole hand allow,
# and the sizes of its two largest groups of one value.
Start = tuple[tuple[Allowed, ...], Allowed, tuple[int, int]]


@dataclass(frozen=True)
class Hands:
    """Hands of suited cards that stay at or under a ceiling."""

    total: Tally
    holding: dict[int, Tally]  # by value: those that hold one given card of it


def of_size(tally: Tally, cards: int) -> int:
    return (tally >> DIGIT * cards) % (1 << DIGIT)


def rank_of_groups(largest: int, second: int) -> int:
    if largest >= 4:
        return FOUR_OF_A_KIND if largest == 4 else FIVE_OF_A_KIND
    if largest == 3:
        return FULL_HOUSE if second >= 2 else THREE_OF_A_KIND
    if largest == 2:
        return TWO_PAIR if second == 2 else PAIR
    return HIGH_CARD


def allowing(wanted: Callable[[int], bool]) -> Allowed:
    return sum(1 << values for values in range(1 << KING) if wanted(values))


@cache
def short_of_a_straight(wilds: int) -> Allowed:
    return allowing(lambda values: all((values & run).bit_count() + wilds < HAND_SIZE for run in STRAIGHTS))


@cache
def short_of_a_flush(wilds: int) -> Allowed:
    return allowing(lambda values: values.bit_count() + wilds < HAND_SIZE)


def empty_hand(ceiling: int, wilds: int) -> Start:
    suit = values = (1 << (1 << KING)) - 1
    if ceiling < STRAIGHT_FLUSH:
        suit &= short_of_a_straight(wilds)
    if ceiling < FLUSH:
        suit &= short_of_a_flush(wilds)
    if ceiling < STRAIGHT:
        values &= short_of_a_straight(wilds)
    return (suit,) * SUITS, values, (0, 0)


def without_and_with(allowed: Allowed, value: int) -> tuple[Allowed, Allowed]:
    taken, passed = divmod(allowed, 1 << (1 << value - 1))
    return passed, taken


@cache
def suit_choices(suits: tuple[Allowed, ...], value: int) -> Counter[tuple[int, tuple[Allowed, ...]]]:
    """The ways to take cards of one value, by how many are taken and what the suits allow afterwards."""
    options = [
        [(taken, left) for taken, left in enumerate(without_and_with(suit, value)) if left] for suit in suits
    ]
    choices: Counter[tuple[int, tuple[Allowed, ...]]] = Counter()
    for choice in product(*options):
        taken, left = zip(*choice, strict=True)
        choices[sum(taken), tuple(sorted(left))] += 1
    return choices


def steps(
    start: Start, value: int, ceiling: int, wilds: int, suitless_king: bool
) -> Iterator[tuple[int, int, Start]]:
    """Each way to deal this value and stay under the ceiling: cards taken, how many ways, and the result."""
    suits, values, groups = start
    values_left = without_and_with(values, value)
    for (taken, suits_left), ways in suit_choices(suits, value).items():
        alike = taken + (suitless_king and value == KING)
        _, second, largest = sorted((*groups, alike))
        if values_left[alike > 0] and rank_of_groups(largest + wilds, second) <= ceiling:
            # Above a full house one group decides, so forgetting the earlier ones lets more starts merge.
            remembered = (largest, second) if ceiling < FULL_HOUSE else groups
            yield taken, ways, (suits_left, values_left[alike > 0], remembered)


@cache
def hands_up_to(ceiling: int, wilds: int, suitless_king: bool) -> Hands:
    """The hands that rank no higher than the ceiling once the wilds, and any suitless king, join them."""
    starts: dict[Start, Tally] = {empty_hand(ceiling, wilds): 1}
    walked = {}
    for value in reversed(VALUES):
        moves = {start: list(steps(start, value, ceiling, wilds, suitless_king)) for start in starts}
        walked[value] = starts, moves
        longer: dict[Start, Tally] = defaultdict(int)
        for start, tally in starts.items():
            for taken, ways, after in moves[start]:
                longer[after] += ways * tally << DIGIT * taken
        starts = longer
    total = sum(starts.values())

    # Walking back counts the finishes of each start, and so the cards of each value in all the hands.
    finishes = dict.fromkeys(starts, 1)
    holding = {}
    for value in VALUES:
        starts, moves = walked[value]
        earlier, copies = {}, 0
        for start, tally in starts.items():
            onward = [(taken, ways * finishes[after] << DIGIT * taken) for taken, ways, after in moves[start]]
            earlier[start] = sum(finish for _, finish in onward)
            copies += tally * sum(taken * finish for taken, finish in onward)
        finishes = earlier
        holding[value] = copies // SUITS
    return Hands(total, holding)


def by_rank(
    cards: int, jokers: int, tally_of: Callable[[Hands], Tally], *, suitless_king: bool = False
) -> tuple[int, ...]:
    up_to = [
        sum(
            comb(jokers, wilds) * of_size(tally_of(hands_up_to(ceiling, wilds, suitless_king)), cards - wilds)
            for wilds in range(jokers + 1)
        )
        for ceiling in range(HIGH_CARD, FIVE_OF_A_KIND + 1)
    ]
    return tuple(higher - lower for lower, higher in pairwise([0, *up_to]))


def count_hands(cards: int, jokers: int) -> tuple[int, ...]:
    """The hands of each rank, high card first, from 52 cards and some wild jokers."""
    return by_rank(cards, jokers, lambda hands: hands.total)


def count_after_suited(cards: int, value: int) -> tuple[int, ...]:
    return by_rank(cards, 2, lambda hands: hands.holding[value])


def count_after_little_joker(cards: int) -> tuple[int, ...]:
    return by_rank(cards - 1, 1, lambda hands: hands.total, suitless_king=True)


def table_text() -> str:
    lines = [HEADER]
    for cards in range(HAND_SIZE, cards_for(MAX_MODIFIER) + 1):
        rows = {value_letter(value): count_after_suited(cards, value) for value in VALUES}
        rows[LITTLE_JOKER.code] = count_after_little_joker(cards)
        lines += [
            f"    {cards}: {{",
            *(f'        "{first}": {row},' for first, row in rows.items()),
            "    },",
        ]
    return "\n".join([*lines, "}", ""])


if __name__ == "__main__":
    TABLE.write_text(table_text(), encoding="utf-8")
    print(f"Wrote {TABLE}")
