"""The poker evaluator: the best five of any number of cards, with wild jokers.

A set of values is a 13-bit mask, aces lowest, so the work does not grow with the subsets of a hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from struct import Struct
from typing import NamedTuple

from bot.rules.cards import ACE, KING, LITTLE_JOKER, VALUE_NAMES, Card, Suit

HIGH_CARD, PAIR, TWO_PAIR, THREE_OF_A_KIND, STRAIGHT, FLUSH = range(1, 7)
FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH, FIVE_OF_A_KIND = range(7, 11)
RANK_NAMES = (
    "nothing",
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "five of a kind",
)
HAND_SIZE = 5
ACE_HIGH = KING + 1


def _bit(value: int) -> int:
    return 1 << (value - 1)


_EVERY_VALUE = (1 << KING) - 1
_KINGS = _bit(KING)
# The values of the straight with each top, best first. The ace tops only the first.
_STRAIGHTS = {
    top: tuple(ACE if value == ACE_HIGH else value for value in range(top, top - HAND_SIZE, -1))
    for top in range(ACE_HIGH, HAND_SIZE - 1, -1)
}
_STRAIGHT_MASKS = {top: sum(map(_bit, values)) for top, values in _STRAIGHTS.items()}
# For each set of values, how many wilds it needs to make a straight.
_WILDS_FOR_STRAIGHT = [
    HAND_SIZE - max((held & straight).bit_count() for straight in _STRAIGHT_MASKS.values())
    for held in range(_EVERY_VALUE + 1)
]
# For each rank that is made of like cards: the sizes of its groups, where a kicker is a group of one.
_GROUP_SIZES = {
    HIGH_CARD: (1, 1, 1, 1, 1),
    PAIR: (2, 1, 1, 1),
    TWO_PAIR: (2, 2, 1),
    THREE_OF_A_KIND: (3, 1, 1),
    FULL_HOUSE: (3, 2),
    FOUR_OF_A_KIND: (4, 1),
    FIVE_OF_A_KIND: (5,),
}
# The layout of `Card.bits`, from the highest lane: the jokers, clubs, diamonds, hearts and spades.
_LANES = Struct(">5H")


@dataclass(frozen=True)
class Wild:
    """What a joker stood for. The suit matters only in a flush."""

    joker: Card
    value: int
    suit: Suit | None


@dataclass(frozen=True)
class Hand:
    rank: int
    values: tuple[int, ...]  # break ties between equal ranks, most telling first
    five: tuple[Card, ...]
    wilds: tuple[Wild, ...]

    @property
    def name(self) -> str:
        """Such as "full house, nines over fours"."""
        first = VALUE_NAMES[ACE if self.values[0] == ACE_HIGH else self.values[0]]
        if self.rank == HIGH_CARD:
            detail = first
        elif self.rank in (STRAIGHT, FLUSH, STRAIGHT_FLUSH):
            detail = f"{first} high"
        elif self.rank in (TWO_PAIR, FULL_HOUSE):
            link = "and" if self.rank == TWO_PAIR else "over"
            detail = f"{_plural(first)} {link} {_plural(VALUE_NAMES[self.values[1]])}"
        else:
            detail = _plural(first)
        return f"{RANK_NAMES[self.rank]}, {detail}"


def _plural(name: str) -> str:
    return "sixes" if name == "six" else name + "s"


class _HeldValues(NamedTuple):
    by_suit: tuple[int, ...]  # the values held in each suit, in the order of Suit
    at_least: tuple[int, ...]  # at_least[n] is the values held n times or more, for n from 0 to 5
    wilds: int


def rank_of(cards: Sequence[Card], *, little_is_king: bool = False) -> int:
    """Return the rank of the best five of these cards. The arguments are those of `best_hand`."""
    return _rank(_held_values(cards, little_is_king))


def best_hand(cards: Sequence[Card], *, little_is_king: bool = False) -> Hand:
    """Return the best five of five or more cards, and what each joker among them stands for.

    Pass `little_is_king` only for cards that include the little joker. It is then a king of no suit.
    """
    held = _held_values(cards, little_is_king)
    rank = _rank(held)
    suit = None
    if rank in _GROUP_SIZES:
        values, wanted = _best_groups(held, _GROUP_SIZES[rank])
    elif rank == STRAIGHT:
        values = _straight_top(held.at_least[1], held.wilds)
        wanted = _STRAIGHTS[values[0]]
    else:
        values, suit = _best_suit(held, rank)
        wanted = values if rank == FLUSH else _STRAIGHTS[values[0]]

    jokers = []
    plain = []
    for card in cards:
        if card.is_joker and not (little_is_king and card is LITTLE_JOKER):
            jokers.append(card)
        elif suit is None or card.suit is suit:
            plain.append(card)
    five, wilds = _pick_five(wanted, suit, plain, jokers)
    return Hand(rank, values, five, wilds)


def _held_values(cards: Sequence[Card], little_is_king: bool) -> _HeldValues:
    bits = 0
    for card in cards:
        bits += card.bits
    wilds, clubs, diamonds, hearts, spades = _LANES.unpack(bits.to_bytes(_LANES.size))
    by_suit = (spades, hearts, diamonds, clubs)
    suitless = 0
    if little_is_king:
        wilds -= 1
        suitless = _KINGS

    # A value in this suit that was held n times already is now held n + 1 times.
    ones = twos = threes = fours = 0
    fives = spades & hearts & diamonds & clubs & suitless
    for values in (spades, hearts, diamonds, clubs, suitless):
        fours |= threes & values
        threes |= twos & values
        twos |= ones & values
        ones |= values
    return _HeldValues(by_suit, (_EVERY_VALUE, ones, twos, threes, fours, fives), wilds)


def _rank(held: _HeldValues) -> int:
    by_suit, at_least, wilds = held
    most_alike = HAND_SIZE - at_least.count(0) + wilds
    has_two_groups = at_least[2].bit_count() > 1
    has_flush = max(map(int.bit_count, by_suit)) + wilds >= HAND_SIZE

    if most_alike >= 5:
        return FIVE_OF_A_KIND
    if has_flush and any(_WILDS_FOR_STRAIGHT[values] <= wilds for values in by_suit):
        return STRAIGHT_FLUSH
    if most_alike == 4:
        return FOUR_OF_A_KIND
    if most_alike == 3 and has_two_groups:
        return FULL_HOUSE
    if has_flush:
        return FLUSH
    if _WILDS_FOR_STRAIGHT[at_least[1]] <= wilds:
        return STRAIGHT
    if most_alike == 3:
        return THREE_OF_A_KIND
    if has_two_groups:
        return TWO_PAIR
    return PAIR if most_alike == 2 else HIGH_CARD


def _best_groups(held: _HeldValues, sizes: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the highest value for each group, and then the values of the five cards that they make."""
    values = []
    wanted: list[int] = []
    unused = _EVERY_VALUE
    wilds = held.wilds
    for size in sizes:
        value = (held.at_least[size - wilds] & unused).bit_length()
        values.append(value)
        wanted += [value] * size
        unused ^= _bit(value)
        wilds = 0  # they all join the first group: one to spare would have made a higher rank
    return tuple(values), tuple(wanted)


def _best_suit(held: _HeldValues, rank: int) -> tuple[tuple[int, ...], Suit]:
    """Return the values that break ties for the best flush or straight flush, and its suit."""
    values_of = _flush_values if rank == FLUSH else _straight_top
    flushes = [
        (values_of(values, held.wilds), suit)
        for suit, values in zip(Suit, held.by_suit, strict=True)
        if values.bit_count() + held.wilds >= HAND_SIZE
    ]
    return max(flushes, key=lambda flush: flush[0])


def _straight_top(values: int, wilds: int) -> tuple[int, ...]:
    """Return the top value of the best straight, alone in a tuple, or an empty tuple if there is none."""
    for top, straight in _STRAIGHT_MASKS.items():
        if (values & straight).bit_count() + wilds >= HAND_SIZE:
            return (top,)
    return ()


def _flush_values(values: int, wilds: int) -> tuple[int, ...]:
    """Return a suit's five highest values, once each wild has become the highest that it lacks."""
    for _ in range(wilds):
        values |= _bit((_EVERY_VALUE ^ values).bit_length())
    return tuple(value for value in range(KING, 0, -1) if values & _bit(value))[:HAND_SIZE]


def _pick_five(
    wanted: tuple[int, ...], suit: Suit | None, plain: list[Card], jokers: list[Card]
) -> tuple[tuple[Card, ...], tuple[Wild, ...]]:
    """Take out of `plain` the first card of each wanted value. Where it has none, a joker stands in."""
    five = []
    wilds: list[Wild] = []
    for value in wanted:
        for card in plain:
            if card.value == value:
                plain.remove(card)
                five.append(card)
                break
        else:
            joker = jokers.pop(0)
            five.append(joker)
            wilds.append(Wild(joker, value, suit))
    return tuple(five), tuple(wilds)
