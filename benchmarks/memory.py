"""Resident memory after play at 1,000 tables, and then at 10,000."""

import asyncio
from collections.abc import Awaitable, Callable
from itertools import pairwise
from pathlib import Path

from benchmarks.report import Row, compared, size
from benchmarks.rig import HIGHCARD, IDLE, Rig, expect, running

_FEW, _MANY, _AT_ONCE, _FIGHT_EVERY = 1000, 10_000, 10, 20
_MOST, _FLAT = 1.3, 0.05


async def _play(bot: Rig, number: int) -> None:
    await bot.check(number)
    await bot.attack(number)
    if number % _FIGHT_EVERY == 0:
        await expect(bot.discord.slash(*bot.seat(number), "initiative start"), "<#")


async def _idle(idle: Rig, number: int) -> None:
    for _ in range(2 + (number % _FIGHT_EVERY == 0)):
        await idle.check(number)


async def _weigh(rig: Rig, play: Callable[[Rig, int], Awaitable[None]], *sizes: int) -> list[int]:
    weights = []
    for first, last in pairwise((0, *sizes)):
        rig.join_servers(last - len(rig.tables))
        for start in range(first, last, _AT_ONCE):
            await asyncio.gather(*(play(rig, number) for number in range(start, start + _AT_ONCE)))
        weights.append(rig.process.resident_bytes())
    return weights


async def measure(folder: Path) -> list[Row]:
    async with running(HIGHCARD, folder, _FEW) as bot, running(IDLE, folder, _FEW) as idle:
        ours, theirs = await asyncio.gather(_weigh(bot, _play, _FEW, _MANY), _weigh(idle, _idle, _FEW, _MANY))
    async with running(("bot", "serve"), folder / "whole", _FEW) as bot:
        (whole,) = await _weigh(bot, _play, _FEW)
    # discord.py keeps every server's channels, so the baseline grows too.
    growth, their_growth = ours[1] - ours[0], theirs[1] - theirs[0]
    beyond = (growth - their_growth) / ours[0]
    return [
        compared(f"Memory after play at {_FEW:,} tables, against that bot", ours[0], theirs[0], _MOST, size),
        compared("The same with every module loaded", whole, theirs[0], None, size),
        compared(f"Memory after play at {_MANY:,} tables, against that bot", ours[1], theirs[1], _MOST, size),
        Row(
            "Growth between the two, against that bot's",
            *(size(growth), size(their_growth), f"{beyond:+.1%} of the whole"),
            f"flat: {_FLAT:+.0%} at most",
            beyond <= _FLAT,
        ),
    ]
