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

# Best first. The ace tops only the first.
_STRAIGHTS = [
    (top, [(value - 1) % KING + 1 for value in range(top, top - 5, -1)]) for top in range(ACE_HIGH, 4, -1)
]
_WINDOWS = [sum(1 << value - 1 for value in values) for _, values in _STRAIGHTS]
# For each set of values, how many wilds it needs to make a straight.
_GAPS = bytes(5 - max([(mask & window).bit_count() for window in _WINDOWS]) for mask in range(1 << KING))
_KING_BIT = 1 << KING - 1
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
    bits = 0
    for card in cards:
        bits += card.bits
    s, h, d, c = bits & 0xFFFF, bits >> 16 & 0xFFFF, bits >> 32 & 0xFFFF, bits >> 48 & 0xFFFF
    wilds = bits // JOKER_BIT

    # The values held at least once, twice, three times and four times.
    ones = s | h | d | c
    twos = s & h | d & c | (s | h) & (d | c)
    threes = s & h & (d | c) | d & c & (s | h)
    fours = s & h & d & c
    if little_is_king:
        if fours & _KING_BIT:
            return FIVE_OF_A_KIND
        wilds -= 1
        fours |= threes & _KING_BIT
        threes |= twos & _KING_BIT
        twos |= ones & _KING_BIT
        ones |= _KING_BIT
    alike = wilds + (4 if fours else 3 if threes else 2 if twos else 1)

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


def best_hand(cards: Sequence[Card], *, little_is_king: bool = False) -> Hand:
    """The rank, and which five cards make it and what each joker stood for."""
    rank = rank_of(cards, little_is_king=little_is_king)
    jokers = [card for card in cards if card.is_joker and not (little_is_king and card is LITTLE_JOKER)]
    plain = [card for card in cards if card not in jokers]
    if rank == STRAIGHT:
        options = _straights(rank, plain, jokers, None)
    elif rank == STRAIGHT_FLUSH:
        options = [hand for suit in Suit for hand in _straights(rank, _of(suit, plain), jokers, suit)]
    elif rank == FLUSH:
        options = [hand for suit in Suit for hand in _flushes(_of(suit, plain), jokers, suit)]
    else:
        options = [_grouped(rank, plain, jokers)]
    return max(options, key=lambda hand: hand.values)


def _of(suit: Suit, cards: list[Card]) -> list[Card]:
    return [card for card in cards if card.suit is suit]


def _straights(rank: int, plain: list[Card], jokers: list[Card], suit: Suit | None) -> list[Hand]:
    held = {card.value for card in plain}
    for top, values in _STRAIGHTS:
        if len(held.intersection(values)) + len(jokers) >= HAND_SIZE:
            return [_assemble(rank, (top,), values, plain, jokers, suit)]
    return []


def _flushes(suited: list[Card], jokers: list[Card], suit: Suit) -> list[Hand]:
    if len(suited) + len(jokers) < HAND_SIZE:
        return []
    held = {card.value for card in suited}
    filled = [value for value in reversed(VALUES) if value not in held][: len(jokers)]
    values = sorted([*held, *filled], reverse=True)[:HAND_SIZE]
    return [_assemble(FLUSH, tuple(values), values, suited, jokers, suit)]


def _grouped(rank: int, plain: list[Card], jokers: list[Card]) -> Hand:
    counts = [0] * (KING + 1)
    for card in plain:
        counts[card.value] += 1
    chosen: list[int] = []
    wanted: list[int] = []
    for size in _GROUPS[rank]:
        # Jokers all join the first group: one to spare would have made a higher rank.
        needed = size if chosen else size - len(jokers)
        value = next(v for v in reversed(VALUES) if counts[v] >= needed and v not in chosen)
        chosen.append(value)
        wanted += [value] * size
    return _assemble(rank, tuple(chosen), wanted, plain, jokers, None)


def _assemble(
    rank: int,
    values: tuple[int, ...],
    wanted: list[int],
    plain: list[Card],
    jokers: list[Card],
    suit: Suit | None,
) -> Hand:
    five: list[Card] = []
    wilds: list[Wild] = []
    for value in wanted:
        for card in plain:
            if card.value == value and card not in five:
                five.append(card)
                break
        else:
            joker = jokers[len(wilds)]
            five.append(joker)
            wilds.append(Wild(joker, value, suit))
    return Hand(rank, values, tuple(five), tuple(wilds))
