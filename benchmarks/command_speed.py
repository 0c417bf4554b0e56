"""/check beside a do-nothing bot: one at a time, and 500 at once."""

import asyncio
import re
from pathlib import Path

from benchmarks.report import Measured, compared, duration
from benchmarks.rig import HIGHCARD, IDLE, Rig, interleaved, running
from standin.exchange import Exchange
from standin.process import until

_ONE_AT_A_TIME = 1000
_AT_ONCE, _TABLES, _BURSTS = 500, 100, 3
_DISCORDS_DEADLINE = 3.0


async def one_at_a_time(folder: Path) -> list[Measured]:
    async with running(HIGHCARD, folder) as bot, running(IDLE, folder) as idle:
        ours, theirs = await interleaved(bot.time_check, idle.time_check, _ONE_AT_A_TIME)
    return [compared("`/check`, median, against a do-nothing bot", ours, theirs, most=3)]


async def _burst(rig: Rig) -> list[Exchange]:
    await asyncio.sleep(0.5)
    rig.discord.deadline = _DISCORDS_DEADLINE
    sent = [rig.send_check(number) for number in range(_AT_ONCE)]
    await until(lambda: all(exchange.answered_at or exchange.rejections for exchange in sent), 120)
    return sent


def _slowest(sent: list[Exchange]) -> float:
    return max((exchange.seconds for exchange in sent if exchange.answered_at), default=0)


async def all_at_once(folder: Path) -> list[Measured]:
    ours: list[Exchange] = []
    theirs: list[Exchange] = []
    async with running(HIGHCARD, folder, _TABLES) as bot, running(IDLE, folder, _TABLES) as idle:
        for _ in range(_BURSTS):
            ours += await _burst(bot)
            theirs += await _burst(idle)
    lapsed = sum(not re.search("Success|Failure", exchange.text) for exchange in ours)
    return [
        Measured(
            measure=f"Slowest of {_AT_ONCE} commands at once, against that bot",
            figure=f"{duration(_slowest(ours))}, {lapsed} lapsed",
            baseline=duration(_slowest(theirs)),
            target="all answered, none lapsed",
            passed=lapsed == 0,
        )
    ]
