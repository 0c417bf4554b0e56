"""Quick saves, played as blackjack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from bot.rules.cards import ACE, DECK, Card
from bot.rules.deck import Deck

MAX_OPEN_HANDS = 7  # of at most 4 cards each, which leaves 26 for a 25-card test
MAX_CARDS = 5
_POINTS_IN_DECK = {points: sum(min(card.value, 10) == points for card in DECK) for points in range(1, 11)}


class Ending(StrEnum):
    STOOD = "stood"
    BUST = "bust"
    FIVE_CARDS = "five-cards"
    BLACKJACK = "blackjack"


_FIXED_SCORES: dict[Ending | None, int] = {Ending.BUST: 0, Ending.FIVE_CARDS: 20, Ending.BLACKJACK: 30}


def points_of(cards: Sequence[Card]) -> tuple[int, ...]:
    """Return the cards' points, lowest first. An ace or the big joker is 1, and the little joker is 10."""
    return tuple(sorted(min(card.value, 10) for card in cards))


def _total_of(points: Sequence[int]) -> int:
    """Add up the points, with one ace as 11 if that does not bust."""
    hard = sum(points)
    return hard + 10 if ACE in points and hard <= 11 else hard


def forced_ending(points: Sequence[int]) -> Ending | None:
    """Return how these points end the hand, or None if the player still has a choice."""
    total = _total_of(points)
    if total > 21:
        return Ending.BUST
    if len(points) == MAX_CARDS:
        return Ending.FIVE_CARDS
    return Ending.BLACKJACK if total == 21 and len(points) == 2 else None


def score_of(points: Sequence[int]) -> int:
    return _FIXED_SCORES.get(forced_ending(points), _total_of(points))


def should_hit(points: tuple[int, ...], target: int | None) -> bool:
    """Return whether to hit, playing for a score of `target` or more, or with none for the best average."""
    if forced_ending(points):
        return False
    if target is None:
        return _average_after_hit(points) > score_of(points)
    # Standing short always fails, so a hit can only help, if any hit can reach the target.
    return score_of(points) < target <= _best_after_hit(points)


def _hits(points: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each hand that a hit can make, and how many cards of a whole deck make it."""
    for new, copies in _POINTS_IN_DECK.items():
        if (left := copies - points.count(new)) > 0:
            yield tuple(sorted((*points, new))), left


@cache
def _best_after_hit(points: tuple[int, ...]) -> int:
    return max(
        max(score_of(after), 0 if forced_ending(after) else _best_after_hit(after))
        for after, _ in _hits(points)
    )


@cache
def _average_after_hit(points: tuple[int, ...]) -> float:
    weighted = sum(
        left * (_average_after_hit(after) if should_hit(after, None) else score_of(after))
        for after, left in _hits(points)
    )
    return weighted / (len(DECK) - len(points))


@dataclass(frozen=True)
class Save:
    """A blackjack hand, open until it has an ending. While open, its figures are those of standing now."""

    cards: tuple[Card, ...]
    bonus: int
    dc: int | None
    ending: Ending | None
    total: int
    score: int
    result: int
    success: bool | None

    @classmethod
    def of(cls, cards: tuple[Card, ...], bonus: int, dc: int | None) -> "Save":
        points = points_of(cards)
        score = score_of(points)
        success = None if dc is None else score + bonus >= dc
        return cls(
            cards=cards,
            bonus=bonus,
            dc=dc,
            ending=forced_ending(points),
            total=_total_of(points),
            score=score,
            result=score + bonus,
            success=success,
        )


def open_save(deck: Deck, bonus: int, dc: int | None) -> Save:
    """Deal the first two cards of a save."""
    deck.draw_more(2)
    return _put_down(deck, Save.of(tuple(deck.hand), bonus, dc))


def hit(deck: Deck, save: Save) -> Save:
    deck.take_back(save.cards)
    deck.draw()
    return _put_down(deck, Save.of(tuple(deck.hand), save.bonus, save.dc))


def stand(deck: Deck, save: Save) -> Save:
    deck.take_back(save.cards)
    return _put_down(deck, replace(save, ending=Ending.STOOD))


def play_out(deck: Deck, bonus: int, dc: int | None, held: Sequence[Card] = ()) -> Save:
    """Play a save to its end by the best line, from the start or from an open hand's cards."""
    target = None if dc is None else dc - bonus
    deck.take_back(held)
    while len(deck.hand) < 2 or should_hit(points_of(deck.hand), target):
        deck.draw()
    save = Save.of(tuple(deck.hand), bonus, dc)
    return _put_down(deck, replace(save, ending=save.ending or Ending.STOOD))


def _put_down(deck: Deck, save: Save) -> Save:
    """Discard a finished save's cards, or keep an open one's out of the deck. Return the save."""
    if save.ending:
        deck.discard()
    else:
        deck.keep()
    return save
