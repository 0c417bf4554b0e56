"""Cards and DCs, as people type them."""

import pytest

from bot.rules.cards import DECK, VALUE_NAMES, value_letter
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.hands import RANK_NAMES
from bot.rules.parsing.card_names import read_card
from bot.rules.parsing.dc import find_dc, read_dc

CARDS = {
    "10H": [
        "T hearts",
        "thearts",
        "１０Ｈ",
        "🔟❤️",
        "10♡",
        "ten-of-hearts",
        "a ten of hearts",
        "hearts: 10",
        "🂺",
    ],
    "AS": ["as", "1s", "the ace of spades", "an ace of spades", "**A♠︎**", "A :spades:", "🂡"],
    "7C": ["7️⃣♣️", "[7c]", "7-c", "7 of Club", "٧♣", "7\u200bC"],
    "KD": ["<:card_KD:123456789012345678>", ":card_KD:", "card_KD", "13d", "King, diamonds.", "🃎"],
    "QC": ["🃝"],
    "2S": ["deuce of spades"],
    "LJ": ["lj", "the Little Joker", "joker (small)", "good joker", "lil' joker", "little 🃏"],
    "BJ": ["B.J.", "BIGJOKER", "bad joker", "joker, big"],
}
DCS = {
    5: ["high card", "High-Card", "no pair", "five"],
    10: ["1 pair", "one pair", "any pair", "pair or better", "at least a pair", "pair+", "2 of a kind", "🔟"],
    15: [
        *("dc15", "DC: 15", "DC=15", "DC-15", "DC – 15", "A.C. 15", "15 AC", "15+", "+15", "(DC 15)", "１５"),
        *("vs. AC 15", "armour class 15", "Difficulty 15", "TN 15", "fifteen", "15.", "1️⃣5️⃣", "15 or higher"),
        *("2 pair", "2pairs", "TWOPAIR", "DC two pair", "two pair (15)", "DC 15 (two pair)", "15 · two pair"),
    ],
    20: ["three-of-a-kind", "3ofakind", "3oak", "a set", "triples"],
    25: ["a straight", "str8", "broadway", "twenty-five", "DC twenty five"],
    35: ["fullhouse", "boat", "FH", "Full House!"],
    40: ["quads", "4 of a kind", "４ ｏｆ ａ ｋｉｎｄ"],
    45: ["straight–flush", "royal flush"],
    50: ["5 of a kind", "quints"],
    1: ["1"],
    100: ["100", "one hundred"],
}


@pytest.mark.parametrize("card", DECK[:52], ids=repr)
def test_every_way_to_join_a_value_and_a_suit(card):
    for value in (str(card.value), value_letter(card.value), VALUE_NAMES[card.value]):
        for suit in (card.suit, card.suit.name, card.suit.symbol, card.suit.symbol + "\ufe0f"):
            for text in (f"{value}{suit}", f"{suit}{value}", f"{value} of {suit}", f" {suit}  {value} "):
                assert read_card(text) is read_card(text.swapcase()) is card


@pytest.mark.parametrize(("text", "code"), [(text, code) for code in CARDS for text in CARDS[code]])
def test_card_spellings(text, code):
    assert read_card(text).code == code


@pytest.mark.parametrize("text", ["joker", "the joker", "🃏", "red joker", "Joker 2"])
def test_a_joker_must_say_which(text):
    with pytest.raises(Ambiguous, match="little joker or big joker"):
        read_card(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("queen", "no suit"), ("♠️", "no value")]
    + [(text, "not a card") for text in ("", "0H", "1/2H", "7C 8C", "red king", "🂬")],
)
def test_a_card_refusal_gives_the_cause_and_an_example(text, cause):
    with pytest.raises(Invalid, match=f"{cause}.*7C"):
        read_card(text)


@pytest.mark.parametrize(("text", "dc"), [(text, dc) for dc in DCS for text in DCS[dc]])
def test_dc_spellings(text, dc):
    assert read_dc(text) == dc


def test_every_hand_is_a_dc():
    assert [read_dc(name) for name in RANK_NAMES[1:]] == [5, 10, 15, 20, 25, 30, 35, 40, 45, 50]


@pytest.mark.parametrize(
    "text",
    ["", "DC", "-5", "DC -5", "1.5", ".5", "1 5", "10-15", "10+5", "3 pair", "pair of kings", "flush (15)"],
)
def test_what_is_not_a_dc(text):
    assert find_dc(text) is None
    with pytest.raises(Invalid, match=r"as the AC.*15, or two pair"):
        read_dc(text, "AC")


@pytest.mark.parametrize("text", ["0", "DC 101", "9" * 200])
def test_a_dc_past_the_limit(text):
    with pytest.raises(Invalid, match="from 1 to 100"):
        find_dc(text)
