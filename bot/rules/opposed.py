"""Checks made against each other, with no DC."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from bot.rules.checks import Check, cards_for, make_check
from bot.rules.deck import Deck
from bot.rules.house import AS_WRITTEN, HouseRules

_Around = AbstractContextManager[object]
_UNWATCHED = (nullcontext(), nullcontext())


@dataclass(frozen=True)
class Opposed:
    first: Check
    second: Check
    winner: int | None  # 0 for the first, 1 for the second, none for a tie


def best_first(check: Check) -> tuple[int, ...]:
    """A sort key, equal for checks that tie. Between the naturals, it ranks as initiative does."""
    if check.hand is None:  # a natural 1
        return (1,)
    figures = (check.natural == 20, check.rank, check.hand.rank, *check.hand.values, check.modifier)
    return tuple([-figure for figure in figures])


def oppose(
    deck: Deck,
    first_modifier: int,
    second_modifier: int,
    house: HouseRules = AS_WRITTEN,
    around: tuple[_Around, _Around] = _UNWATCHED,
) -> Opposed:
    """Each of `around` is entered while that side draws, for a caller who notes whose cards are whose."""
    with around[0]:
        first = make_check(deck, first_modifier, None, house=house)
    # The first hand stays on the table, so that a shuffle cannot give its cards to the second.
    on_table = []
    if len(deck.pile) + len(deck.discards) - len(first.cards) >= cards_for(second_modifier):
        on_table = deck.discards[-len(first.cards) :]
        del deck.discards[-len(first.cards) :]
    with around[1]:
        second = make_check(deck, second_modifier, None, house=house)
    deck.discards += on_table
    keys = best_first(first), best_first(second)
    return Opposed(first, second, None if keys[0] == keys[1] else int(keys[1] < keys[0]))
