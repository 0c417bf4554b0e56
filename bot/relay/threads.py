"""Opening a fight's thread."""

import logging

import discord

from bot.relay.background import UNREACHABLE

log = logging.getLogger(__name__)


async def open_thread(
    interaction: discord.Interaction, channel: discord.TextChannel, name: str
) -> int | None:
    """None if the bot can't make one here, or couldn't post in it."""
    if not interaction.app_permissions.send_messages_in_threads:
        return None
    # Without a type, a thread that has no first message is private.
    kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
    try:
        return (await channel.create_thread(name=name, type=kind, auto_archive_duration=10080)).id
    except UNREACHABLE as error:
        log.info("no thread in channel %d: %s", channel.id, error)
        return None
