"""Slowing down one user who floods one table."""

import math
import time
from collections import Counter

from bot.game.core.caller import Caller
from bot.rules.errors import Refusal

_WINDOW = 60
_MOST_COUNTED = 1000


class TooFast(Refusal):
    """The caller is over the limit."""


class Throttle:
    """Counts start again each minute. In a crowd only the busiest are kept, as a flood is among those."""

    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._counts: Counter[int] = Counter()
        self._since = -math.inf

    def admit(self, caller: Caller) -> None:
        now = time.monotonic()
        if now - self._since >= _WINDOW:
            self._counts, self._since = Counter(), now
        if len(self._counts) >= _MOST_COUNTED:
            self._counts = Counter(dict(self._counts.most_common(_MOST_COUNTED // 2)))
        key = caller.user_id << 64 | caller.table_id  # a third of a tuple's memory
        self._counts[key] += 1
        if self._counts[key] > self._limit:
            wait = math.ceil(self._since + _WINDOW - now)
            raise TooFast(
                f"That is over {self._limit:,} commands a minute at this table. Try again in {wait} s."
            )
