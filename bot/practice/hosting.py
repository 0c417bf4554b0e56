"""Opening the practice table, and closing it."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import discord
import simcord

from bot.client import Highcard
from bot.practice.room import furnish
from bot.practice.server import serving
from bot.practice.table import PracticeTable
from bot.serve import stop_signal
from bot.settings import Settings

# The simulator's timers stop for good once it has given up on slow work.
_LONGEST_WORK_SECONDS = 600


@asynccontextmanager
async def laid_table(client: Highcard) -> AsyncIterator[PracticeTable]:
    """The bot at work in two channels, with the GM seated in the first."""
    env = simcord.Env(client, check_errors=False, settle_timeout=_LONGEST_WORK_SECONDS)
    # The simulator's clock starts on a fixed date.
    env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))
    try:
        await env.start()
        room = await furnish(env)
        guild = room.channel.guild
        assert guild is not None
        guild.create_text_channel("back-room")
        hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_channels=True))
        env.backend.add_member_role(guild.id, room.gm.id, hosts.id)
        await env.settle()
        table = PracticeTable(env, room)
        await table.send(room.gm, room.channel, "/table gm")
        yield table
    finally:
        try:
            await env.shutdown()
        finally:
            await client.db.close()


async def practice(port: int | None, open_browser: bool) -> None:
    stop = stop_signal()
    with tempfile.TemporaryDirectory(prefix="highcard-") as folder:
        # A new file each time, since the simulated server is new too.
        client = Highcard(Settings(database_path=Path(folder, "practice.db")), pause=0)
        async with laid_table(client) as table, serving(table, port) as address:
            print(f"The practice table is at {address}\nCtrl+C closes it.", flush=True)
            if open_browser:
                # A text browser would hold up the page it is trying to load.
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)
            await stop.wait()
