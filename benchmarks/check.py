"""/check, from the gateway event to the reply."""

from pathlib import Path

from benchmarks.report import Row, compared
from benchmarks.rig import HIGHCARD, IDLE, interleaved, running


async def measure(folder: Path) -> list[Row]:
    async with running(HIGHCARD, folder, 10) as bot, running(IDLE, folder, 10) as idle:
        medians = await interleaved(bot.check, idle.check, 1500)
    return [compared("`/check`, median, against a do-nothing bot", *medians, 2)]
