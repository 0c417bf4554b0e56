"""A deck in play: the pile, the discards, and the hand being drawn."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from random import Random

from bot.rules.cards import DECK, Card


class Reason(StrEnum):
    """Why a shuffle happened."""

    NEW = "new"
    EMPTY = "empty"
    JOKER = "joker"
    ALWAYS = "always"
    ASKED = "asked"
    RESTORED = "restored"


@dataclass(frozen=True)
class Shuffle:
    salt: str
    cards: tuple[Card, ...]  # top first
    reason: Reason

    @classmethod
    def of(cls, cards: Iterable[Card], reason: Reason, rng: Random) -> "Shuffle":
        order = list(cards)
        rng.shuffle(order)
        return cls(f"{rng.getrandbits(128):032x}", tuple(order), reason)

    @property
    def line(self) -> str:
        return f"{self.salt}:{','.join([card.code for card in self.cards])}"

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.line.encode()).hexdigest()


@dataclass
class DrawnRun:
    """The run of one shuffle's cards that was drawn while this Deck object lived."""

    shuffle: Shuffle
    start: int
    end: int


class Deck:
    """Cards taken out with `keep` are the caller's until it hands them to `take_back`.

    Nobody will look at the cards of a deck that is not `shown`, so its tests find only a hand's rank.
    """

    def __init__(
        self, shuffle: Shuffle, drawn: int, discards: Iterable[Card], rng: Random, shown: bool = True
    ) -> None:
        self.shown = shown
        self._live = DrawnRun(shuffle, drawn, drawn)
        self.spans = [self._live]
        self.discards = list(discards)
        self.hand: list[Card] = []
        self.hands_read: list[tuple[Card, ...]] = []
        self._rng = rng

    @classmethod
    def fresh(cls, rng: Random, shown: bool = True) -> "Deck":
        return cls(Shuffle.of(DECK, Reason.NEW, rng), 0, (), rng, shown)

    @property
    def pile(self) -> tuple[Card, ...]:
        live = self._live
        return live.shuffle.cards[live.end :]

    @property
    def drawn(self) -> list[Card]:
        return [card for span in self.spans for card in span.shuffle.cards[span.start : span.end]]

    def draw(self) -> Card:
        live = self._live
        if live.end >= len(live.shuffle.cards):
            self.reshuffle(Reason.EMPTY)
            live = self._live
        card = live.shuffle.cards[live.end]
        live.end += 1
        self.hand.append(card)
        return card

    def draw_more(self, count: int) -> None:
        """Add this many cards to the hand."""
        live = self._live
        cards, start = live.shuffle.cards, live.end
        end = start + count
        self.hand += cards[start:end]
        if end <= len(cards):
            live.end = end
        else:
            live.end = len(cards)
            self.draw()  # which shuffles
            self.draw_more(end - len(cards) - 1)

    def deal(self, count: int) -> tuple[Card, ...]:
        """Draw a whole hand, note it and discard it."""
        self.draw_more(count)
        return self.discard()

    def keep(self) -> tuple[Card, ...]:
        hand, self.hand = tuple(self.hand), []
        self.hands_read.append(hand)
        return hand

    def take_back(self, cards: Sequence[Card]) -> None:
        self.hand.extend(cards)

    def discard(self) -> tuple[Card, ...]:
        hand = self.keep()
        self.discards += hand
        return hand

    def reshuffle(self, reason: Reason) -> None:
        """The pile and the discards become a new pile. Cards in any hand stay out."""
        shuffle = Shuffle.of([*self.pile, *self.discards], reason, self._rng)
        self._live = DrawnRun(shuffle, 0, 0)
        self.spans.append(self._live)
        self.discards = []
