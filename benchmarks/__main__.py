"""The command: run the chosen measures, and print them as a Markdown table."""

import argparse
import asyncio
import sys
import tempfile
import time
from collections.abc import Callable, Coroutine
from pathlib import Path

from benchmarks import (
    burst,
    check,
    disk,
    export_size,
    fight,
    files,
    forecast,
    long_jobs,
    long_log,
    machine,
    memory,
    stalls,
)
from benchmarks.report import Row, table

MEASURES: dict[str, Callable[[Path], Coroutine[None, None, list[Row]]]] = {
    "check": check.measure,
    "memory": memory.measure,
    "burst": burst.measure,
    "log": long_log.measure,
    "fight": fight.measure,
    "disk": disk.measure,
    "forecast": forecast.measure,
    "stalls": stalls.measure,
    "jobs": long_jobs.measure,
    "files": files.measure,
    "size": export_size.measure,
}
_ON_REQUEST = ("size",)  # it plays for several minutes


def main() -> int:
    parser = argparse.ArgumentParser("scripts/bench", description="Exits with 1 if a target is missed.")
    parser.add_argument(
        "names", nargs="*", metavar="MEASURE", help=f"{', '.join(MEASURES)}; default: all but size"
    )
    # Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    parser.add_argument("--folder", type=Path, default=Path(), help="where the databases go; default: here")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in MEASURES]:
        parser.error(f"no measure is called {unknown[0]}; choose from {', '.join(MEASURES)}")
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")

    folder = options.folder.resolve()
    described, rows = machine.describe(folder), []
    for name in options.names or [name for name in MEASURES if name not in _ON_REQUEST]:
        began = time.perf_counter()
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=folder) as scratch:
            rows += asyncio.run(MEASURES[name](Path(scratch)))
        print(f"{name} took {time.perf_counter() - began:.0f} s", file=sys.stderr)
    print(f"{table(rows)}\n\nCommand: `{' '.join(['scripts/bench', *options.names])}`. Machine: {described}")
    return int(any(row.passed is False for row in rows))


if __name__ == "__main__":
    sys.exit(main())
