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
    """Run work as the part of a longer job that takes it from the share `start` to the share `end`."""
    try:
        while True:
            share = next(work)
            yield None if share is None else start + (end - start) * share
    except StopIteration as stop:
        result: T = stop.value
        return result


class Slices(Generic[T]):
    """Long work that is under way. `start` makes its generator, and is called again if it must start over."""

    result: T  # once it is done

    def __init__(self, start: Callable[[Tx], Work[T]]) -> None:
        self._start = start
        self._db: Tx | None = None
        self._work: Work[T] | None = None
        self._is_saved = True
        self.share = 0.0
        self.is_done = False

    def run_next(self, db: Tx) -> None:
        """Advance the work for SLICE_SECONDS. Call `note_saved` once the transaction has committed."""
        # It starts over if its last slice was rolled back, or its connection was replaced.
        if self._work is None or self._db is not db or not self._is_saved:
            self._db = db
            self._work = self._start(db)
            self.is_done = False
        self._is_saved = False
        until = time.perf_counter() + SLICE_SECONDS
        try:
            while True:
                self.share = max(self.share, next(self._work) or 0)
                if time.perf_counter() >= until:
                    return
        except StopIteration as end:
            self.result = end.value
            self.is_done = True

    def note_saved(self) -> None:
        self._is_saved = True
