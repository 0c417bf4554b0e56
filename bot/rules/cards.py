"""The 54 cards."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
VALUES = range(ACE, KING + 1)
VALUE_NAMES = (
    "",
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
)
_LETTERS = {ACE: "A", JACK: "J", QUEEN: "Q", KING: "K"}

# The evaluator adds up a hand's `Card.bits`. Each suit has a 16-bit lane, with a bit for each value,
# and a fifth lane counts the jokers.
_LANE = 16
_JOKER_BIT = 1 << (4 * _LANE)
_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Suit(StrEnum):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return _SYMBOLS[self]


def value_letter(value: int) -> str:
    """Return a value as it is printed on a card: A, 2 to 10, J, Q or K."""
    return _LETTERS.get(value, str(value))


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One of the 54 objects in DECK. A joker has no suit, and the value of a king or an ace."""

    code: str
    value: int
    suit: Suit | None
    bits: int = _JOKER_BIT

    @property
    def is_joker(self) -> bool:
        return self.suit is None

    @property
    def is_black(self) -> bool:
        return self.suit in (Suit.SPADES, Suit.CLUBS)

    @property
    def is_red(self) -> bool:
        return self.suit in (Suit.HEARTS, Suit.DIAMONDS)

    @property
    def name(self) -> str:
        if self.suit is None:
            return "little joker" if self is LITTLE_JOKER else "big joker"
        return f"{VALUE_NAMES[self.value]} of {self.suit.name.lower()}"

    def __repr__(self) -> str:
        return self.code


LITTLE_JOKER = Card("LJ", KING, None)
BIG_JOKER = Card("BJ", ACE, None)
DECK = (
    *(
        Card(value_letter(value) + suit, value, suit, bits=1 << (lane * _LANE + value - 1))
        for lane, suit in enumerate(Suit)
        for value in VALUES
    ),
    LITTLE_JOKER,
    BIG_JOKER,
)
BY_CODE = {card.code: card for card in DECK}


def from_codes(text: str) -> tuple[Card, ...]:
    """Return the cards for exact codes, such as "AS 10H LJ"."""
    return tuple(BY_CODE[code] for code in text.split())


def to_codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)
