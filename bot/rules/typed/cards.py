"""A card, as a value and a suit in either order."""

import re

from bot.rules.cards import (
    ACE,
    BIG_JOKER,
    BY_CODE,
    LITTLE_JOKER,
    VALUE_NAMES,
    VALUES,
    Card,
    Suit,
    value_letter,
)
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.typed.text import normal, quoted

_VALUES = {
    word: value for value in VALUES for word in (str(value), value_letter(value).lower(), VALUE_NAMES[value])
} | {"t": 10, "one": ACE, "deuce": 2, "trey": 3, "knave": 11}
_SUITS = {
    word: suit
    for suit, hollow in zip(Suit, "♤♡♢♧", strict=True)
    for word in (suit.lower(), suit.name.lower(), suit.name.lower()[:-1], suit.symbol, hollow)
} | {"❤": Suit.HEARTS}
_SPELLINGS = {
    spelling: BY_CODE[value_letter(value) + suit]
    for value_word, value in _VALUES.items()
    for suit_word, suit in _SUITS.items()
    for spelling in (value_word + suit_word, suit_word + value_word)
}
for _joker, _words in ((LITTLE_JOKER, ("l", "little", "small")), (BIG_JOKER, ("b", "big", "large"))):
    for _word in _words:
        _SPELLINGS |= dict.fromkeys((_word + "j", _word + "joker", "joker" + _word, _word + "🃏"), _joker)


def read_card(text: str) -> Card:
    # No value or suit holds "of" or begins with "the", so both can go wherever they stand.
    key = re.sub(r"^the|of|[\s\-_.,:/()\[\]\"'“”\u20e3]", "", normal(text, "A card"))
    if key in ("joker", "ajoker", "🃏"):
        raise Ambiguous("Which joker? Type little joker or big joker.")
    if key not in _SPELLINGS:
        raise Invalid(f"{quoted(text)} is not a card. Give a value and a suit: 7C, 10♥ or jack of hearts.")
    return _SPELLINGS[key]
