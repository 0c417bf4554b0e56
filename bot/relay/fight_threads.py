"""Starting a fight in a new thread, or in the channel if there can be none."""

import logging
from functools import partial
from typing import Final

import discord

from bot.game.fights import start_and_end
from bot.relay.background import UNREACHABLE
from bot.relay.call import Call
from bot.relay.channel_access import NO_ACCESS, ChannelAccess
from bot.rules.errors import Illegal
from bot.ui import troubles
from bot.ui.fights.fight_words import started
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

_A_WEEK_IN_MINUTES: Final = 10080
_CAUSES = {
    NO_ACCESS: f"{troubles.NO_THREAD} {troubles.GRANT_VIEW}",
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
    return await channel.create_thread(name=name, type=kind, auto_archive_duration=_A_WEEK_IN_MINUTES)


async def start_fight(call: Call, name: str | None) -> None:
    interaction = call.interaction
    access = ChannelAccess.of(interaction)
    parent = None
    if isinstance(interaction.channel, discord.TextChannel) and not access.invitation:
        parent = interaction.channel

    done = await call.act(partial(start_and_end.start, name=name, here=parent is None))
    fight = done.result
    thread_id = await _house(call, fight, parent, access) if parent else None
    has_tracker = thread_id is not None or access.is_sure_to_post
    await call.show(done, started(fight, thread_id, has_tracker=has_tracker))
    if access.invitation:
        # To everyone, since whoever can mend it may not be the GM.
        await call.send(Reply(content=f"{access.invitation} {troubles.MEANWHILE}"))

    trackers = call.relay.trackers
    starter = (await call.admit()).to_keep(manages_campaign=False)  # their own fight needs no more
    trackers.note_visit(fight.fight_id, interaction, gm=starter if call.answering.can_follow_up else None)
    trackers.refresh(fight.fight_id)


async def _house(
    call: Call, fight: start_and_end.FightStarted, channel: discord.TextChannel, access: ChannelAccess
) -> int | None:
    """Give a new fight a thread and return its id. Failing that, keep it in the channel and tell the GM."""
    if advice := access.advice_on_threads():
        problem = f"{troubles.NO_THREAD} {advice}"
    else:
        try:
            thread = await create_thread(channel, fight.name)
        except UNREACHABLE as error:
            log.info("no thread in channel %d: %s", channel.id, error)
            problem = why_no_thread(error)
        else:
            await call.act(partial(start_and_end.house_in, fight_id=fight.fight_id, channel_id=thread.id))
            return thread.id

    housed = await call.act(partial(start_and_end.house_without_thread, fight_id=fight.fight_id))
    if not housed.result:
        raise Illegal(f"{problem} {troubles.FIGHT_DROPPED}")
    call.relay.trackers.tell_gm(fight.fight_id, problem)
    return None
