"""The poker evaluator: the best five of any number of cards, with wild jokers.

Values are bits of a 13-bit mask, aces lowest, so the work does not grow with the subsets of a hand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter, itemgetter
from struct import Struct

from bot.rules.cards import ACE, KING, LITTLE_JOKER, VALUE_NAMES, Card, Suit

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
    top: tuple((value - 1) % KING + 1 for value in range(top, top - 5, -1)) for top in range(ACE_HIGH, 4, -1)
}
_WINDOWS = {top: sum(1 << value - 1 for value in values) for top, values in _STRAIGHTS.items()}
# For each set of values, how many wilds it needs to make a straight.
_GAPS = bytes(
    5 - max([(mask & window).bit_count() for window in _WINDOWS.values()]) for mask in range(1 << KING)
)
_KING_BIT = 1 << KING - 1
_EVERY_VALUE = (1 << KING) - 1
# The rank; the values in each suit; those held at least 0, 1… 5 times; and the number of wilds.
_Tally = tuple[int, tuple[int, ...], tuple[int, ...], int]
# For each rank made of like cards: the sizes of its groups, and which of its five values break ties.
_GROUPS = {
    HIGH_CARD: ((), itemgetter(0, 1, 2, 3, 4)),
    PAIR: ((2,), itemgetter(0, 2, 3, 4)),
    TWO_PAIR: ((2, 2), itemgetter(0, 2, 4)),
    THREE_OF_A_KIND: ((3,), itemgetter(0, 3, 4)),
    FULL_HOUSE: ((3, 2), itemgetter(0, 3)),
    FOUR_OF_A_KIND: ((4,), itemgetter(0, 4)),
}
_WITH_KICKERS = {rank: sizes + (1,) * (HAND_SIZE - sum(sizes)) for rank, (sizes, _) in _GROUPS.items()}
_SUITS = tuple(Suit)
_value_of = attrgetter("value")
_lanes = Struct(">5H").unpack  # of `Card.bits`: the jokers, then each suit from the last


# The parts of an attack's result never change, but are not frozen: a frozen dataclass is several times
# slower to build, and a forecast builds hundreds of thousands.
@dataclass(unsafe_hash=True)
class Wild:
    """What a joker stood for. The suit matters only in a flush."""

    joker: Card
    value: int
    suit: Suit | None


@dataclass(unsafe_hash=True)
class Hand:
    rank: int
    values: tuple[int, ...]  # break ties between equal ranks, most telling first
    five: tuple[Card, ...]
    wilds: tuple[Wild, ...]

    @property
    def name(self) -> str:
        """Such as "full house, nines over fours"."""
        return name_of(self.rank, self.values)


def name_of(rank: int, values: tuple[int, ...]) -> str:
    first = VALUE_NAMES[ACE if values[0] == ACE_HIGH else values[0]]
    if rank == HIGH_CARD:
        detail = first
    elif rank in (STRAIGHT, FLUSH, STRAIGHT_FLUSH):
        detail = f"{first} high"
    elif rank in (TWO_PAIR, FULL_HOUSE):
        link = "and" if rank == TWO_PAIR else "over"
        detail = f"{_plural(first)} {link} {_plural(VALUE_NAMES[values[1]])}"
    else:
        detail = _plural(first)
    return f"{RANK_NAMES[rank]}, {detail}"


def _plural(name: str) -> str:
    return "sixes" if name == "six" else name + "s"


def rank_of(cards: Sequence[Card], *, little_is_king: bool = False) -> int:
    """The rank of five or more cards. `little_is_king`: they hold the little joker, as a suitless king."""
    return _tally(cards, little_is_king)[0]


def strength_of(cards: Sequence[Card], *, little_is_king: bool = False) -> tuple[int, tuple[int, ...]]:
    """The rank, and the values that break ties within it. Greater is better."""
    rank, suits, held, wilds = _tally(cards, little_is_king)
    if rank not in _GROUPS:
        return rank, _whole_values(rank, suits, held, wilds)[0]
    values, free = [], _EVERY_VALUE
    for size in _WITH_KICKERS[rank]:
        values.append(value := (held[size - wilds] & free).bit_length())
        free, wilds = free ^ 1 << value - 1, 0
    return rank, tuple(values)


def best_hand(cards: Sequence[Card], *, little_is_king: bool = False) -> Hand:
    """The strength, and which five cards make it and what each joker stood for."""
    rank, suits, held, wilds = _tally(cards, little_is_king)
    plain = [*cards]
    plain.sort(key=_value_of, reverse=True)  # equal values stay in the order drawn
    if rank <= TWO_PAIR and not wilds:
        return _common_hand(rank, held[1], held[2], plain)
    jokers = _take_jokers(plain, cards, little_is_king) if wilds else []
    groups = _GROUPS.get(rank)
    if groups is None:
        return _whole_hand(rank, suits, held, plain, jokers)

    # Each group moves to the front, which leaves the kickers in order behind them.
    sizes, telling = groups
    stood_for: tuple[Wild, ...] = ()
    free, placed = _EVERY_VALUE, 0
    for size in sizes:
        value = (held[size - wilds] & free).bit_length()
        free ^= 1 << value - 1
        at, end = placed, placed + size - wilds
        while plain[at].value > value:
            at += 1
        while placed < end:
            if at > placed:
                plain.insert(placed, plain.pop(at))
            placed, at = placed + 1, at + 1
        if wilds:  # they all join the first group: one to spare would have made a higher rank
            plain[placed:placed] = jokers
            stood_for, placed, wilds = _standing_for(value, jokers), size, 0
    a, b, c, d, e = plain[:HAND_SIZE]
    return Hand(rank, telling((a.value, b.value, c.value, d.value, e.value)), (a, b, c, d, e), stood_for)


def _common_hand(rank: int, ones: int, twos: int, plain: list[Card]) -> Hand:
    """Most hands, the quick way: a pair's place is the count of the values above it."""
    if rank == HIGH_CARD:
        a, b, c, d, e = plain[:HAND_SIZE]
        return Hand(rank, (a.value, b.value, c.value, d.value, e.value), (a, b, c, d, e), ())
    at = (ones >> twos.bit_length()).bit_count()
    a, b = plain.pop(at), plain.pop(at)
    if rank == PAIR:
        c, d, e = plain[:3]
        return Hand(rank, (a.value, c.value, d.value, e.value), (a, b, c, d, e), ())
    at = (ones >> (twos ^ 1 << a.value - 1).bit_length()).bit_count() - 1
    c, d, e = plain.pop(at), plain.pop(at), plain[0]
    return Hand(rank, (a.value, c.value, e.value), (a, b, c, d, e), ())


def _standing_for(value: int, jokers: list[Card]) -> tuple[Wild, ...]:
    return tuple([Wild(joker, value, None) for joker in jokers])


def _take_jokers(plain: list[Card], cards: Sequence[Card], little_is_king: bool) -> list[Card]:
    """The wild ones, in the order drawn."""
    jokers = []
    for card in cards:
        if card.suit is None and not (little_is_king and card is LITTLE_JOKER):
            jokers.append(card)
            plain.remove(card)
    return jokers


def _whole_hand(
    rank: int, suits: tuple[int, ...], held: tuple[int, ...], plain: list[Card], jokers: list[Card]
) -> Hand:
    """A hand with no kickers, where the jokers fill whichever places the plain cards leave."""
    values, suit = _whole_values(rank, suits, held, len(jokers))
    wanted = (
        values if rank == FLUSH else values * HAND_SIZE if rank == FIVE_OF_A_KIND else _STRAIGHTS[values[0]]
    )
    if suit:
        plain = [card for card in plain if card.suit is suit]

    five: list[Card] = []
    stood_for: list[Wild] = []
    for value in wanted:
        for card in plain:
            if card.value == value:
                plain.remove(card)
                break
        else:
            card = jokers[len(stood_for)]
            stood_for.append(Wild(card, value, suit))
        five.append(card)
    return Hand(rank, values, tuple(five), tuple(stood_for))


def _whole_values(
    rank: int, suits: tuple[int, ...], held: tuple[int, ...], wilds: int
) -> tuple[tuple[int, ...], Suit | None]:
    """What breaks ties for a hand with no kickers, and its suit if it has one."""
    if rank == STRAIGHT:
        return _straight_top(held[1], wilds), None
    if rank == FIVE_OF_A_KIND:
        return (held[HAND_SIZE - wilds].bit_length(),), None
    values: tuple[int, ...] = ()
    suit = None
    for lane, mask in enumerate(suits):
        if mask.bit_count() + wilds >= HAND_SIZE:
            made = _flush_values(mask, wilds) if rank == FLUSH else _straight_top(mask, wilds)
            if made > values:
                values, suit = made, _SUITS[lane]
    return values, suit


def _tally(cards: Sequence[Card], little_is_king: bool) -> _Tally:
    bits = 0
    for card in cards:
        bits += card.bits
    wilds, c, d, h, s = _lanes(bits.to_bytes(10))
    suits = s, h, d, c

    s_or_h, d_or_c, s_and_h, d_and_c = s | h, d | c, s & h, d & c
    ones = s_or_h | d_or_c
    twos = s_and_h | d_and_c | s_or_h & d_or_c
    threes = s_and_h & d_or_c | d_and_c & s_or_h
    fours = s_and_h & d_and_c
    fives = 0
    if little_is_king:
        wilds -= 1
        fives = fours & _KING_BIT
        fours |= threes & _KING_BIT
        threes |= twos & _KING_BIT
        twos |= ones & _KING_BIT
        ones |= _KING_BIT

    short = 4 - wilds
    flush = s.bit_count() > short or h.bit_count() > short or d.bit_count() > short or c.bit_count() > short
    if not (threes or wilds or flush) and _GAPS[ones]:  # as most hands are
        rank = TWO_PAIR if twos.bit_count() > 1 else PAIR if twos else HIGH_CARD
    elif (alike := wilds + (5 if fives else 4 if fours else 3 if threes else 2 if twos else 1)) >= 5:
        rank = FIVE_OF_A_KIND
    elif flush and min(_GAPS[s], _GAPS[h], _GAPS[d], _GAPS[c]) <= wilds:
        rank = STRAIGHT_FLUSH
    elif alike == 4:
        rank = FOUR_OF_A_KIND
    elif alike == 3 and twos.bit_count() > 1:
        rank = FULL_HOUSE
    elif flush:
        rank = FLUSH
    elif _GAPS[ones] <= wilds:
        rank = STRAIGHT
    else:
        rank = THREE_OF_A_KIND if alike == 3 else PAIR
    return rank, suits, (_EVERY_VALUE, ones, twos, threes, fours, fives), wilds


def _straight_top(held: int, wilds: int) -> tuple[int, ...]:
    """Nothing, if these values make no straight."""
    for top, window in _WINDOWS.items():
        if (held & window).bit_count() + wilds >= HAND_SIZE:
            return (top,)
    return ()


def _flush_values(held: int, wilds: int) -> tuple[int, ...]:
    for _ in range(wilds):
        held |= 1 << (_EVERY_VALUE ^ held).bit_length() - 1
    values = []
    for _ in range(HAND_SIZE):
        values.append(value := held.bit_length())
        held ^= 1 << value - 1
    return tuple(values)
