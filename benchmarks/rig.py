"""A bot's real process with a stand-in of its own, and a fair way to time two of them."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from standin import payloads
from standin.exchange import Exchange
from standin.process import Process, until
from standin.server import StandIn
from standin.world import Channel, User, World

HIGHCARD, IDLE = ("bot", "serve"), ("benchmarks.idle_bot",)
PLAYERS = [User(100 + number, f"Player {number}") for number in range(5)]
_TABLES_IN_A_SERVER = 10
_WARM_UP = 50
# Lets one bot finish its log line before the other is timed.
_SETTLE_SECONDS = 0.003

Trial = Callable[[int], Awaitable[float]]


async def expect(exchange: Exchange, pattern: str) -> Exchange:
    """A refusal is quick, and must never be timed in place of the real thing."""
    await exchange.answered(120)
    if not re.search(pattern, exchange.text):
        raise RuntimeError(f"expected a reply with {pattern!r}, and got {exchange.text!r}")
    return exchange


def add_tables(world: World, count: int) -> list[Channel]:
    return [one for _ in range(count // _TABLES_IN_A_SERVER) for one in world.add_guild(_TABLES_IN_A_SERVER)]


@dataclass
class Rig:
    discord: StandIn
    process: Process
    tables: list[Channel]

    def seat(self, number: int) -> tuple[User, Channel]:
        """Goes round the tables, and then round the players."""
        lap, place = divmod(number, len(self.tables))
        return PLAYERS[lap % len(PLAYERS)], self.tables[place]

    async def check(self, number: int) -> float:
        sent = self.discord.slash(*self.seat(number), "check", dc="15", bonus=4)
        return (await expect(sent, "Success|Failure")).seconds

    async def attack(self, number: int) -> float:
        sent = self.discord.slash(*self.seat(number), "attack", weapon="2d6+1", ac="10", bonus=4)
        return (await expect(sent, "cards? left")).seconds

    def join_servers(self, tables: int) -> None:
        joined = add_tables(self.discord.world, tables)
        for guild_id in dict.fromkeys(table.guild_id for table in joined):
            guild = payloads.guild(guild_id, self.discord.world.guilds[guild_id])
            self.discord.gateway.dispatch(guild_id, "GUILD_CREATE", guild)
        self.tables += joined


@asynccontextmanager
async def running(command: tuple[str, ...], folder: Path, tables: int) -> AsyncIterator[Rig]:
    await asyncio.to_thread(folder.mkdir, exist_ok=True)
    # With Discord's own deadline, a late reply would be lost and not measured.
    async with StandIn(deadline=120) as discord:
        channels = add_tables(discord.world, tables)
        async with discord.running(*command, folder=folder) as process:
            if command != IDLE:
                await until(lambda: process.logged("card emoji ready") and process.logged("ready as"))
            yield Rig(discord, process, channels)
        if discord.rest.unknown or re.search("ERROR|Traceback", process.log):
            raise RuntimeError(f"the bot went wrong: {discord.rest.unknown}\n{process.log[-3000:]}")


async def interleaved(first: Trial, second: Trial, count: int) -> tuple[float, float]:
    """The median of each, taken turn about so that noise falls on both alike."""
    times: tuple[list[float], list[float]] = [], []
    for number in range(_WARM_UP + count):
        for side in (0, 1) if number % 2 else (1, 0):
            await asyncio.sleep(_SETTLE_SECONDS)
            times[side].append(await (first, second)[side](number))
    return median(times[0][_WARM_UP:]), median(times[1][_WARM_UP:])
