"""Starting a fight, and finding it a home: a new thread, or else the channel."""

from functools import partial

import discord

from bot.game.fights import start_and_end
from bot.relay.call import Call
from bot.relay.places import invitation
from bot.relay.threads import open_thread
from bot.rules.errors import Illegal
from bot.ui import troubles
from bot.ui.fights.start_and_end import started
from bot.ui.reply import Reply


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
