"""Getting replies to one interaction out in time, and to the right eyes."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.relay.background import UNREACHABLE
from bot.relay.clock import Clock, host_time, made_at
from bot.ui.command_mentions import MENTIONS
from bot.ui.reply import Reply, view_of

log = logging.getLogger(__name__)

# Discord allows 3 s from the tap. The rest is for the network, both ways.
_DEFER_AFTER = 1.5
_ACKNOWLEDGED_ALREADY, _TOO_LATE = 40060, 10062

_Response = Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]


class Lapsed(Exception):
    """Discord has shown this interaction as failed, so it must not be played."""


def message_of(reply: Reply, *, editing: bool = False) -> dict[str, Any]:
    """Return the arguments that send this reply, or that make an existing message into it."""
    content = reply.content and MENTIONS.in_text(reply.content)
    fields: dict[str, Any] = {"content": content, "embeds": MENTIONS.in_embeds(reply.embeds)}
    if reply.rows or editing:
        fields["view"] = view_of(reply.rows) if reply.rows else None
    if reply.ping and not editing:
        users = [discord.Object(reply.ping)]
        fields["allowed_mentions"] = discord.AllowedMentions(everyone=False, users=users, roles=False)
    if reply.file:
        name, data = reply.file
        fields["attachments" if editing else "files"] = [discord.File(io.BytesIO(data), name)]
    return fields


def _is_closed_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and (channel.locked or channel.archived)


class Answering:
    """Sends one interaction's replies, and defers by itself if none is ready in time.

    With `private`, only the caller sees that a command was deferred.
    """

    def __init__(self, interaction: discord.Interaction, clock: Clock, *, private: bool) -> None:
        self._interaction = interaction
        self._clock = clock
        self._private = private
        age = max(clock.now() - made_at(interaction.id), 0)
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER - age, self.defer)
        # A resumed gateway replays what has expired, and a closed thread delivers what it won't show.
        self._may_be_unanswerable = age > _DEFER_AFTER or _is_closed_thread(interaction.channel)
        self.has_lapsed = False
        self._deferring: asyncio.Task[None] | None = None
        self._replied = False
        self._acknowledged = False  # discord.py's own flag misses a response whose receipt was lost
        self._thinking = False  # a deferred command shows a message that is yet to be filled in

    @property
    def can_follow_up(self) -> bool:
        """Whether a followup would be a message of its own, and so could be private."""
        return self._acknowledged and not self._thinking

    async def require_answerable(self) -> None:
        """If Discord might reject a reply, acknowledge first, and raise Lapsed unless that works."""
        if self._may_be_unanswerable:
            self.defer()
            await self.settle()
            if not self._acknowledged:
                raise Lapsed

    def defer(self) -> None:
        self._timer.cancel()
        if self._deferring is None:
            self._deferring = asyncio.create_task(self._try_to_defer())

    async def settle(self) -> None:
        """Wait for any deferral that is on its way, and start no other."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, reply: Reply, *, in_place: bool = False) -> int | None:
        """Send a reply and return its message's id, if Discord gives it.

        `in_place` edits the tapped message instead, if the same people are to see the reply.
        """
        if reply.file and not (self._deferring or self._acknowledged):
            # An upload can take longer than a first response may.
            self._private = reply.private
            self.defer()
        await self.settle()
        if self._deferring and not self._acknowledged:
            await self._send_deferral()  # the only way to learn whether the first one arrived
        is_first = not self._replied
        self._replied = True

        tapped = self._interaction.message
        if in_place and is_first and tapped and tapped.flags.ephemeral == reply.private:
            await self.edit_tapped(**message_of(reply, editing=True))
            return tapped.id
        if not self._acknowledged:
            return await self._send_first(reply)
        if self._thinking:
            return await self._replace_deferral(reply)
        return await self._follow_up(reply)

    async def edit_tapped(self, **fields: Any) -> None:
        """Edit the tapped message. A private one can be edited only until a reply has been sent."""
        await self.settle()
        if self._acknowledged:
            await self._interaction.edit_original_response(**fields)
        else:
            await self._respond(partial(self._interaction.response.edit_message, **fields))

    async def open_form(self, form: discord.ui.Modal) -> bool:
        """Return False if the interaction was deferred, as a form must be the first response."""
        await self.settle()
        if self._acknowledged:
            return False
        await self._respond(partial(self._interaction.response.send_modal, form))
        return True

    async def _respond(self, response: _Response) -> int | None:
        """Make the first response, and return the id of its message if the receipt has one."""
        receipt = None
        try:
            try:
                receipt = await response()
            except aiohttp.ClientConnectionError:
                if self._interaction.client.is_closed():
                    raise
                # Often a kept-alive connection gone stale. Discord takes one response, so a repeat is safe.
                receipt = await response()
        except discord.HTTPException as error:
            if error.code == _TOO_LATE:
                self.has_lapsed = True
            if error.code != _ACKNOWLEDGED_ALREADY:
                raise
        self._acknowledged = True
        return receipt.message_id if receipt else None

    async def _respond_with_new_message(self, response: _Response) -> int | None:
        asked_at = host_time()
        message_id = await self._respond(response)
        if message_id:
            self._clock.check_against_id(message_id, asked_at)
        return message_id

    async def _try_to_defer(self) -> None:
        try:
            await self._send_deferral()
        except UNREACHABLE as error:
            log.warning("could not defer interaction %d: %s", self._interaction.id, error)

    async def _send_deferral(self) -> None:
        deferral = partial(self._interaction.response.defer, ephemeral=self._private)
        if self._interaction.type is discord.InteractionType.application_command:
            await self._respond_with_new_message(deferral)
            self._thinking = True
        else:
            await self._respond(deferral)

    async def _send_first(self, reply: Reply) -> int | None:
        send = partial(self._interaction.response.send_message, ephemeral=reply.private, **message_of(reply))
        if message_id := await self._respond_with_new_message(send):
            return message_id
        # The reply is known to have arrived, so a failure here must not pass for a lost one.
        with suppress(*UNREACHABLE):
            return (await self._interaction.original_response()).id
        return None

    async def _replace_deferral(self, reply: Reply) -> int:
        if reply.private == self._private and not reply.ping:
            return await self._fill_in(**message_of(reply, editing=True))
        # A deferred reply can neither ping nor change who sees it, so a new message takes its place.
        # Until the deferred one is filled in, Discord would put a followup there.
        await self._fill_in(content="…")
        try:
            return await self._follow_up(reply)
        finally:
            with suppress(*UNREACHABLE):
                await self._interaction.delete_original_response()

    async def _fill_in(self, **fields: Any) -> int:
        message = await self._interaction.edit_original_response(**fields)
        self._thinking = False
        return message.id

    async def _follow_up(self, reply: Reply) -> int:
        asked_at = host_time()
        followup = self._interaction.followup
        message: discord.WebhookMessage = await followup.send(
            ephemeral=reply.private, wait=True, **message_of(reply)
        )
        self._clock.check_against_id(message.id, asked_at)
        return message.id
