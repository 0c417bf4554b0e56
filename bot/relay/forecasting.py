"""Playing forecasts on the event loop, a slice at a time, against the clock."""

import asyncio
import time
from collections import Counter
from random import Random

from bot.game.fights.forecasts import Matchup, Outlook
from bot.relay.shared import Shared
from bot.rules.errors import Illegal
from bot.rules.fights.forecast import FIGHTS, Forecaster

MAX_AT_A_TABLE = 2
SECONDS = 3.5  # of the 5 that a GM may wait. The rest is for the network, both ways.
# A real rest. sleep(0) lets other tasks run, but keeps the interpreter from the database's thread.
_REST_SECONDS = 0.001


class Forecasts:
    """They queue for each slice, so that none waits for the whole of another, and many cost a turn no more
    than one does."""

    def __init__(self, relay: Shared) -> None:
        self._relay = relay
        self._at_table = Counter[int]()

    async def play(self, matchup: Matchup, table_id: int, asked_at: float) -> Outlook:
        """`asked_at` is by time.perf_counter."""
        if self._at_table[table_id] >= MAX_AT_A_TABLE:
            raise Illegal(f"This table has {MAX_AT_A_TABLE} forecasts under way. Try again in a few seconds.")
        forecaster = Forecaster(matchup.fight, Random(), matchup.house, matchup.weapons, FIGHTS)
        self._at_table += Counter([table_id])
        try:
            while await self._play_slice(forecaster, table_id, asked_at + SECONDS):
                pass
        finally:
            self._at_table -= Counter([table_id])
        return Outlook(matchup, forecaster.result(), forecaster.wanted)

    async def _play_slice(self, forecaster: Forecaster, table_id: int, until: float) -> bool:
        # A table has one place in the queue, however many forecasts it asks for.
        async with self._relay.lock_for(("forecast", table_id)), self._relay.lock_for("forecast"):
            if time.perf_counter() >= until or self._relay.closing or not forecaster.run():
                return False
            await asyncio.sleep(_REST_SECONDS)
        return True
