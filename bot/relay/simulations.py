"""Odds and forecasts, which are found by dealing many times over."""

import asyncio
import time
from random import Random

from bot.game.cards.odds import Odds, Query
from bot.game.fights.forecasts import Matchup, Outlook
from bot.relay.services import Services
from bot.rules.cards import DECK
from bot.rules.errors import Illegal
from bot.rules.fights.forecast import FIGHTS, Forecaster
from bot.rules.odds import Sampler, d20_chance, fresh_chances, save_chances

MAX_AT_A_TABLE = 2
SECONDS = 3.5  # of the 5 that a GM may wait. The rest is for the network, both ways.
# A real rest. sleep(0) lets other tasks run, but keeps the interpreter from the database's thread.
_REST_SECONDS = 0.001


class Forecasts:
    """They queue for each slice, so none waits for the whole of another, and many slow play no more than one.

    Waiting is by sleeping and not by a lock, since the simulator's clock stops while anyone waits for a lock.
    """

    def __init__(self, relay: Services) -> None:
        self._relay = relay
        self._queue: list[tuple[int, Forecaster]] = []  # each with its table, the next to play first
        self._rest_until = 0.0

    async def play(self, matchup: Matchup, table_id: int, asked_at: float) -> Outlook:
        """`asked_at` is by time.perf_counter."""
        if sum(table == table_id for table, _ in self._queue) >= MAX_AT_A_TABLE:
            raise Illegal(f"This table has {MAX_AT_A_TABLE} forecasts under way. Try again in a few seconds.")
        forecaster = Forecaster(matchup.fight, Random(), matchup.house, matchup.weapons, FIGHTS)
        self._queue.append(place := (table_id, forecaster))
        try:
            while forecaster.played < forecaster.wanted and self._has_time(asked_at):
                if self._queue[0] is place and time.perf_counter() >= self._rest_until:
                    forecaster.run()
                    self._queue.append(self._queue.pop(0))
                    self._rest_until = time.perf_counter() + _REST_SECONDS
                await asyncio.sleep(_REST_SECONDS * (1 + self._queue.index(place)))
        finally:
            self._queue.remove(place)
        if not forecaster.played and (self._queue or self._relay.closing):
            raise Illegal("The bot was too busy to play that fight in time. Try again in a moment.")
        return Outlook(matchup, forecaster.result(), forecaster.wanted)

    def _has_time(self, asked_at: float) -> bool:
        return time.perf_counter() < asked_at + SECONDS and not self._relay.closing


SAMPLES = 10_000
_SLICE = 100  # about a millisecond, after which other tables get their turn
# A real rest. sleep(0) lets other tasks run, but keeps the interpreter from the database's thread.
_REST_SECONDS = 0.001


async def reckon(asked: Query) -> Odds:
    question, whole = asked.question, len(asked.pile) == len(DECK)
    d20 = None if question.dc is None else d20_chance(question.modifier, question.dc)
    if asked.blackjack:
        save = save_chances(question.modifier, question.dc, DECK)
        await asyncio.sleep(_REST_SECONDS)
        unseen = save if whole else save_chances(question.modifier, question.dc, asked.pile, asked.discards)
        return Odds(asked, d20, save, unseen)
    fresh = fresh_chances(question)
    if whole:
        return Odds(asked, d20, fresh, fresh)
    sampler = Sampler(question, asked.pile, asked.discards, Random())
    for _ in range(SAMPLES // _SLICE):
        sampler.run(_SLICE)
        await asyncio.sleep(_REST_SECONDS)
    return Odds(asked, d20, fresh, sampler.chances())
