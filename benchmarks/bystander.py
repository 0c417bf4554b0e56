"""Someone at another table, who keeps making checks while something heavy goes on."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web

from benchmarks.campaign import GM
from benchmarks.report import Row, duration, size
from benchmarks.rig import Rig
from standin import payloads
from standin.exchange import Exchange
from standin.process import until
from standin.world import Channel, User

_MOST_SECONDS, _MOST_BYTES = 0.25, 160 * 2**20
_BETWEEN_CHECKS, _PATIENCE = 0.02, 600
_ATTACHMENT = 11


@dataclass(frozen=True)
class Watched:
    what: str
    seconds: float
    longest_wait: float
    peak_bytes: int


class Bystander:
    def __init__(self, rig: Rig) -> None:
        """The rig's tables are the bystander's, so the heavy work goes elsewhere."""
        self.rig, self._checks = rig, 0
        self.watched: list[Watched] = []

    async def _check(self) -> float:
        self._checks += 1
        wait = await self.rig.check(self._checks)
        await asyncio.sleep(_BETWEEN_CHECKS)
        return wait

    async def watch(self, what: str, heavy: Awaitable[object]) -> Watched:
        process = Path(f"/proc/{self.rig.process.pid}")
        (process / "clear_refs").write_text("5")  # which starts its peak afresh
        began, task = time.perf_counter(), asyncio.ensure_future(heavy)
        await asyncio.sleep(0.002)
        waits = [await self._check()]
        while not task.done():
            waits.append(await self._check())
        await task
        (peak,) = re.findall(r"VmHWM:\s+(\d+) kB", (process / "status").read_text())
        self.watched.append(Watched(what, time.perf_counter() - began, max(waits), int(peak) * 1024))
        return self.watched[-1]

    async def rows(self) -> list[Row]:
        """Each beside the longest wait in three seconds with nothing else going on."""
        await self.watch("", asyncio.sleep(3))
        *cases, quiet = self.watched
        worst = max(cases, key=lambda one: one.peak_bytes)
        return [
            *(
                Row(
                    f"Longest wait of a `/check` elsewhere: {one.what} ({duration(one.seconds)})",
                    *(duration(one.longest_wait), duration(quiet.longest_wait)),
                    target=f"{_MOST_SECONDS * 1000:.0f} ms at most",
                    passed=one.longest_wait <= _MOST_SECONDS,
                )
                for one in cases
            ),
            Row(
                f"Peak memory in those: {worst.what}",
                *(size(worst.peak_bytes), size(quiet.peak_bytes)),
                target=f"{_MOST_BYTES // 2**20} MiB at most",
                passed=worst.peak_bytes <= _MOST_BYTES,
            ),
        ]


async def outcome(sent: Exchange, pattern: str) -> Exchange:
    """Waits past any progress. A refusal is quick, and must never be timed in place of the real thing."""
    await sent.answered(_PATIENCE)
    await until(lambda: not re.search(r"…( \d+%|$)", sent.text), _PATIENCE)
    if not re.search(pattern, sent.text):
        raise RuntimeError(f"expected a reply with {pattern!r}, and got {sent.text!r}")
    return sent


async def say_yes(rig: Rig, who: User, asked: Exchange, pattern: str) -> None:
    question = (await asked.answered(_PATIENCE)).shown[0]
    if not question.controls:
        raise RuntimeError(f"expected a question, and got {asked.text!r}")
    await outcome(rig.discord.tap(who, question, question.controls[0]["custom_id"]), pattern)


def _with_option(rig: Rig, table: Channel, command: str, name: str, kind: int, value: int) -> Exchange:
    """For the kinds of option that the stand-in does not type. It is not sent yet."""
    world, data = rig.discord.world, payloads.command(command, {})
    data["options"][0]["options"] = [{"name": name, "type": kind, "value": str(value)}]
    event = payloads.interaction(world, 2, GM, table, data)
    rig.discord.exchanges[int(event["id"])] = sent = Exchange(world, event, table, None, rig.discord.deadline)
    return sent


def link(rig: Rig, table: Channel, to: Channel) -> Exchange:
    return rig.discord.slash(GM, table, "table link", to=to)


@asynccontextmanager
async def _served(data: bytes) -> AsyncIterator[str]:
    async def hand_over(request: web.BaseRequest) -> web.Response:
        return web.Response(body=data)

    runner = web.ServerRunner(web.Server(hand_over, access_log=None), shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/file"
    finally:
        await runner.cleanup()


async def upload(rig: Rig, table: Channel, data: bytes, pattern: str = "Import this table") -> Exchange:
    async with _served(data) as url:
        sent = _with_option(rig, table, "table import", "file", _ATTACHMENT, 1)
        file = {"id": "1", "filename": "table.json.gz", "size": len(data), "url": url, "proxy_url": url}
        sent.event["data"]["resolved"] = {"attachments": {"1": file}}
        rig.discord.deliver(sent)
        return await outcome(sent, pattern)


async def import_file(rig: Rig, table: Channel, data: bytes) -> None:
    await say_yes(rig, GM, await upload(rig, table, data), "imported a table")


async def export_file(rig: Rig, table: Channel) -> bytes:
    sent = await outcome(rig.discord.slash(GM, table, "table export"), "share it with care")
    (data,) = sent.shown[0].files.values()
    return data


async def own_table(rig: Rig, table: Channel | None = None) -> Channel:
    """By default in a new server, with the GM seated."""
    if table is None:
        rig.join_servers(10)
        table, rig.tables = rig.tables[-10], rig.tables[:-10]
    await rig.discord.slash(GM, table, "table gm").answered()
    return table
