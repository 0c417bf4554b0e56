"""Working out odds on the event loop, a slice at a time."""

import asyncio
from random import Random

from bot.game.cards.odds import Odds, Query
from bot.rules.cards import DECK
from bot.rules.odds import Sampler, d20_chance, fresh_chances, save_chances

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
