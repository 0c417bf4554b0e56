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
from standin.stand_in import StandIn
from standin.world import Channel, Json, Message, User, World

HIGHCARD, IDLE = ("bot", "serve"), ("benchmarks.idle_bot",)
TAPPED = ("benchmarks.tapped_bot", "serve")
GM = User(284_617_930_552_418_307, "Marshal", is_admin=True)
PLAYERS = [User(193_548_207_761_930_241 + number, f"Player {number}") for number in range(5)]
PATIENCE = 600  # seconds; only ever used up by a failure
_TABLES_IN_A_SERVER = 10
_WARM_UP = 50
# Lets one bot finish its log line before the other is timed.
_SETTLE_SECONDS = 0.003

Timing = Callable[[int], Awaitable[float]]  # is given the number of the go, and returns its seconds


async def expect(exchange: Exchange, pattern: str) -> Exchange:
    """Wait past any progress for a reply that matches. A refusal is quick, and must never be timed."""
    await exchange.answered(PATIENCE)
    await until(lambda: not re.search(r"… \d+%|^…$", exchange.text, re.MULTILINE), PATIENCE)
    if not re.search(pattern, exchange.text):
        raise RuntimeError(f"expected a reply with {pattern!r}, and got {exchange.text!r}")
    return exchange


def control(message: Message, tap: str) -> Json:
    """Return the first of a message's buttons and menus whose id starts with this one."""
    return next(item for item in message.controls if item["custom_id"].startswith(f"{tap}:"))


def add_tables(world: World, count: int) -> list[Channel]:
    tables = []
    for _ in range(count // _TABLES_IN_A_SERVER):
        tables += world.add_guild(_TABLES_IN_A_SERVER)
    return tables


@dataclass
class Rig:
    discord: StandIn
    process: Process
    tables: list[Channel]

    def send_check(self, number: int) -> Exchange:
        return self.discord.slash(*self.seat(number), "check", dc="15", bonus=4)

    def seat(self, number: int) -> tuple[User, Channel]:
        """Return a player and a table, going round the tables first and then the players."""
        lap, place = divmod(number, len(self.tables))
        return PLAYERS[lap % len(PLAYERS)], self.tables[place]

    async def time_check(self, number: int) -> float:
        return (await expect(self.send_check(number), "Success|Failure")).seconds

    async def table_in_new_server(self) -> Channel:
        """Return a table that is not among `tables`, with the GM seated."""
        channels = self.discord.world.add_guild()
        guild_id = channels[0].guild_id
        self.discord.gateway.dispatch(guild_id, "GUILD_CREATE", payloads.guild(guild_id, channels))
        await self.discord.slash(GM, channels[0], "table gm").answered()
        return channels[0]

    async def make_character(self, who: User, table: Channel, name: str) -> None:
        scores = "10 16 12 10 12 8"
        made = self.discord.slash(who, table, "character create", name=name, method="manual", scores=scores)
        await expect(made, name)
        await expect(self.discord.slash(who, table, "weapon equip", weapon="Revolver"), "Revolver")

    async def start_fight(self, table: Channel) -> Channel:
        """Return the fight's thread."""
        await expect(self.discord.slash(GM, table, "initiative start"), "<#")
        return self.discord.world.threads_of(table)[-1]


@asynccontextmanager
async def running(command: tuple[str, ...], folder: Path, tables: int = 10) -> AsyncIterator[Rig]:
    await asyncio.to_thread(folder.mkdir, exist_ok=True)
    # With Discord's own deadline, a late reply would be lost and not measured.
    async with StandIn(deadline=PATIENCE) as discord:
        channels = add_tables(discord.world, tables)
        async with discord.running(*command, folder=folder) as process:
            if command != IDLE:
                await until(lambda: process.logged("card emoji ready") and process.logged("ready as"))
            yield Rig(discord, process, channels)
        if discord.rest.unknown or re.search("ERROR|Traceback", process.log):
            raise RuntimeError(f"the bot went wrong: {discord.rest.unknown}\n{process.log[-3000:]}")


async def interleaved(first: Timing, second: Timing, count: int) -> tuple[float, float]:
    """Return the median of each, taken turn about so that noise falls on both alike."""
    first_times: list[float] = []
    second_times: list[float] = []
    sides = [(first, first_times), (second, second_times)]
    for number in range(_WARM_UP + count):
        sides.reverse()
        for timing, times in sides:
            await asyncio.sleep(_SETTLE_SECONDS)
            times.append(await timing(number))
    return median(first_times[_WARM_UP:]), median(second_times[_WARM_UP:])
