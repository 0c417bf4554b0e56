"""500 commands at once over 100 channels."""

import asyncio
from pathlib import Path

from benchmarks.report import Row, compared
from benchmarks.rig import HIGHCARD, IDLE, Rig, running

_COMMANDS, _TABLES, _BURSTS = 500, 100, 3


async def _slowest(rig: Rig) -> float:
    await asyncio.sleep(0.5)
    return max(await asyncio.gather(*map(rig.check, range(_COMMANDS))))


async def measure(folder: Path) -> list[Row]:
    async with running(HIGHCARD, folder, _TABLES) as bot, running(IDLE, folder, _TABLES) as idle:
        pairs = [(await _slowest(bot), await _slowest(idle)) for _ in range(_BURSTS)]
    ours, theirs = map(max, zip(*pairs, strict=True))
    name = f"Slowest of {_COMMANDS} commands at once over {_TABLES} channels, against that bot"
    return [compared(name, ours, theirs, 2)]
