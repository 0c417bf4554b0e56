"""The named parts of a sum, so that a result can show its arithmetic."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.rules.checks import cards_for, net_modifier, ranks_lost


@dataclass(frozen=True)
class Term:
    name: str
    amount: int


def total_of(terms: Iterable[Term]) -> int:
    return sum(term.amount for term in terms)


def changes_hand(amount: int, total: int) -> bool:
    """Return whether a test at modifier `total` would be drawn or read differently without `amount`."""
    with_it, without = net_modifier(total), net_modifier(total - amount)
    return (cards_for(with_it), ranks_lost(with_it)) != (cards_for(without), ranks_lost(without))
