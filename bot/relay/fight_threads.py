"""Starting a fight in a new thread, or in the channel if there can be none."""

import logging
from collections.abc import Callable
from functools import partial

import discord

from bot.game.fights import start_and_end
from bot.relay.background import UNREACHABLE
from bot.relay.call import Call
from bot.relay.channel_access import invitation
from bot.rules.errors import Illegal
from bot.ui import troubles
from bot.ui.fights.start_and_end import started
from bot.ui.reply import Reply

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


async def start_fight(call: Call, name: str | None) -> None:
    interaction, trackers = call.interaction, call.relay.trackers
    channel, invite = interaction.channel, invitation(interaction)
    parent = channel if isinstance(channel, discord.TextChannel) and not invite else None
    done = await call.act(partial(start_and_end.start, name=name, here=parent is None))
    fight_id, thread_id = done.result.fight_id, None
    if parent:
        why: list[str] = []
        if thread_id := await open_thread(interaction, parent, done.result.name, why.append):
            await call.act(partial(start_and_end.house_in, fight_id=fight_id, channel_id=thread_id))
        elif (await call.act(partial(start_and_end.house_without_thread, fight_id=fight_id))).result:
            trackers.tell_gm(fight_id, why[0])
        else:
            raise Illegal(f"{why[0]} {troubles.FIGHT_DROPPED}")
    await call.show(done, started(done.result, thread_id))
    if invite:
        # To everyone, since whoever can mend it may not be the GM.
        await call.send(Reply(content=f"{invite} {troubles.MEANWHILE}"))
    starter = (await call.admit()).to_keep(manages_campaign=False)  # their own fight needs no more
    trackers.note_visit(fight_id, interaction, call.answering.can_follow_up, starter)
    trackers.refresh(fight_id)
