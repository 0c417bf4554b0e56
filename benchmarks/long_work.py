"""What long work costs the other tables, and how export and import grow with a campaign."""

import asyncio
from pathlib import Path

from benchmarks import campaign, heavy_input, long_jobs
from benchmarks.bystander import Watched, export_file, import_file, watch
from benchmarks.report import Measured, compared, duration, size
from benchmarks.rig import HIGHCARD, running
from standin.world import Json

_SHORT, _LONG = 10_000, 100_000
_MOST_WAIT_MS, _MOST_MIB = 100, 100


async def _import_and_export(folder: Path, export: Json, entries: int) -> tuple[Watched, Watched]:
    data = campaign.packed(campaign.repeated(export, entries // campaign.ENTRIES))
    async with running(HIGHCARD, folder / str(entries)) as rig:
        table = await rig.table_in_new_server()
        imported = await watch(rig, f"an import of {entries:,}", import_file(rig, table, data))
        exporting = asyncio.create_task(export_file(rig, table))
        exported = await watch(rig, f"an export of {entries:,}", exporting)
    if campaign.entries_in(exporting.result()) < entries:
        raise RuntimeError(f"the export of {entries:,} entries was cut short")
    return imported, exported


async def _watch_nothing(folder: Path) -> Watched:
    async with running(HIGHCARD, folder / "idle") as rig:
        return await watch(rig, "nothing", asyncio.sleep(3))


def _growth(name: str, short: Watched, long: Watched) -> list[Measured]:
    against = f"at {_LONG:,} entries, against {_SHORT:,}"
    return [
        compared(f"{name}'s time {against}", long.seconds, short.seconds, most=12),
        compared(f"{name}'s peak memory {against}", long.peak_bytes, short.peak_bytes, most=1.5, unit=size),
    ]


def _worst(cases: list[Watched], idle: Watched) -> list[Measured]:
    slowest = max(cases, key=lambda case: case.longest_wait)
    largest = max(cases, key=lambda case: case.peak_bytes)
    return [
        Measured(
            measure=f"Longest wait at another table, against an idle bot's: during {slowest.what}",
            figure=duration(slowest.longest_wait),
            baseline=duration(idle.longest_wait),
            target=f"{_MOST_WAIT_MS} ms at most",
            passed=slowest.longest_wait * 1000 <= _MOST_WAIT_MS,
        ),
        Measured(
            measure=f"Peak memory in those runs: during {largest.what}",
            figure=size(largest.peak_bytes),
            baseline=size(idle.peak_bytes),
            target=f"{_MOST_MIB} MiB at most",
            passed=largest.peak_bytes <= _MOST_MIB * 2**20,
        ),
    ]


async def measure(folder: Path) -> list[Measured]:
    usual, always_shuffled = await asyncio.gather(
        campaign.play(folder / "usual"), campaign.play(folder / "always", shuffle="always")
    )
    idle = await _watch_nothing(folder)
    cases = await long_jobs.watch_all(folder / "usual")
    cases += await heavy_input.watch_all(folder / "heavy", always_shuffled)
    short_import, short_export = await _import_and_export(folder, usual, _SHORT)
    long_import, long_export = await _import_and_export(folder, usual, _LONG)
    cases += [short_import, short_export, long_import, long_export]
    return [
        *_worst(cases, idle),
        *_growth("Import", short_import, long_import),
        *_growth("Export", short_export, long_export),
    ]
