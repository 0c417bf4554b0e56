"""Exact odds of a blackjack save."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import prod

from bot.rules.blackjack import MAX_CARDS, Ending, forced_ending, points_of, score_of, should_hit
from bot.rules.cards import Card


@dataclass(frozen=True)
class SaveChances:
    success: float | None  # none without a DC
    bust: float
    blackjack: float
    five_cards: float
    average: float  # of the result, bonus included


def save_chances(
    bonus: int, dc: int | None, pile: Collection[Card], discards: Collection[Card] = ()
) -> SaveChances:
    """Return the odds of a save played by `should_hit`, running on into the discards if the pile is short."""
    if len(pile) + len(discards) < MAX_CARDS:
        raise ValueError(f"A save needs {MAX_CARDS} cards in the pile and the discards.")
    endings: Counter[Ending | None] = Counter()
    results: Counter[int] = Counter()
    for points, deals in _finished_hands(None if dc is None else dc - bonus, pile, discards):
        endings[forced_ending(points)] += deals
        results[score_of(points) + bonus] += deals

    total = results.total()
    success = None
    if dc is not None:
        success = sum(deals for result, deals in results.items() if result >= dc) / total
    return SaveChances(
        success=success,
        bust=endings[Ending.BUST] / total,
        blackjack=endings[Ending.BLACKJACK] / total,
        five_cards=endings[Ending.FIVE_CARDS] / total,
        average=sum(result * deals for result, deals in results.items()) / total,
    )


def _finished_hands(
    target: int | None, pile: Collection[Card], discards: Collection[Card]
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield each hand that a save can end on, and how many orders of the next five cards lead to it."""
    # A hand reaches the discards only once it holds the whole pile, so its next card
    # is always one of the source's that it does not hold yet.
    sources = [
        Counter(points_of([*pile] if held < len(pile) else [*pile, *discards])) for held in range(MAX_CARDS)
    ]
    choices = [source.total() - held for held, source in enumerate(sources)]
    open_hands: dict[tuple[int, ...], int] = {(): 1}
    for held, source in enumerate(sources, 1):
        hands: dict[tuple[int, ...], int] = defaultdict(int)
        for points, deals in open_hands.items():
            for new, copies in source.items():
                if left := copies - points.count(new):
                    hands[tuple(sorted((*points, new)))] += deals * left
        undrawn = prod(choices[held:])
        open_hands = {}
        for points, deals in hands.items():
            if held < 2 or should_hit(points, target):
                open_hands[points] = deals
            else:
                yield points, deals * undrawn
