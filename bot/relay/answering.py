"""Getting replies to one interaction out in time, and to the right eyes."""

import asyncio
import io
import logging
from typing import Any

import discord

from bot.relay.background import UNREACHABLE
from bot.ui.reply import Reply, view_of

log = logging.getLogger(__name__)

# Discord allows 3 s from the tap. The rest is for the network, both ways.
DEFER_AFTER = 1.5


def message_of(reply: Reply, *, editing: bool = False) -> dict[str, Any]:
    """The arguments that send this reply, or that make an existing message into it."""
    fields: dict[str, Any] = {"content": reply.content, "embeds": reply.embeds}
    if reply.rows or editing:
        fields["view"] = view_of(reply.rows) if reply.rows else None
    if reply.ping and not editing:
        users = [discord.Object(reply.ping)]
        fields["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=False)
    if reply.file:
        name, data = reply.file
        fields["attachments" if editing else "files"] = [discord.File(io.BytesIO(data), name)]
    return fields


class Answering:
    """Defers by itself if no reply is ready in time. `private` is how to defer a command."""

    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        self._interaction, self._private = interaction, private
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)
        self._deferring: asyncio.Task[None] | None = None
        self._replied = False

    def defer(self) -> None:
        self._timer.cancel()
        self._deferring = self._deferring or asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> None:
        try:
            await self._interaction.response.defer(ephemeral=self._private)
        except UNREACHABLE as error:
            log.warning("could not defer interaction %d: %s", self._interaction.id, error)

    async def settle(self) -> None:
        """After this, nothing more is deferred."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, reply: Reply, *, in_place: bool = False) -> int | None:
        """The message's id. `in_place` edits the tapped message, if the same people are to see it."""
        await self.settle()
        interaction, response, tapped = (
            self._interaction,
            self._interaction.response,
            self._interaction.message,
        )
        first, self._replied = not self._replied, True
        if first and in_place and tapped and tapped.flags.ephemeral == reply.private:
            edit = interaction.edit_original_response if response.is_done() else response.edit_message
            await edit(**message_of(reply, editing=True))
            return tapped.id
        if not response.is_done():
            return (await response.send_message(ephemeral=reply.private, **message_of(reply))).message_id
        if not first or response.type is not discord.InteractionResponseType.deferred_channel_message:
            return await self._follow_up(reply)

        if reply.private == self._private and not reply.ping:
            return (await interaction.edit_original_response(**message_of(reply, editing=True))).id
        # A deferred reply can neither ping nor change who sees it, so a new message takes its place.
        await interaction.edit_original_response(content="…")
        message_id = await self._follow_up(reply)
        await interaction.delete_original_response()
        return message_id

    async def _follow_up(self, reply: Reply) -> int:
        message = await self._interaction.followup.send(
            ephemeral=reply.private, wait=True, **message_of(reply)
        )
        return int(message.id)
