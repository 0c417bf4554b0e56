"""Whether a long campaign fits in one file. Every entry is really played, which takes a few minutes."""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks import campaign
from benchmarks.report import Row, size
from bot.game.campaign.export_format import MAX_FILE_BYTES
from standin.world import World


def _row(folder: Path, entries: int, shuffle: str | None) -> Row:
    file = campaign.play(folder / f"{shuffle}.db", World().add_guild()[0], entries, shuffle)
    left_out = f", less {file.older + file.oversized:,} entries" * (not file.complete)
    return Row(
        f"Export of {entries:,} entries of play" + f" under `shuffle:{shuffle}`" * bool(shuffle),
        size(len(file.data)) + left_out,
        target=f"whole, in {MAX_FILE_BYTES // 2**20} MiB",
        passed=file.complete and file.entries >= entries and len(file.data) <= MAX_FILE_BYTES,
    )


async def measure(folder: Path) -> list[Row]:
    with ProcessPoolExecutor(2) as pool:  # nothing here is timed
        runs = pool.submit(_row, folder, 100_000, None), pool.submit(_row, folder, 50_000, "always")
        return list(await asyncio.gather(*map(asyncio.wrap_future, runs)))
