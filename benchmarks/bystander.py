"""Someone at another table, who keeps making checks while something heavy goes on."""

import asyncio
import re
import sys
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.report import duration, size
from benchmarks.rig import GM, Rig, expect
from standin.exchange import Exchange
from standin.world import Channel, User

_BETWEEN_CHECKS = 0.02


@dataclass(frozen=True)
class Watched:
    what: str
    seconds: float
    longest_wait: float
    peak_bytes: int


async def watch(rig: Rig, what: str, heavy: Awaitable[object]) -> Watched:
    """Make checks at the rig's tables until the heavy work, which goes on elsewhere, is over."""
    process = Path(f"/proc/{rig.process.pid}")
    (process / "clear_refs").write_text("5")  # which starts its peak afresh
    began = time.perf_counter()
    task = asyncio.ensure_future(heavy)
    await asyncio.sleep(0.002)  # so that the heavy command arrives first
    waits: list[float] = []
    while not (waits and task.done()):
        waits.append(await rig.time_check(len(waits)))
        await asyncio.sleep(_BETWEEN_CHECKS)
    await task
    (peak,) = re.findall(r"VmHWM:\s+(\d+) kB", (process / "status").read_text())
    watched = Watched(what, time.perf_counter() - began, max(waits), int(peak) * 1024)
    print(
        f"  {what}: took {duration(watched.seconds)}, longest wait {duration(watched.longest_wait)},"
        f" peak {size(watched.peak_bytes)}",
        file=sys.stderr,
    )
    return watched


async def say_yes(rig: Rig, who: User, asked: Exchange, pattern: str) -> None:
    """Confirm a question, and wait for an outcome that matches."""
    question = (await asked.answered()).shown[0]
    if not question.controls:
        raise RuntimeError(f"expected a question, and got {asked.text!r}")
    await expect(rig.discord.tap(who, question, question.controls[0]["custom_id"]), pattern)


async def upload(rig: Rig, table: Channel, data: bytes, pattern: str = "Import this table") -> Exchange:
    file = rig.discord.attach("table.json.gz", data)
    return await expect(rig.discord.slash(GM, table, "table import", file=file), pattern)


async def import_file(rig: Rig, table: Channel, data: bytes) -> None:
    await say_yes(rig, GM, await upload(rig, table, data), "imported a table")


async def export_file(rig: Rig, table: Channel) -> bytes:
    sent = await expect(rig.discord.slash(GM, table, "table export"), "share it with care")
    (data,) = sent.shown[0].files.values()
    return data
