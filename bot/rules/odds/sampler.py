"""Sampled odds from the cards a table has not seen."""

from collections.abc import Collection
from random import Random

from bot.rules.cards import DECK, LITTLE_JOKER, Card
from bot.rules.checks import cards_for
from bot.rules.hands import rank_of
from bot.rules.house import Shuffling
from bot.rules.odds.chances import RANKS, Chances, Question, chances_from


class Sampler:
    """Deals the table's next test over and over, in as many slices as the caller likes."""

    def __init__(
        self, question: Question, pile: Collection[Card], discards: Collection[Card], rng: Random
    ) -> None:
        self._question = question
        self._rng = rng
        self._cards = cards_for(question.modifier)
        if len(pile) + len(discards) < self._cards:
            raise ValueError(f"A test of {self._cards} cards needs that many in the pile and the discards.")
        if not pile or question.house.shuffle is Shuffling.ALWAYS:
            pile, discards = [*pile, *discards], ()
        # Sorted, so that nothing about the pile's order can show in the answer.
        self._pile = sorted(pile, key=DECK.index)
        self._discards = sorted(discards, key=DECK.index)
        self._tally = {first: [0] * len(RANKS) for first in self._pile}

    def run(self, count: int) -> None:
        """Add this many samples."""
        from_pile = min(self._cards, len(self._pile))
        from_discards = self._cards - from_pile
        for _ in range(count):
            hand = self._rng.sample(self._pile, from_pile)
            if from_discards:
                hand += self._rng.sample(self._discards, from_discards)
            self._tally[hand[0]][rank_of(hand, little_is_king=hand[0] is LITTLE_JOKER)] += 1

    def chances(self) -> Chances:
        if not any(map(any, self._tally.values())):
            raise ValueError("There are no samples yet: call run() first.")
        return chances_from(self._question, self._tally, exact=False)
