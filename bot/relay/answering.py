"""Getting replies to one interaction out in time, and to the right eyes."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands

from bot.relay.background import UNREACHABLE
from bot.relay.clock import Clock, made_at
from bot.relay.first_reply import FirstReply
from bot.ui.mentions import MENTIONS
from bot.ui.reply import Reply, view_of

T = TypeVar("T")
log = logging.getLogger(__name__)

# Discord allows 3 s from the tap. The rest is for the network, both ways.
_DEFER_AFTER = 1.5
_ACKNOWLEDGED_ALREADY, _TOO_LATE = 40060, 10062


class Lapsed(Exception):
    """Discord has shown this interaction as failed, so it must not be played."""


def learn_commands(tree: app_commands.CommandTree[Any], ids: Mapping[str, int]) -> None:
    """From now on, messages name these as mentions. A subcommand goes by its group's id."""
    names = [one.qualified_name for one in tree.walk_commands() if isinstance(one, app_commands.Command)]
    MENTIONS.learn({name: ids[name.split()[0]] for name in names if name.split()[0] in ids})


def message_of(reply: Reply, *, editing: bool = False) -> dict[str, Any]:
    """The arguments that send this reply, or that make an existing message into it."""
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


class Answering:
    """Defers by itself if no reply is ready in time. `private` is how to defer a command."""

    def __init__(self, interaction: discord.Interaction, private: bool, clock: Clock | None = None) -> None:
        self._interaction, self._private, self._clock = interaction, private, clock or Clock()
        age = max(self._clock.now() - made_at(interaction.id), 0)
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER - age, self.defer)
        # A resumed gateway replays what it missed, though the time to answer may have passed.
        self._looks_old = age > _DEFER_AFTER
        self.has_lapsed = False
        self._deferring: asyncio.Task[None] | None = None
        self._replied = False
        self._acknowledged = False  # discord.py's own flag misses a response whose receipt was lost
        self._thinking = False  # a deferred command shows a message that is yet to be filled in
        self._ready: FirstReply | None = None

    def make_ready(self, reply: Reply) -> None:
        """Do now what would otherwise stand between the commit and the reply."""
        self._ready = FirstReply(self._interaction, reply)

    @property
    def can_follow_up(self) -> bool:
        """Whether a followup would be a message of its own, and so could be private."""
        return self._acknowledged and not self._thinking

    async def confirm(self) -> None:
        """Before playing: if the interaction looks old, only an acknowledgement shows that it is alive."""
        if self._looks_old:
            self.defer()
            await self.settle()
            if not self._acknowledged:
                raise Lapsed

    def defer(self) -> None:
        self._timer.cancel()
        self._deferring = self._deferring or asyncio.create_task(self._send_deferral())

    async def _send_deferral(self) -> None:
        try:
            await self._acknowledge_only()
        except UNREACHABLE as error:
            log.warning("could not defer interaction %d: %s", self._interaction.id, error)

    async def _acknowledge_only(self) -> None:
        receipt = await self._respond(lambda: self._interaction.response.defer(ephemeral=self._private))
        self._thinking = self._interaction.type is discord.InteractionType.application_command
        if self._thinking and receipt:
            self._made(receipt.message_id)

    def _made(self, message_id: int | None) -> int | None:
        """A new message's id tells Discord's time."""
        if message_id:
            self._clock.set(made_at(message_id))
        return message_id

    async def _respond(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. None if an attempt that seemed to fail had got through."""
        receipt = None
        try:
            try:
                receipt = await request()
            except aiohttp.ClientConnectionError:
                if self._interaction.client.is_closed():
                    raise
                # Often a kept-alive connection gone stale. Discord takes one response, so a repeat is safe.
                receipt = await request()
        except discord.HTTPException as error:
            self.has_lapsed |= error.code == _TOO_LATE
            if error.code != _ACKNOWLEDGED_ALREADY:
                raise
        self._acknowledged = True
        return receipt

    async def settle(self) -> None:
        """After this, nothing more is deferred."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, reply: Reply, *, in_place: bool = False) -> int | None:
        """The message's id. `in_place` edits the tapped message, if the same people are to see it."""
        if reply.file and not (self._deferring or self._acknowledged):
            # An upload can take longer than a first response may.
            self._private = reply.private
            self.defer()
        await self.settle()
        if self._deferring and not self._acknowledged:
            await self._acknowledge_only()  # the only way to learn whether the deferral arrived
        interaction, tapped = self._interaction, self._interaction.message
        ready, self._ready = self._ready, None
        first, self._replied = not self._replied, True
        edited = tapped if first and in_place and tapped and tapped.flags.ephemeral == reply.private else None
        if not (self._acknowledged or interaction.response.is_done()):
            packed = ready if ready and ready.reply is reply else FirstReply(interaction, reply)
            message_id = await self._respond(lambda: packed.send(editing=edited is not None))
            return edited.id if edited else self._made(message_id) or await self._id_of_first()
        if edited:
            await interaction.edit_original_response(**message_of(reply, editing=True))
            return edited.id
        if not self._thinking:
            return await self._follow_up(reply)
        if reply.private == self._private and not reply.ping:
            return await self._fill_in(**message_of(reply, editing=True))

        # A deferred reply can neither ping nor change who sees it, so a new message takes its place.
        # Until the deferred one is filled in, Discord would put a followup there.
        await self._fill_in(content="…")
        try:
            return await self._follow_up(reply)
        finally:
            with suppress(*UNREACHABLE):
                await interaction.delete_original_response()

    async def _id_of_first(self) -> int | None:
        """It is known to have arrived, so a failure here must not pass for a lost reply."""
        with suppress(*UNREACHABLE):
            return (await self._interaction.original_response()).id
        return None

    async def put_back(self, view: discord.ui.View) -> None:
        """Give the tapped message these components. It can be a private one, unless a reply came first."""
        await self.settle()
        if self._acknowledged:
            await self._interaction.edit_original_response(view=view)
        else:
            await self._respond(lambda: self._interaction.response.edit_message(view=view))

    async def _fill_in(self, **fields: Any) -> int:
        message = await self._interaction.edit_original_response(**fields)
        self._thinking = False
        return message.id

    async def _follow_up(self, reply: Reply) -> int | None:
        message = await self._interaction.followup.send(
            ephemeral=reply.private, wait=True, **message_of(reply)
        )
        return self._made(message.id)
