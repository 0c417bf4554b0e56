"""The poker evaluator, against treys and against itself."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import treys  # type: ignore[import-untyped]

from benchmarks.report import Row, compared, duration
from bot.rules.cards import DECK, Card
from bot.rules.hands import best_hand, strength_of

_HANDS, _ROUNDS, _FASTER = 1000, 31, 3
Job = tuple[Callable[..., object], Sequence[tuple[Any, ...]]]


def _interleaved(*jobs: Job) -> list[float]:
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(_ROUNDS):
        for (score, hands), taken in zip(jobs, times, strict=True):
            began = time.thread_time()
            for arguments in hands:
                score(*arguments)
            taken.append((time.thread_time() - began) / len(hands))
    return [median(taken) for taken in times]


def _deal(deck: Sequence[Card], count: int) -> list[tuple[list[Card]]]:
    rng = Random(count)
    return [(rng.sample(deck, count),) for _ in range(_HANDS)]


def _for_treys(cards: list[Card]) -> tuple[list[int], list[int]]:
    numbers = [treys.Card.new(card.code[:-1].replace("10", "T") + card.code[-1].lower()) for card in cards]
    return numbers[:2], numbers[2:]


def _against_treys(name: str, ours: float, theirs: float) -> Row:
    gain = theirs / ours
    target, passed = f"{_FASTER}× faster or more", gain >= _FASTER
    ratio = f"{gain:.2f}× faster" if gain >= 1 else f"{1 / gain:.2f}× slower"
    return Row(f"{name} 7 cards, against treys", duration(ours), duration(theirs), ratio, target, passed)


async def measure(folder: Path) -> list[Row]:
    plain = _deal([card for card in DECK if not card.is_joker], 7)  # treys has no jokers
    seven, many = _deal(DECK, 7), _deal(DECK, 25)
    theirs, score, best, score_7, score_25, best_7, best_25 = _interleaved(
        (treys.Evaluator().evaluate, [_for_treys(*hand) for hand in plain]),
        *((strength_of, plain), (best_hand, plain)),
        *((strength_of, seven), (strength_of, many), (best_hand, seven), (best_hand, many)),
    )
    return [
        _against_treys("Scoring (`strength_of`)", score, theirs),
        compared("Scoring (`strength_of`) 25 cards, against 7", score_25, score_7, 3),
        _against_treys("`best_hand` of", best, theirs),
        compared("`best_hand` of 25 cards, against 7", best_25, best_7, 3),
    ]
