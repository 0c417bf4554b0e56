"""Opening a fight's thread."""

import logging
from collections.abc import Callable

import discord

from bot.relay.background import UNREACHABLE
from bot.ui import troubles

log = logging.getLogger(__name__)

_CAUSES = {
    160006: troubles.TOO_MANY_THREADS,
    160007: troubles.TOO_MANY_THREADS,  # of an announcement channel
    200000: troubles.THREAD_NAME_BLOCKED,
    200001: troubles.THREAD_NAME_BLOCKED,
}


def why_no_thread(error: Exception) -> str:
    code: int = getattr(error, "code", 0)
    if code in _CAUSES:
        return _CAUSES[code]
    if isinstance(error, discord.Forbidden):
        return troubles.THREAD_FORBIDDEN
    return troubles.discords_fault(troubles.NO_THREAD, code)


async def create_thread(channel: discord.TextChannel, name: str) -> discord.Thread:
    # Without a type, a thread that has no first message is private.
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    return await channel.create_thread(name=name, type=kind, auto_archive_duration=10080)


async def open_thread(
    interaction: discord.Interaction,
    channel: discord.TextChannel,
    name: str,
    explain: Callable[[str], object] = lambda why: None,
) -> int | None:
    """None if the bot can't make one here, or couldn't post in it. Then `explain` is told why."""
    if not interaction.app_permissions.send_messages_in_threads:
        explain(troubles.THREAD_FORBIDDEN)
        return None
    try:
        return (await create_thread(channel, name)).id
    except UNREACHABLE as error:
        log.info("no thread in channel %d: %s", channel.id, error)
        explain(why_no_thread(error))
        return None
