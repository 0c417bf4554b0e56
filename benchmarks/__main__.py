"""The command: run the chosen measures, and print them as a Markdown table."""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from collections.abc import Callable, Coroutine
from pathlib import Path

from benchmarks import (
    command_speed,
    forecast_speed,
    long_work,
    machine,
    memory_use,
    power_speed,
    request_count,
    turn_speed,
)
from benchmarks.report import Measured, markdown_table

MEASURES: dict[str, Callable[[Path], Coroutine[None, None, list[Measured]]]] = {
    "check": command_speed.one_at_a_time,
    "memory": memory_use.measure,
    "burst": command_speed.all_at_once,
    "requests": request_count.measure,
    "fight": turn_speed.measure,
    "power": power_speed.measure,
    "long": long_work.measure,
    "forecast": forecast_speed.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench", description="Exits with 1 if a target is missed.")
    parser.add_argument("names", nargs="*", metavar="MEASURE", help=f"{', '.join(MEASURES)}; default: all")
    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    parser.add_argument("--folder", type=Path, default=Path(), help="where the databases go; default: here")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in MEASURES]:
        parser.error(f"no measure is called {unknown[0]}; choose from {', '.join(MEASURES)}")
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")

    folder = options.folder.resolve()
    described = machine.describe(folder)
    rows = []
    # This process plays Discord and holds the stopwatch, so a pause of its own would be laid to the bot.
    gc.disable()
    for name in options.names or MEASURES:
        began = time.perf_counter()
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=folder) as scratch:
            rows += asyncio.run(MEASURES[name](Path(scratch)))
        gc.collect()
        print(f"{name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)
    command = " ".join(["scripts/bench", *options.names])
    print(f"{markdown_table(rows)}\n\nCommand: `{command}`. Machine: {described}")
    return 0 if all(row.passed for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
