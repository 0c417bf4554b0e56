"""A card, as a value and a suit in either order."""

import re

from bot.rules.cards import (
    ACE,
    BIG_JOKER,
    BY_CODE,
    JACK,
    LITTLE_JOKER,
    VALUE_NAMES,
    VALUES,
    Card,
    Suit,
    value_letter,
)
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.tidying import normal, quoted

_VALUES = {
    word: value for value in VALUES for word in (str(value), value_letter(value).lower(), VALUE_NAMES[value])
} | {"t": 10, "one": ACE, "deuce": 2, "trey": 3, "knave": JACK}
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
_JOKER_WORDS = ("joker", "jkr", "🃏")
_JOKER_KINDS = dict.fromkeys(("l", "little", "lil", "small", "good"), LITTLE_JOKER)
_JOKER_KINDS |= dict.fromkeys(("b", "big", "large", "bad"), BIG_JOKER)
_SPELLINGS |= {
    spelling: joker
    for kind, joker in _JOKER_KINDS.items()
    for word in _JOKER_WORDS
    for spelling in (kind + word, word + kind, kind + "j")
}
# Unicode's playing cards: a row of 16 for each suit, with a knight between the jack and the queen.
_SPELLINGS |= {
    chr(0x1F0A0 + 16 * row + (value + 1 if value > JACK else value)): BY_CODE[value_letter(value) + suit]
    for row, suit in enumerate(Suit)
    for value in VALUES
}
_OUR_EMOJI = re.compile(r"<?:?card_(\w+):?[0-9]*>?")
# No value or suit holds "of", so it can go wherever it stands. A mark between digits stays: 1/2 is not 12.
_FILLER = re.compile(r"of|\s|(?<![0-9])[-.,/]|[-.,/](?![0-9])|[_:()\[\]\"'“”*`!]")


def read_card(text: str) -> Card:
    line = normal(text, "A card")
    emoji = _OUR_EMOJI.fullmatch(line)
    key = _FILLER.sub("", emoji[1] if emoji else line)
    # The whole key goes first, since "a" is also an ace and "T hearts" begins with "the".
    for article in ("", "the", "a", "an"):
        if card := _SPELLINGS.get(key.removeprefix(article)):
            return card
    if any(word in key for word in _JOKER_WORDS):
        raise Ambiguous("Which joker? Type little joker or big joker.")
    if key in _VALUES:
        cause = "has no suit"
    elif key in _SUITS:
        cause = "has no value"
    else:
        cause = "is not a card"
    raise Invalid(f"{quoted(text)} {cause}. Give a value and a suit: 7C, 10♥ or jack of hearts.")
