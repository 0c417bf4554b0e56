"""The poker evaluator: the best five of any number of cards, with wild jokers.

Values are bits of a 13-bit mask, aces lowest, so the work does not grow with the subsets of a hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.cards import ACE, JOKER_BIT, KING, LITTLE_JOKER, VALUE_NAMES, VALUES, Card, Suit

HIGH_CARD, PAIR, TWO_PAIR, THREE_OF_A_KIND, STRAIGHT, FLUSH = range(1, 7)
FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH, FIVE_OF_A_KIND = range(7, 11)
RANK_NAMES = (
    *("nothing", "high card", "pair", "two pair", "three of a kind", "straight"),
    *("flush", "full house", "four of a kind", "straight flush", "five of a kind"),
)
HAND_SIZE = 5
ACE_HIGH = KING + 1

# The values of the straight with each top, best first. The ace tops only the first.
_STRAIGHTS = {
    top: [(value - 1) % KING + 1 for value in range(top, top - 5, -1)] for top in range(ACE_HIGH, 4, -1)
}
_WINDOWS = {top: sum(1 << value - 1 for value in values) for top, values in _STRAIGHTS.items()}
# For each set of values, how many wilds it needs to make a straight.
_GAPS = bytes(
    5 - max([(mask & window).bit_count() for window in _WINDOWS.values()]) for mask in range(1 << KING)
)
_KING_BIT = 1 << KING - 1
_EVERY_VALUE = (1 << KING) - 1
# The values in each suit; those held at least 0, 1… 5 times; and the number of wilds.
_Tally = tuple[tuple[int, ...], tuple[int, ...], int]
_GROUPS = {
    HIGH_CARD: (1, 1, 1, 1, 1),
    PAIR: (2, 1, 1, 1),
    TWO_PAIR: (2, 2, 1),
    THREE_OF_A_KIND: (3, 1, 1),
    FULL_HOUSE: (3, 2),
    FOUR_OF_A_KIND: (4, 1),
    FIVE_OF_A_KIND: (5,),
}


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


def rank_of(cards: Sequence[Card], *, little_is_king: bool = False) -> int:
    """The rank of five or more cards. `little_is_king`: they hold the little joker, as a suitless king."""
    return _rank(_tally(cards, little_is_king))


def strength_of(cards: Sequence[Card], *, little_is_king: bool = False) -> tuple[int, tuple[int, ...]]:
    """The rank, and the values that break ties within it. Greater is better."""
    suits, held, wilds = tally = _tally(cards, little_is_king)
    rank = _rank(tally)
    if rank in _GROUPS:
        return rank, _group_values(_GROUPS[rank], held, wilds)
    if rank == STRAIGHT:
        return rank, _straight_top(held[1], wilds)
    return rank, max([_suited_values(rank, suit, wilds) for suit in suits])


def best_hand(cards: Sequence[Card], *, little_is_king: bool = False) -> Hand:
    """The strength, and which five cards make it and what each joker stood for."""
    rank, values = strength_of(cards, little_is_king=little_is_king)
    jokers = [card for card in cards if card.suit is None and not (little_is_king and card is LITTLE_JOKER)]
    plain = [card for card in cards if card not in jokers]
    suit = None
    if rank in (FLUSH, STRAIGHT_FLUSH):
        suits = zip(Suit, _tally(cards, little_is_king)[0], strict=True)
        suit = next(suit for suit, held in suits if _suited_values(rank, held, len(jokers)) == values)
        plain = [card for card in plain if card.suit is suit]

    five: list[Card] = []
    wilds: list[Wild] = []
    for value in _five_values(rank, values):
        for card in plain:
            if card.value == value and card not in five:
                five.append(card)
                break
        else:
            joker = jokers[len(wilds)]
            five.append(joker)
            wilds.append(Wild(joker, value, suit))
    return Hand(rank, values, tuple(five), tuple(wilds))


def _tally(cards: Sequence[Card], little_is_king: bool) -> _Tally:
    bits = 0
    for card in cards:
        bits += card.bits
    s, h, d, c = suits = bits & 0xFFFF, bits >> 16 & 0xFFFF, bits >> 32 & 0xFFFF, bits >> 48 & 0xFFFF
    wilds = bits // JOKER_BIT

    ones = s | h | d | c
    twos = s & h | d & c | (s | h) & (d | c)
    threes = s & h & (d | c) | d & c & (s | h)
    fours = s & h & d & c
    fives = 0
    if little_is_king:
        wilds -= 1
        fives = fours & _KING_BIT
        fours |= threes & _KING_BIT
        threes |= twos & _KING_BIT
        twos |= ones & _KING_BIT
        ones |= _KING_BIT
    return suits, (_EVERY_VALUE, ones, twos, threes, fours, fives), wilds


def _rank(tally: _Tally) -> int:
    (s, h, d, c), (_, ones, twos, threes, fours, fives), wilds = tally
    alike = wilds + (5 if fives else 4 if fours else 3 if threes else 2 if twos else 1)

    if alike >= 5:
        return FIVE_OF_A_KIND
    if _GAPS[s] <= wilds or _GAPS[h] <= wilds or _GAPS[d] <= wilds or _GAPS[c] <= wilds:
        return STRAIGHT_FLUSH
    if alike == 4:
        return FOUR_OF_A_KIND
    two_pairs = twos & twos - 1
    if alike == 3 and two_pairs:
        return FULL_HOUSE
    short = 4 - wilds
    if s.bit_count() > short or h.bit_count() > short or d.bit_count() > short or c.bit_count() > short:
        return FLUSH
    if _GAPS[ones] <= wilds:
        return STRAIGHT
    if alike == 3:
        return THREE_OF_A_KIND
    return TWO_PAIR if two_pairs else alike


def _group_values(sizes: tuple[int, ...], held: tuple[int, ...], wilds: int) -> tuple[int, ...]:
    values, free = [], _EVERY_VALUE
    for size in sizes:
        value = (held[size - wilds] & free).bit_length()
        values.append(value)
        free ^= 1 << value - 1
        wilds = 0  # jokers all join the first group: one to spare would have made a higher rank
    return tuple(values)


def _straight_top(held: int, wilds: int) -> tuple[int, ...]:
    """Nothing, if these values make no straight."""
    for top, window in _WINDOWS.items():
        if (held & window).bit_count() + wilds >= HAND_SIZE:
            return (top,)
    return ()


def _suited_values(rank: int, held: int, wilds: int) -> tuple[int, ...]:
    """Nothing, if this suit's values do not make that flush or straight flush."""
    if held.bit_count() + wilds < HAND_SIZE:
        return ()
    if rank == STRAIGHT_FLUSH:
        return _straight_top(held, wilds)
    for _ in range(wilds):
        held |= 1 << (_EVERY_VALUE ^ held).bit_length() - 1
    return tuple([value for value in reversed(VALUES) if held >> value - 1 & 1][:HAND_SIZE])


def _five_values(rank: int, values: tuple[int, ...]) -> Sequence[int]:
    if rank in _GROUPS:
        return [value for value, size in zip(values, _GROUPS[rank], strict=True) for _ in range(size)]
    return values if rank == FLUSH else _STRAIGHTS[values[0]]
