"""Odds and forecasts, which are found by dealing many times over, in slices."""

import time
from collections import Counter
from random import Random

from bot.game.cards.odds_requests import OddsReport, OddsRequest
from bot.game.fights.matchups import ForecastView, Matchup
from bot.relay.scheduler import read_in_slices
from bot.relay.services import Services
from bot.rules.cards import DECK
from bot.rules.errors import Illegal
from bot.rules.fights.forecast import FIGHTS, Forecaster
from bot.rules.odds import Sampler, d20_chance, fresh_chances, save_chances
from bot.store.slices import Work

SAMPLES = 10_000
_SAMPLES_A_STEP = 100  # about a millisecond
MAX_AT_A_TABLE = 2
SECONDS = 3.5  # of the 5 that a GM may wait for a forecast. The rest is for the network, both ways.


async def work_out_odds(relay: Services, query: OddsRequest, user_id: int) -> OddsReport:
    # One at a time for each person, so that a flood takes no more than one share of the slices.
    async with relay.lock_for(("odds", user_id)):
        return await read_in_slices(relay, lambda db: _odds(query))


def _odds(query: OddsRequest) -> Work[OddsReport]:
    """Find the chances from a fresh deck, and from the cards that the table has not seen."""
    question = query.question
    is_fresh = len(query.pile) == len(DECK)
    d20 = None if question.dc is None else d20_chance(question.modifier, question.dc)
    if question.always_hits:
        d20 = 1.0
    if query.blackjack:
        fresh_save = save_chances(question.modifier, question.dc, DECK)
        if is_fresh:
            return OddsReport(query, d20, fresh_save, fresh_save)
        yield None
        unseen_save = save_chances(question.modifier, question.dc, query.pile, query.discards)
        return OddsReport(query, d20, fresh_save, unseen_save)

    fresh = fresh_chances(question)
    if is_fresh:
        return OddsReport(query, d20, fresh, fresh)
    sampler = Sampler(question, query.pile, query.discards, Random())
    for _ in range(SAMPLES // _SAMPLES_A_STEP):
        yield None
        sampler.run(_SAMPLES_A_STEP)
    return OddsReport(query, d20, fresh, sampler.chances())


class Forecasts:
    """Plays each forecast until it is done or out of time, and limits how many a table has under way."""

    def __init__(self, relay: Services) -> None:
        self._relay = relay
        self._under_way: Counter[int] = Counter()  # by table

    async def play(self, matchup: Matchup, table_id: int, asked_at: float) -> ForecastView:
        """`asked_at` is by time.perf_counter."""
        if self._under_way[table_id] >= MAX_AT_A_TABLE:
            raise Illegal(f"This table has {MAX_AT_A_TABLE} forecasts under way. Try again in a few seconds.")
        self._under_way[table_id] += 1
        try:
            forecaster = await read_in_slices(self._relay, lambda db: self._forecast(matchup, asked_at))
        finally:
            self._under_way -= Counter([table_id])  # which also drops a table that has none left
        if not forecaster.played and self._under_way:
            raise Illegal("The bot was too busy to play that fight in time. Try again in a moment.")
        return ForecastView(matchup, forecaster.result(), forecaster.wanted)

    def _forecast(self, matchup: Matchup, asked_at: float) -> Work[Forecaster]:
        forecaster = Forecaster(matchup.fight, Random(), matchup.house, FIGHTS)
        while self._has_time(asked_at) and forecaster.run():
            yield None
        return forecaster

    def _has_time(self, asked_at: float) -> bool:
        return time.perf_counter() < asked_at + SECONDS
