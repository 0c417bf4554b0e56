"""Decks and dice that do as a test says."""

from random import Random

from bot.rules.cards import DECK, from_codes
from bot.rules.deck import Deck, Reason, Shuffle


def stacked(codes):
    """A whole deck with these cards on top."""
    top = from_codes(codes)
    rest = [card for card in DECK if card not in top]
    return Deck(Shuffle("00" * 16, (*top, *rest), Reason.NEW), 0, (), Random(1))


class Loaded(Random):
    """Seeded, except that `dice` are rolled first and `tops` lead the next shuffles."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.dice = []
        self.tops = []

    def randint(self, low, high):
        return self.dice.pop(0) if self.dice else super().randint(low, high)

    def shuffle(self, cards):
        super().shuffle(cards)
        if self.tops:
            top = from_codes(self.tops.pop(0))
            cards[:] = [*top, *(card for card in cards if card not in top)]
