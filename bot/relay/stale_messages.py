"""Keeping the messages of asks, open hands and drafts true, when something done elsewhere changes them."""

import logging
from functools import partial

import discord

from bot.game import unattended
from bot.game.redrawing import StaleMessage
from bot.relay.answering import message_of
from bot.relay.background import UNREACHABLE
from bot.relay.services import Services
from bot.ui import framing
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply

log = logging.getLogger(__name__)


async def redraw(relay: Services, client: discord.Client, stale: StaleMessage) -> None:
    """Edit a message to show its prompt as it now is, or to say that it was taken back."""
    channel = client.get_partial_messageable(stale.channel_id)
    message = channel.get_partial_message(stale.message_id)
    # In turn with the taps on it, so that its last edit is its latest state.
    async with relay.lock_for(("message", stale.message_id)):
        try:
            if stale.taken_back and stale.prompt_id:
                await message.edit(**message_of(Reply(content=framing.TAKEN_BACK), editing=True))
            elif stale.taken_back:
                await message.edit(content=framing.TAKEN_BACK)
            elif stale.prompt_id:
                await _show(relay, channel, message, stale.prompt_id)
            relay.note_edit(stale.message_id)
        except UNREACHABLE as error:
            log.info("message %d not redrawn: %s", stale.message_id, error)


async def draw_prompt(relay: Services, prompt_id: int) -> Reply | None:
    """Return a prompt's message as it now is, or None if the prompt has gone."""
    display = await relay.db.read(partial(unattended.prompt_display, prompt_id=prompt_id))
    return framing.redrawn(display, CardStyle(display.house, relay.emoji)) if display else None


async def _show(
    relay: Services, channel: discord.PartialMessageable, message: discord.PartialMessage, prompt_id: int
) -> None:
    reply = await draw_prompt(relay, prompt_id)
    if reply is None:
        return
    try:
        await message.edit(**message_of(reply, editing=True))
    except discord.NotFound:
        if reply.rows:  # someone still has to tap it
            relay.links.note_prompt(prompt_id, channel.id, (await channel.send(**message_of(reply))).id)
