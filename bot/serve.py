"""Running the bot against Discord until it is told to stop."""

import asyncio
import logging
import os
import signal
import ssl
import sys

import aiohttp
import discord

from bot import backup, host_jobs, starting
from bot.client import Highcard
from bot.relay.background import UNREACHABLE
from bot.settings import BadSetting, Settings
from bot.store import files
from bot.store.database import Unsaved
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


async def serve(settings: Settings, *, fresh: bool = False) -> None:
    """Play until a signal says to stop. `fresh` allows a new database beside the backups of a lost one."""
    token, stop = settings.need_token(), stop_signal()
    deadline = asyncio.create_task(_enforce(stop))
    try:
        _check_database_is_there(settings, fresh)
        async with Highcard(settings) as client:
            await client.db.open()
            await _run(client, settings, token, stop)
    except (Obstructed, Unsaved) as problem:
        raise Offline(str(problem)) from None
    finally:
        # A backup may still be on its thread, and it too must keep to the deadline.
        await asyncio.get_running_loop().shutdown_default_executor()
        deadline.cancel()


def _check_database_is_there(settings: Settings, fresh: bool) -> None:
    path = settings.database_path
    with files.explaining(f"{path} can't be reached", "Check DATABASE_PATH and its folders' permissions."):
        if files.has_contents(path):
            if fresh:
                # Left in a start-up script, the flag would hide the next loss.
                raise BadSetting(
                    f"--fresh is for when there is no database, and {path} exists. Leave it out."
                )
            return
        if not fresh:
            starting.refuse_if_lost(settings)
    log.info("starting a new database at %s", path.absolute())


async def _enforce(stop: asyncio.Event) -> None:
    """Neither a hung disk nor a dead connection may hold up a stop. What is committed survives any exit."""
    await stop.wait()
    log.info("stopping")
    await asyncio.sleep(_STOP_SECONDS)
    log.warning("stop cut short, as the disk or Discord is not answering; everything shown is saved")
    os._exit(0)


async def _run(client: Highcard, settings: Settings, token: str, stop: asyncio.Event) -> None:
    running = asyncio.create_task(_connect(client, settings, token))
    stopping = asyncio.create_task(stop.wait())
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


def portal_faults(application: discord.AppInfo | None) -> list[str]:
    """The settings in the Developer Portal that keep commands from reaching the bot."""
    faults = []
    if application and application.interactions_endpoint_url:
        faults.append(
            "Discord sends every command to the Interactions Endpoint URL, and none to the bot. "
            "Clear it on the General Information page of the Developer Portal."
        )
    if application and application.bot_require_code_grant:
        faults.append(
            "The invite link can't add the bot while Requires OAuth2 Code Grant is on. "
            "Turn it off on the Bot page of the Developer Portal."
        )
    return faults


def login_pause(limits: discord.SessionStartLimits, shards: int) -> float:
    """The seconds to wait before a login, since Discord resets the token of a bot that uses up the day's.

    Once half are gone, as in a crash loop, the rest are spread over the time until they are renewed.
    """
    if limits.remaining > limits.total / 2:
        return 0
    starts_left = limits.remaining // shards - 1
    return limits.reset_after / 1000 / max(starts_left, 1)


async def _ration_logins(client: Highcard, shards: int) -> None:
    try:
        limits = await client.fetch_session_start_limits()
    except discord.GatewayNotFound:
        return  # the gateway itself may still be up
    if pause := login_pause(limits, shards):
        log.warning("only %d of the day's logins are left; waiting %.0f s", limits.remaining, pause)
        await asyncio.sleep(pause)


async def _connect(client: Highcard, settings: Settings, token: str) -> None:
    try:
        await client.login(token)
        for fault in portal_faults(client.application):
            log.warning(fault)
        client.relay.background.start(backup.back_up_daily(settings))
        client.relay.background.start(host_jobs.finish_while_serving(client.relay, client))
        await _ration_logins(client, len(settings.shard_ids))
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
