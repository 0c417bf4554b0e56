"""Forecasts: how long one takes, and how long it goes without giving way."""

import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.report import Row, duration
from bot.rules.characters import Sheet
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.forecast import Forecaster, forecast
from bot.rules.weapons import BUILT_IN

_REVOLVER = next(weapon for weapon in BUILT_IN if weapon.name == "Revolver")
_RUNS, _MOST_SECONDS = 5, 2


def _fight(players: int, player: Sheet, npcs: int, npc: Sheet) -> Fight:
    posse = [
        Combatant(id=n, name=f"Player {n}", slot=n, sheet=player, user_id=n, weapon=_REVOLVER)
        for n in range(1, players + 1)
    ]
    gang = [
        Combatant(id=n, name=f"Bandit {n}", slot=n, sheet=npc, weapon=_REVOLVER)
        for n in range(100, 100 + npcs)
    ]
    return Fight("Benchmark", posse + gang)


def _thousand(what: str, fight: Fight) -> Row:
    times = []
    for seed in range(_RUNS):
        began = time.thread_time()
        forecast(fight, Random(seed), fights=1000)
        times.append(time.thread_time() - began)
    taken = median(times)
    measure = f"Forecast: 1,000 fights of 4 against 6, {what}"
    return Row(measure, duration(taken), target=f"{_MOST_SECONDS} s at most", passed=taken <= _MOST_SECONDS)


def _longest_slice() -> Row:
    tough = Sheet(hp=9999, base_attack=16, attack=None)
    forecaster, longest, more = Forecaster(_fight(10, tough, 40, tough), Random(1), fights=1), 0.0, True
    while more:
        began = time.thread_time()
        more = forecaster.run()
        longest = max(longest, time.thread_time() - began)
    return Row("Forecast: the longest slice, with 50 making full attacks for 100 rounds", duration(longest))


async def measure(folder: Path) -> list[Row]:
    return [
        _thousand("10 HP and AC 10 each", _fight(4, Sheet(), 6, Sheet())),
        _thousand(
            "20 HP against 10, AC 12, attack +2",
            _fight(4, Sheet(hp=20, ac=12, attack=2), 6, Sheet(hp=10, ac=12, attack=2)),
        ),
        _longest_slice(),
    ]
