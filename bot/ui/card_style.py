"""How cards look at a table, and the words for a hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from bot.rules.cards import ACE, VALUE_NAMES, Card, value_letter
from bot.rules.hands import FLUSH, FULL_HOUSE, PAIR, RANK_NAMES, STRAIGHT, STRAIGHT_FLUSH, Hand
from bot.rules.house import Faces, HouseRules
from bot.ui.text import sentence


def emoji_name(card: Card) -> str:
    return f"card_{card.code}"


def art_of(card: Card) -> bytes:
    return Path(__file__).parent.joinpath("art", f"{emoji_name(card)}.png").read_bytes()


def card_text(card: Card) -> str:
    # U+FE0E asks for the text form of the suit: the black emoji vanish on a dark theme.
    return f"{value_letter(card.value)}{card.suit.symbol}\ufe0e" if card.suit else card.name.title()


@dataclass(frozen=True)
class CardStyle:
    """A table's house rules, and the emoji that cards can be drawn with."""

    house: HouseRules
    emoji: Mapping[Card, str]

    def cards(self, cards: Iterable[Card]) -> str:
        emoji = self.emoji if self.house.cards is Faces.EMOJI else {}
        return " ".join([emoji.get(card) or f"**{card_text(card)}**" for card in cards])

    def hand(self, cards: Iterable[Card], best: Hand | None) -> str:
        """Draw cards in the order drawn, with brackets round those that are not among the best five."""
        if best is None:
            return self.cards(cards)
        runs = groupby(cards, key=lambda card: card in best.five)
        return " ".join(self.cards(run) if counts else f"({self.cards(run)})" for counts, run in runs)

    def large(self, cards: Iterable[Card]) -> str:
        """Draw cards as a heading, where emoji are larger. It needs a line of its own."""
        return f"## {self.cards(cards)}"


def rank_words(rank: int) -> str:
    """Name a rank as a sentence would, such as "a pair" or "two pair"."""
    if rank >= len(RANK_NAMES):
        return "a natural 20"
    if rank in (PAIR, STRAIGHT, FLUSH, FULL_HOUSE, STRAIGHT_FLUSH):
        return f"a {RANK_NAMES[rank]}"
    return RANK_NAMES[rank]


def hand_line(hand: Hand) -> str:
    """Name a hand, and what each joker in it stood for."""
    stood_for = []
    for wild in hand.wilds:
        value = VALUE_NAMES[wild.value]
        article = "an" if wild.value in (ACE, 8) else "a"
        card = f"the {value} of {wild.suit.name.lower()}" if wild.suit else f"{article} {value}"
        stood_for.append(f"{wild.joker.name if len(hand.wilds) > 1 else 'joker'} as {card}")
    return sentence(hand.name) + (f" ({', '.join(stood_for)})" if stood_for else "")
