"""Initiative hands, and how they compare."""

from dataclasses import dataclass

from bot.rules.cards import Card, from_codes, to_codes
from bot.rules.checks import cards_for, rank_after_penalty
from bot.rules.deck import Deck
from bot.rules.hands import best_hand

InitiativeKey = tuple[int, ...]


@dataclass(frozen=True)
class InitiativeHand:
    codes: str  # the cards as text, since a fight of 50 is loaded for every tap
    modifier: int
    rank: int  # after the penalty
    dealt_rank: int
    values: tuple[int, ...]
    name: str

    @classmethod
    def of(cls, cards: tuple[Card, ...], modifier: int) -> "InitiativeHand":
        hand = best_hand(cards)
        return cls(
            codes=to_codes(cards),
            modifier=modifier,
            rank=rank_after_penalty(hand.rank, modifier),
            dealt_rank=hand.rank,
            values=hand.values,
            name=hand.name,
        )

    @property
    def cards(self) -> tuple[Card, ...]:
        return from_codes(self.codes)


def deal_initiative(deck: Deck, modifier: int) -> InitiativeHand:
    return InitiativeHand.of(deck.deal(cards_for(modifier)), modifier)


def place_of(hand: InitiativeHand, *, refocused: bool, joined: int) -> InitiativeKey:
    """Return a sort key, of which the greatest acts first. Equal dealt ranks have equally many values.

    A stored fight holds its turn as one of these, so a change here needs a migration.
    """
    return (int(refocused), hand.rank, hand.dealt_rank, *hand.values, hand.modifier, -joined)
