"""Resident memory after play at 1,000 tables. The bot loads every module when it starts."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from benchmarks.report import Measured, compared, size
from benchmarks.rig import HIGHCARD, IDLE, Rig, expect, running

_TABLES, _AT_ONCE, _FIGHT_EVERY = 1000, 10, 20


async def _play(bot: Rig, number: int) -> None:
    who, table = bot.seat(number)
    await bot.time_check(number)
    await expect(bot.discord.slash(who, table, "attack", weapon="2d6+1", ac="10", bonus=4), "cards? left")
    if number % _FIGHT_EVERY == 0:
        await bot.start_fight(table)


async def _answer_as_many(idle: Rig, number: int) -> None:
    for _ in range(3 if number % _FIGHT_EVERY == 0 else 2):
        await idle.time_check(number)


async def _weigh(command: tuple[str, ...], folder: Path, play: Callable[[Rig, int], Awaitable[None]]) -> int:
    async with running(command, folder, _TABLES) as rig:
        for first in range(0, _TABLES, _AT_ONCE):
            await asyncio.gather(*(play(rig, number) for number in range(first, first + _AT_ONCE)))
        return rig.process.resident_bytes()


async def measure(folder: Path) -> list[Measured]:
    ours = await _weigh(HIGHCARD, folder, _play)
    theirs = await _weigh(IDLE, folder, _answer_as_many)
    name = f"Memory with every module loaded, after play at {_TABLES:,} tables, against that bot"
    return [compared(name, ours, theirs, most=1.5, unit=size)]
