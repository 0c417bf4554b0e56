"""One interaction's way through the bot: play, commit, reply."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.game import action
from bot.game.action import Done, Play
from bot.game.core.caller import Caller
from bot.relay.admission import caller_of, name_of
from bot.relay.answering import Answering, Lapsed, message_of
from bot.relay.background import UNREACHABLE
from bot.relay.channel_access import ChannelAccess
from bot.relay.services import Services
from bot.relay.stale_messages import redraw
from bot.rules.errors import Refusal, Stale
from bot.rules.house import AS_WRITTEN, Faces
from bot.store.database import Tx, Unsaved
from bot.ui import framing, troubles
from bot.ui.look import Look
from bot.ui.reply import Reply, without_embeds
from bot.ui.results import message_for, sentence_of

T = TypeVar("T")
Show = Callable[[T, Look], Reply]
log = logging.getLogger(__name__)
_BAD_BODY = 50035
_RESTARTING = "The bot is restarting, so nothing was done. Try again in a moment."


class Call:
    def __init__(self, relay: Services, interaction: discord.Interaction, private: bool) -> None:
        self.relay, self.interaction = relay, interaction
        self.answering = Answering(interaction, private, relay.clock)
        self.caller: Caller | None = None
        self.played: list[Done[Any]] = []
        self.controls_shown = False
        self._acted = False
        self._draft: tuple[Done[object], list[Reply]] | None = None

    async def admit(self) -> Caller:
        if self.caller is None:
            if self.relay.closing:
                raise Refusal(_RESTARTING)
            self.caller = await caller_of(self.interaction)
            self.relay.throttle.admit(self.caller)
        return self.caller

    async def act(self, play: Play[T], *, draft: bool = False) -> Done[T]:
        """With `draft`, the result's own message is made ready while the disk syncs."""
        caller, relay = await self.admit(), self.relay
        begun = any(done.entry_id for done in self.played)
        if begun:
            caller = replace(caller, interaction_id=None)

        def work(db: Tx) -> Done[T]:
            if relay.out_of_time and not begun:
                raise Refusal(_RESTARTING)
            if self.answering.has_lapsed and not self._acted:
                raise Lapsed
            return action.act(db, caller, relay.rng, play, sentence_of)

        try:
            # A table has one job at a time in the database's queue, so a flood at one delays no other.
            async with relay.lock_for(caller.table_id):
                await self.answering.confirm()
                done = await relay.db.write(work, self._make_ready if draft else None)
        except Unsaved:
            if begun:
                raise Unsaved(
                    "The bot's database failed part-way through that. /history show has all that was saved."
                ) from None
            raise
        self._acted = True
        self.played.append(done)
        return done

    async def read(self, play: Play[T], *, long: bool = False) -> Done[T]:
        done = await self.relay.read(await self.admit(), play, long=long)
        self.played.append(done)
        return done

    def look_of(self, done: Done[object]) -> Look:
        return Look(done.house, self.relay.emoji)

    def _framed(self, done: Done[object], reply: Reply | None = None, page: int = 0) -> list[Reply]:
        return framing.frame(reply or message_for(done.result, self.look_of(done)), done, page)

    def _make_ready(self, done: Done[object]) -> None:
        replies = self._framed(done)
        self.answering.make_ready(replies[0])
        self._draft = done, replies

    async def show(
        self, done: Done[object], reply: Reply | None = None, *, in_place: bool = False, page: int = 0
    ) -> None:
        """Send the result's own message unless given another, and redraw those that it left out of date."""
        drafted = self._draft[1] if self._draft and self._draft[0] is done and not reply else None
        replies = drafted or self._framed(done, reply, page)
        reply = replies[0]
        if reply.aside:
            await self.send(reply.aside)
        for one in replies:
            message_id = await (self._send_result(done, one, in_place) if one is reply else self.send(one))
            if message_id and done.turn and one is replies[-1]:
                self.relay.trackers.note_controls(done.turn, message_id)
                self.controls_shown = True
        for stale in done.stale_messages:
            if stale.prompt_id is None or stale.prompt_id != done.prompt_id:
                self.relay.background.start(redraw(self.relay, self.interaction.client, stale))

    async def _send_result(self, done: Done[object], reply: Reply, in_place: bool) -> int | None:
        if reply.private:
            return await self.send(reply, in_place=in_place)
        tapped, links, channel_id = self.interaction.message, self.relay.links, self.interaction.channel_id
        own_id = tapped.id if in_place and tapped and not tapped.flags.ephemeral else None
        copies = [
            (one.channel_id, one.message_id) for one in done.stale_messages if one.prompt_id == done.prompt_id
        ]
        copies = [*copies, *links.unsaved(done.prompt_id)] if done.prompt_id else []
        edited = None
        for place, message_id in dict.fromkeys(copies):
            if message_id != own_id:
                with suppress(*UNREACHABLE):
                    await self._edit(message_id, reply, place)
                    edited = (place, message_id)
        if edited and not own_id:
            # The table sees it on the prompt's own message, so a second one would be a repeat.
            await self.send(replace(reply, private=True), in_place=in_place)
            return None
        shown_id = await self.send(reply, in_place=in_place)
        if shown_id and done.entry_id:
            links.note(done.entry_id, shown_id)
        if shown_id and channel_id and done.prompt_id and (channel_id, shown_id) not in copies:
            links.note_prompt(done.prompt_id, channel_id, shown_id)
        return shown_id

    async def redraw(self, message_id: int | None, play: Play[T | None], show: Show[T]) -> None:
        """Bring an earlier message of this channel up to date, or post it anew if it can't be edited."""
        async with self.relay.lock_for(("message", message_id)):
            done = await self.read(play)
            if done.result is None:
                return
            reply = framing.frame(show(done.result, self.look_of(done)), done)[0]
            if message_id:
                with suppress(*UNREACHABLE):
                    await self._edit(message_id, reply)
                    return
            await self.send(reply)

    async def close_question(self, done: Done[object]) -> None:
        """The question gives way to its outcome, which the table also sees unless that is private."""
        outcome = message_for(done.result, self.look_of(done))
        if not (outcome.private or done.secret):
            await self.send(replace(outcome, private=True), in_place=True)
        await self.show(done, outcome, in_place=True)

    async def open_form(self, form: discord.ui.Modal) -> None:
        await self.answering.settle()
        if self.interaction.response.is_done():
            raise Stale("The bot was too busy to open the form in time. Try again.")
        await self.interaction.response.send_modal(form)

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)

    async def _edit(self, message_id: int, reply: Reply, channel_id: int | None = None) -> None:
        channel = self.interaction.client.get_partial_messageable(channel_id) if channel_id else self._channel
        await channel.get_partial_message(message_id).edit(**message_of(reply, editing=True))
        self.relay.note_edit(message_id)

    async def send(self, reply: Reply, *, in_place: bool = False) -> int | None:
        try:
            message_id = await self.answering.send(reply, in_place=in_place)
        except UNREACHABLE as error:
            if getattr(error, "code", None) == _BAD_BODY:
                raise
            log.warning(
                "reply to interaction %d was lost; any result is in the history: %s",
                self.interaction.id,
                error,
            )
            return await self._post(reply, in_place) if self._acted and not reply.private else None
        if in_place and message_id:
            self.relay.note_edit(message_id)
        return message_id

    async def _post(self, reply: Reply, in_place: bool) -> int | None:
        """The table must see what happened, so a result that Discord lost goes to the channel."""
        tapped = self.interaction.message
        if not ChannelAccess.of(self.interaction).can_embed:
            reply = without_embeds(reply)
        try:
            if in_place and tapped and not tapped.flags.ephemeral:
                await self._edit(tapped.id, reply)
                return tapped.id
            posted = troubles.posted_instead(reply, name_of(self.interaction.user))
            return (await self._channel.send(**message_of(posted))).id
        except UNREACHABLE as error:
            log.warning("nor could it be posted in the channel: %s", error)
            return None

    async def fail(self, error: Exception) -> None:
        """The one place where a user's slip, or a bug, becomes a private sentence."""
        if isinstance(error, Refusal):
            # The table's settings went with the transaction, and text suits every reader.
            reply = framing.refusal(error, Look(replace(AS_WRITTEN, cards=Faces.TEXT), {}))
        else:
            reference = secrets.token_hex(4)
            log.error("unexpected error, reference %s", reference, exc_info=error)
            reply = framing.fault(reference)
        tapped, menus = self.interaction.message, None if isinstance(error, Stale) else self._menus_to_clear()
        # A private message can be edited only by the first response.
        if tapped and menus and tapped.flags.ephemeral:
            with suppress(*UNREACHABLE):
                await self.answering.put_back(menus)
        await self.send(reply)
        if tapped and menus and not tapped.flags.ephemeral:
            with suppress(*UNREACHABLE):
                await self._channel.get_partial_message(tapped.id).edit(view=menus)

    def _menus_to_clear(self) -> discord.ui.View | None:
        """A menu keeps a refused pick until it is drawn again, and picking that once more sends nothing."""
        interaction, tapped = self.interaction, self.interaction.message
        if tapped is None or "values" not in (interaction.data or {}) or self._acted:
            return None
        if self.relay.edited_since(tapped.id, interaction.id):
            return None
        view = discord.ui.View.from_message(tapped, timeout=None)
        view.stop()  # taps are routed by their ids, so discord.py must not keep it
        return view if isinstance(view, discord.ui.View) else None
