"""The disk that play uses up."""

from pathlib import Path

from benchmarks.report import Row, size
from benchmarks.rig import HIGHCARD, running

_ACTIONS, _TABLES = 2000, 10


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.iterdir())


async def _size_after(folder: Path, actions: int) -> int:
    async with running(HIGHCARD, folder, _TABLES) as bot:
        for number in range(actions // 2):
            await bot.check(number)
            await bot.attack(number)
    # A clean stop has folded the write-ahead log into the file.
    return _size(folder)


async def measure(folder: Path) -> list[Row]:
    # The first actions also pay for the schema and each table's undo list, which then stop growing.
    before = await _size_after(folder, 400)
    used = await _size_after(folder, _ACTIONS) - before
    return [Row("Disk for 1,000 actions, half checks and half attacks", size(used * 1000 / _ACTIONS))]
