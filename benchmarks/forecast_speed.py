"""How long a GM waits for /initiative odds."""

import re
from pathlib import Path
from statistics import median

from benchmarks.report import Measured, duration
from benchmarks.rig import GM, HIGHCARD, PLAYERS, expect, running

_FIGHTS, _MOST_SECONDS, _RUNS = 1000, 3, 3


async def measure(folder: Path) -> list[Measured]:
    async with running(HIGHCARD, folder) as rig:
        slash = rig.discord.slash
        thread = await rig.start_fight(await rig.table_in_new_server())
        for number, player in enumerate(PLAYERS[:4]):
            name = f"Hero {number}"
            await rig.make_character(player, thread, name)
            await expect(slash(player, thread, "character edit", hp=20, ac="12", attack=2), name)
            await expect(slash(player, thread, "initiative join"), name)
        gang = slash(
            GM, thread, "initiative add", name="Bandit", count=6, hp=10, ac="12", attack=2, weapon="Revolver"
        )
        await expect(gang, "Bandit")

        runs = []
        for _ in range(_RUNS):
            told = await expect(slash(GM, thread, "initiative odds"), "of the time")
            (played,) = re.findall(r"from (?:only )?([\d,]+) fights?", told.text)
            runs.append((int(played.replace(",", "")), told.seconds))
        idle = median([await rig.time_check(number) for number in range(20)])

    fights = min(played for played, _ in runs)
    seconds = median(taken for _, taken in runs)
    return [
        Measured(
            measure="A forecast of 4 against 6, beside a `/check`",
            figure=f"{fights:,} fights in {duration(seconds)}",
            baseline=duration(idle),
            target=f"{_FIGHTS:,} in {_MOST_SECONDS} s",
            passed=fights >= _FIGHTS and seconds <= _MOST_SECONDS,
        )
    ]
