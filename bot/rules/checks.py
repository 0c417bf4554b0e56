"""Tests: the draw behind every check, attack and full save."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.cards import BIG_JOKER, JACK, KING, LITTLE_JOKER, Card
from bot.rules.deck import Deck
from bot.rules.hands import HAND_SIZE, Hand, best_hand
from bot.rules.house import AS_WRITTEN, HouseRules, Rounding

MAX_MODIFIER = 40
MAX_DC = 100
MAX_RELIABILITY = 13
DC_PER_RANK = 5
_ROUNDING_SLACK = {Rounding.UP: 0, Rounding.NEAREST: 2, Rounding.DOWN: 4}


class Malfunction(StrEnum):
    MINOR = "minor"
    MAJOR = "major"
    CATASTROPHIC = "catastrophic"


def net_modifier(*terms: int) -> int:
    return max(-MAX_MODIFIER, min(MAX_MODIFIER, sum(terms)))


def cards_for(modifier: int) -> int:
    return HAND_SIZE + max(modifier, 0) // 2


def ranks_lost(modifier: int) -> int:
    return max(-modifier, 0) // 5


def rank_after_penalty(rank: int, modifier: int) -> int:
    return max(rank - ranks_lost(modifier), 0)


def needed_rank(dc: int, rounding: Rounding) -> int:
    return max((dc + 4 - _ROUNDING_SLACK[rounding]) // DC_PER_RANK, 1)


def highest_dc(rank: int, rounding: Rounding) -> int:
    """The highest DC that a rank meets, or 0 for none."""
    return rank * DC_PER_RANK + _ROUNDING_SLACK[rounding] if rank else 0


def natural(first: Card, reliability: int | None) -> int | None:
    """1 or 20 if a test's first card makes it a natural."""
    if first is BIG_JOKER or (first.is_black and first.value <= (reliability or 1)):
        return 1
    if first is LITTLE_JOKER or (first.is_red and first.value == KING):
        return 20
    return None


def _malfunction_of(card: Card) -> Malfunction:
    if card is LITTLE_JOKER:
        return Malfunction.MINOR
    if card is BIG_JOKER or card.value > JACK:
        return Malfunction.CATASTROPHIC
    return Malfunction.MINOR if card.value <= 7 else Malfunction.MAJOR


@dataclass(frozen=True)
class Check:
    cards: tuple[Card, ...]  # in the order drawn, a malfunction's card included
    modifier: int
    reliability: int | None
    natural: int | None
    hand: Hand | None  # none after a natural 1
    rank: int  # after the penalty
    dc: int | None
    needed: int  # with no DC, 1: any rank meets something
    highest_dc: int
    success: bool
    over: int
    malfunction: Malfunction | None

    @property
    def stops_weapon(self) -> bool:
        return self.malfunction in (Malfunction.MAJOR, Malfunction.CATASTROPHIC)


def make_check(
    deck: Deck,
    modifier: int,
    dc: int | None,
    reliability: int | None = None,
    house: HouseRules = AS_WRITTEN,
) -> Check:
    first = deck.draw()
    nat = natural(first, reliability)
    hand, malfunction = None, None
    if nat != 1:
        for _ in range(cards_for(modifier) - 1):
            deck.draw()
        hand = best_hand(deck.hand, little_is_king=first is LITTLE_JOKER)
    elif reliability is not None:
        malfunction = _malfunction_of(deck.draw())
    rank = rank_after_penalty(hand.rank, modifier) if hand else 0
    needed = needed_rank(dc or 1, house.rounding)
    return Check(
        cards=deck.discard(),
        modifier=modifier,
        reliability=reliability,
        natural=nat,
        hand=hand,
        rank=rank,
        dc=dc,
        needed=needed,
        highest_dc=highest_dc(rank, house.rounding),
        success=nat == 20 or rank >= needed,
        over=max(rank - needed, 0),
        malfunction=malfunction,
    )
