"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import os
import signal
import ssl
import sys

import aiohttp
import discord

from bot.client import Highcard
from bot.relay.background import UNREACHABLE
from bot.settings import BadSetting, Settings
from bot.store.files import Obstructed

log = logging.getLogger(__name__)

TOKEN_REJECTED = (
    "Discord rejected DISCORD_TOKEN. Reset it on the Bot page of the Developer Portal, "
    "and put the new one in .env."
)
_BAD_TOKEN, _BAD_SHARD, _SHARDING_REQUIRED = 4004, 4010, 4011
_STOP_SECONDS = 4.2  # the promise is 5


class Offline(Exception):
    """Discord, or the disk, could not be reached. Trying again later may work."""


def why_offline(error: BaseException) -> str:
    if isinstance(error, aiohttp.ClientConnectorCertificateError | ssl.SSLCertVerificationError):
        remedy = {
            "darwin": "Run Install Certificates.command, in Python's folder under Applications",
            "win32": "Open discord.com once in Edge, so that Windows fetches its certificate",
        }.get(sys.platform, "Install the system's ca-certificates package")
        return f"Python could not verify Discord's certificate. {remedy}, and check this machine's date."
    cause = " ".join(str(error).split())[:200] or "no answer in time"
    advice = "" if isinstance(error, discord.HTTPException) else " Check this machine's network and DNS."
    return f"Discord could not be reached ({cause}).{advice}"


def stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def serve(settings: Settings) -> None:
    token, stop = settings.need_token(), stop_signal()
    deadline = asyncio.create_task(_enforce(stop))
    if not os.path.exists(settings.database_path):  # noqa: ASYNC240 (nothing else is running yet)
        log.info("starting a new database at %s", settings.database_path.absolute())
    try:
        async with Highcard(settings) as client:
            await client.db.open()
            await _run(client, token, stop)
    except Obstructed as problem:
        raise Offline(str(problem)) from None
    finally:
        deadline.cancel()


async def _enforce(stop: asyncio.Event) -> None:
    """Neither a hung disk nor a dead connection may hold up a stop. What is committed survives any exit."""
    await stop.wait()
    log.info("stopping")
    await asyncio.sleep(_STOP_SECONDS)
    log.warning("stop cut short, as the disk or Discord is not answering; everything shown is saved")
    os._exit(0)


async def _run(client: Highcard, token: str, stop: asyncio.Event) -> None:
    running, stopping = asyncio.create_task(_connect(client, token)), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
            raise Offline("The connection to Discord ended.")
    finally:
        # First, so that a start still under way opens nothing behind the close. Connected shards carry on.
        running.cancel()
        stopping.cancel()
        await asyncio.gather(running, stopping, return_exceptions=True)
        await client.close()


async def _connect(client: Highcard, token: str) -> None:
    try:
        await client.login(token)
        await client.connect()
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
        raise Offline(why_offline(error)) from None
