"""Long work as a generator that pauses often, so that it can be run a little in each transaction.

It must hold no cursor across a pause, and what it changes must be safe to start again from the top.
"""

import time
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from bot.store.sql import Tx

T = TypeVar("T")
# Each pause gives the share that is done, from 0 to 1, or None for no news.
Work = Generator[float | None, None, T]

SLICE_SECONDS = 0.012


def at_once(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Work that takes a longer job from one share to another."""
    try:
        while True:
            share = next(work)
            yield None if share is None else start + (end - start) * share
    except StopIteration as stop:
        result: T = stop.value
        return result


class Slices(Generic[T]):
    def __init__(self, start: Callable[[Tx], Work[T]]) -> None:
        self._start = start
        self._under_way: tuple[Tx, Work[T]] | None = None
        self._is_saved = True
        self.share = 0.0
        self.results: list[T] = []  # one, once it has ended

    def run_next(self, db: Tx) -> None:
        # It starts over if its last slice was rolled back, or its connection was replaced.
        if self._under_way is None or self._under_way[0] is not db or not self._is_saved:
            self._under_way, self.results = (db, self._start(db)), []
        self._is_saved = False
        work, until = self._under_way[1], time.perf_counter() + SLICE_SECONDS
        try:
            while True:
                self.share = max(self.share, next(work) or 0)
                if time.perf_counter() >= until:
                    return
        except StopIteration as end:
            self.results.append(end.value)

    def note_saved(self) -> None:
        self._is_saved = True
