"""Running the bot against Discord until it is told to stop."""

import asyncio
import contextlib
import logging
import signal

import discord

from bot.client import Highcard
from bot.relay.background import UNREACHABLE
from bot.settings import BadSetting, Settings

log = logging.getLogger(__name__)

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, "
    "and put the new one in .env."
)
_BAD_TOKEN, _BAD_SHARD, _SHARDING_REQUIRED = 4004, 4010, 4011


class Offline(Exception):
    """Discord could not be reached. Trying again later may work."""


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        # Windows has no such handlers; there, Ctrl+C cancels the main task.
        with contextlib.suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def serve(settings: Settings) -> None:
    token, stop = settings.need_token(), stop_signal()
    async with Highcard(settings) as client:
        await client.db.open()
        running, stopping = asyncio.create_task(_connect(client, token)), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
                raise Offline("The connection to Discord ended.")
            log.info("stopping")
        finally:
            await client.close()
            running.cancel()
            stopping.cancel()
            await asyncio.gather(running, stopping, return_exceptions=True)


async def _connect(client: Highcard, token: str) -> None:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise BadSetting(TOKEN_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise BadSetting(TOKEN_REJECTED) from None
        if closed.code in (_BAD_SHARD, _SHARDING_REQUIRED):
            raise BadSetting(
                "Discord refused this SHARD_COUNT. It needs a shard for every 2,500 servers."
            ) from None
        raise Offline(f"Discord closed the connection with code {closed.code}.") from None
    except UNREACHABLE as error:
        raise Offline(f"Discord could not be reached: {' '.join(str(error).split())[:200]}") from None
