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
        """The salt and the order, as the text that is hashed for the fingerprint."""
        return f"{self.salt}:{','.join(card.code for card in self.cards)}"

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
        return cls(Shuffle.of(DECK, Reason.NEW, rng), drawn=0, discards=(), rng=rng, shown=shown)

    @property
    def pile(self) -> tuple[Card, ...]:
        return self._live.shuffle.cards[self._live.end :]

    @property
    def drawn(self) -> list[Card]:
        """Every card drawn since this object was made, in order."""
        return [card for span in self.spans for card in span.shuffle.cards[span.start : span.end]]

    def draw(self) -> Card:
        """Move the top card into the hand and return it. An empty pile is reshuffled first."""
        if self._live.end >= len(self._live.shuffle.cards):
            self.reshuffle(Reason.EMPTY)
        card = self._live.shuffle.cards[self._live.end]
        self._live.end += 1
        self.hand.append(card)
        return card

    def draw_more(self, count: int) -> None:
        """Add this many cards to the hand."""
        live = self._live
        cards = live.shuffle.cards[live.end : live.end + count]
        live.end += len(cards)
        self.hand += cards
        for _ in range(count - len(cards)):  # the pile ran out
            self.draw()

    def deal(self, count: int) -> tuple[Card, ...]:
        """Draw a whole hand, note it and discard it."""
        self.draw_more(count)
        return self.discard()

    def keep(self) -> tuple[Card, ...]:
        """Note the hand as read and return it. Its cards stay out of the deck until `take_back`."""
        hand = tuple(self.hand)
        self.hand = []
        self.hands_read.append(hand)
        return hand

    def take_back(self, cards: Sequence[Card]) -> None:
        """Put cards that `keep` gave out back into the hand."""
        self.hand.extend(cards)

    def discard(self) -> tuple[Card, ...]:
        """Note the hand as read, move it to the discards, and return it."""
        hand = self.keep()
        self.discards += hand
        return hand

    def reshuffle(self, reason: Reason) -> None:
        """Shuffle the pile and the discards into a new pile. Cards in any hand stay out."""
        shuffle = Shuffle.of([*self.pile, *self.discards], reason, self._rng)
        self._live = DrawnRun(shuffle, 0, 0)
        self.spans.append(self._live)
        self.discards = []
