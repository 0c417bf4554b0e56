"""Tests: the draw behind every check, attack and full save, against a DC or against another test."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.cards import BIG_JOKER, JACK, KING, LITTLE_JOKER, Card
from bot.rules.deck import Deck
from bot.rules.hands import HAND_SIZE, Hand, best_hand, rank_of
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
    """Add up modifiers, and hold the total within the limit either way."""
    return max(-MAX_MODIFIER, min(sum(terms), MAX_MODIFIER))


def cards_for(modifier: int) -> int:
    """Return how many cards a test draws: five, and one more for each full +2."""
    return HAND_SIZE + modifier // 2 if modifier > 0 else HAND_SIZE


def ranks_lost(modifier: int) -> int:
    """Return how many ranks a penalty costs: one for each full -5."""
    return -modifier // 5 if modifier < 0 else 0


def rank_after_penalty(rank: int, modifier: int) -> int:
    return max(rank - ranks_lost(modifier), 0)


def needed_rank(dc: int, rounding: Rounding) -> int:
    """Return the lowest rank that meets a DC."""
    rank = (dc + 4 - _ROUNDING_SLACK[rounding]) // DC_PER_RANK
    return max(rank, 1)


def highest_dc(rank: int, rounding: Rounding) -> int:
    """Return the highest DC that a rank meets, or 0 for none."""
    return rank * DC_PER_RANK + _ROUNDING_SLACK[rounding] if rank else 0


def natural(first: Card, reliability: int | None) -> int | None:
    """Return 1 or 20 if a test's first card makes it a natural, and otherwise None."""
    if first is BIG_JOKER or (first.value <= (reliability or 1) and first.is_black):
        return 1
    if first is LITTLE_JOKER or (first.value == KING and first.is_red):
        return 20
    return None


def malfunction_of(card: Card) -> Malfunction:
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
    hand: Hand | None  # none after a natural 1, or from a deck that is not shown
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


def _deal_test(
    deck: Deck, modifier: int, reliability: int | None
) -> tuple[tuple[Card, ...], int | None, Malfunction | None]:
    nat = natural(deck.draw(), reliability)
    if nat == 1:
        malfunction = None if reliability is None else malfunction_of(deck.draw())
        return deck.discard(), nat, malfunction
    deck.draw_more(cards_for(modifier) - 1)
    return deck.discard(), nat, None


def _dealt_rank(cards: tuple[Card, ...], nat: int | None) -> int:
    return 0 if nat == 1 else rank_of(cards, little_is_king=cards[0] is LITTLE_JOKER)


def make_check(
    deck: Deck,
    modifier: int,
    dc: int | None,
    reliability: int | None = None,
    house: HouseRules = AS_WRITTEN,
) -> Check:
    """Draw a test, discard its cards, and judge it against the DC.

    With a weapon's `reliability`, a natural 1 draws one more card for the malfunction.
    """
    cards, nat, malfunction = _deal_test(deck, modifier, reliability)
    hand = best_hand(cards, little_is_king=cards[0] is LITTLE_JOKER) if deck.shown and nat != 1 else None
    rank = rank_after_penalty(hand.rank if hand else _dealt_rank(cards, nat), modifier)
    needed = needed_rank(dc or 1, house.rounding)
    return Check(
        cards=cards,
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


_Around = AbstractContextManager[object]
_UNWATCHED = (nullcontext(), nullcontext())


@dataclass(frozen=True)
class Opposed:
    first: Check
    second: Check
    winner: int | None  # 0 for the first, 1 for the second, none for a tie


def best_first(check: Check) -> tuple[int, ...]:
    """Return a sort key that puts the best check first, and is equal for checks that tie.

    A natural 20 is best and a natural 1 is worst. The rest rank as initiative hands do.
    """
    if check.hand is None:  # a natural 1
        return (1,)
    figures = (check.natural == 20, check.rank, check.hand.rank, *check.hand.values, check.modifier)
    return tuple(-figure for figure in figures)


def oppose(
    deck: Deck,
    first_modifier: int,
    second_modifier: int,
    house: HouseRules = AS_WRITTEN,
    around: tuple[_Around, _Around] = _UNWATCHED,
) -> Opposed:
    """Make two checks against each other, with no DC.

    `around` is a context manager for each side, entered while it draws, to note whose cards are whose.
    """
    with around[0]:
        first = make_check(deck, first_modifier, dc=None, house=house)
    # The first hand stays on the table, so that a shuffle cannot give its cards to the second.
    on_table = []
    if len(deck.pile) + len(deck.discards) - len(first.cards) >= cards_for(second_modifier):
        on_table = deck.discards[-len(first.cards) :]
        del deck.discards[-len(first.cards) :]
    with around[1]:
        second = make_check(deck, second_modifier, dc=None, house=house)
    deck.discards += on_table
    if best_first(first) == best_first(second):
        return Opposed(first, second, winner=None)
    return Opposed(first, second, winner=0 if best_first(first) < best_first(second) else 1)
