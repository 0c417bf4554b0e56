"""Import and export at 100,000 entries and at 10,000, each in a fresh process."""

import asyncio
import gzip
import json
from pathlib import Path
from typing import Any

from benchmarks import campaign
from benchmarks.bystander import Bystander, export_file, import_file, own_table
from benchmarks.report import Row, compared, size
from benchmarks.rig import HIGHCARD, running
from bot.game.campaign.export_format import MAX_FILE_BYTES
from standin.world import World

_SHORT, _LONG, _ALWAYS = 10_000, 100_000, 50_000


def played(folder: Path, entries: int, shuffle: str | None = None) -> dict[str, Any]:
    """An export of exactly this many entries of play."""
    data = campaign.play(folder / f"played-{shuffle}.db", World().add_guild()[0], entries, shuffle).data
    file: dict[str, Any] = json.loads(data if data.startswith(b"{") else gzip.decompress(data))
    within = [one for one in file["shuffles"] if all(draw["entry"] < entries for draw in one["draws"])]
    return file | {"history": file["history"][:entries], "shuffles": within}


def repeated(file: dict[str, Any], times: int) -> dict[str, Any]:
    """Each repeat is too far from the last for gzip to notice."""
    shuffles = [
        one
        | {"draws": [draw | {"entry": draw["entry"] + lap * len(file["history"])} for draw in one["draws"]]}
        for lap in range(times)
        for one in file["shuffles"]
    ]
    return file | {"history": file["history"] * times, "shuffles": shuffles}


def packed(file: dict[str, Any]) -> bytes:
    return gzip.compress(json.dumps(file, separators=(",", ":"), ensure_ascii=False).encode())


def _fit(what: str, data: bytes, entries: int) -> Row:
    is_whole = gzip.decompress(data).count(b'\n{"version":') > entries  # the import left one more
    return Row(
        f"Export of {what}: a tenth of it really played, and repeated",
        size(len(data)) + ", cut short" * (not is_whole),
        target=f"whole, in {MAX_FILE_BYTES // 2**20} MiB",
        passed=is_whole and len(data) <= MAX_FILE_BYTES,
    )


async def measure(folder: Path) -> list[Row]:
    file, runs, rows = played(folder, _SHORT), [], []
    for entries in _SHORT, _LONG:
        data = packed(repeated(file, entries // _SHORT))
        async with running(HIGHCARD, folder / str(entries), 10) as rig:
            bystander, table = Bystander(rig), await own_table(rig)
            imported = await bystander.watch(f"import of {entries:,}", import_file(rig, table, data))
            exporting = asyncio.ensure_future(export_file(rig, table))
            runs.append((imported, await bystander.watch(f"export of {entries:,}", exporting)))
            rows += await bystander.rows()
    rows.append(_fit(f"{_LONG:,} entries", exporting.result(), _LONG))
    data = packed(repeated(played(folder, _ALWAYS // 10, "always"), 10))
    async with running(HIGHCARD, folder / "always", 10) as rig:
        table = await own_table(rig)
        await import_file(rig, table, data)
        rows.append(_fit(f"{_ALWAYS:,} under `shuffle:always`", await export_file(rig, table), _ALWAYS))
    for name, short, long in zip(("Import", "Export"), *runs, strict=True):
        against = f"at {_LONG:,} entries, against {_SHORT:,}"
        rows.append(compared(f"{name}'s time {against}", long.seconds, short.seconds, 12))
        rows.append(compared(f"{name}'s peak memory {against}", long.peak_bytes, short.peak_bytes, 1.5, size))
    return rows
