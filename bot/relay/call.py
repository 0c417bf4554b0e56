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
from bot.relay.admission import caller_of, name_of, refuse_stray_secrecy
from bot.relay.answering import Answering, Lapsed, message_of
from bot.relay.background import UNREACHABLE
from bot.relay.channel_access import ChannelAccess
from bot.relay.services import Services
from bot.relay.stale_messages import draw_prompt, redraw
from bot.rules.errors import Refusal, Stale
from bot.rules.house import AS_WRITTEN, Faces
from bot.store.database import Tx, Unsaved
from bot.store.tables import Busy
from bot.ui import framing, troubles
from bot.ui.card_style import CardStyle
from bot.ui.reply import Reply, without_embeds
from bot.ui.results import message_for, sentence_of

T = TypeVar("T")
Show = Callable[[T, CardStyle], Reply]
log = logging.getLogger(__name__)
_BAD_BODY = 50035
_RESTARTING = "The bot is restarting, so nothing was done. Try again in a moment."


class Call:
    """One interaction. With `private`, even its deferral is seen by the caller alone."""

    def __init__(self, relay: Services, interaction: discord.Interaction, *, private: bool) -> None:
        self.relay = relay
        self.interaction = interaction
        self.answering = Answering(interaction, relay.clock, private=private)
        self.caller: Caller | None = None
        self.played: list[Done[Any]] = []
        self.controls_shown = False
        self._acted = False

    async def admit(self) -> Caller:
        """Return who is calling, or refuse them if they are flooding or the bot is stopping."""
        if self.caller is None:
            if self.relay.closing:
                raise Refusal(_RESTARTING)
            self.caller = await caller_of(self.interaction, self.relay.uncached_roles)
            self.relay.throttle.admit(self.caller)
            refuse_stray_secrecy(self.interaction)
        return self.caller

    async def act(self, play: Play[T]) -> Done[T]:
        """Play an action, and return once it is committed and synced."""
        relay = self.relay
        caller = await self.admit()
        is_logged = any(done.entry_id for done in self.played)
        if is_logged:
            caller = replace(caller, interaction_id=None)  # or a second step would be taken for a repeat

        def work(db: Tx) -> Done[T]:
            if relay.out_of_time and not is_logged:
                raise Refusal(_RESTARTING)
            if self.answering.has_lapsed and not self._acted:
                raise Lapsed
            return action.act(db, caller, relay.rng, play, sentence_of)

        try:
            # A table has one action at a time in the database's queue, so a flood at one delays no other.
            async with relay.lock_for(caller.table_id):
                await self.answering.require_answerable()
                done = await relay.db.write(work)
        except Unsaved:
            if is_logged:
                raise Unsaved(
                    "The bot's database failed part-way through that. /history show has all that was saved."
                ) from None
            raise
        self._acted = True
        self.played.append(done)
        return done

    async def read(self, play: Play[T], *, long: bool = False) -> Done[T]:
        """Play something that changes nothing."""
        done = await self.relay.read(await self.admit(), play, long=long)
        self.played.append(done)
        return done

    def style_of(self, done: Done[object]) -> CardStyle:
        return CardStyle(done.house, self.relay.emoji)

    async def show(
        self, done: Done[object], reply: Reply | None = None, *, in_place: bool = False, page: int = 0
    ) -> None:
        """Send the result's own message unless given another, and redraw those that it left out of date."""
        result, *others = framing.frame(reply or message_for(done.result, self.style_of(done)), done, page)
        if result.aside:
            await self.send(result.aside)
        last_id = await self._send_result(done, result, in_place=in_place)
        for other in others:
            last_id = await self.send(other)
        if done.turn and last_id:
            self.relay.trackers.note_controls(done.turn, last_id)
            self.controls_shown = True
        for prompt_id in done.opened:
            await self._show_prompt(prompt_id)
        for stale in done.stale_messages:
            if stale.prompt_id is None or stale.prompt_id != done.prompt_id:
                self.relay.background.start(redraw(self.relay, self.interaction.client, stale))

    async def _show_prompt(self, prompt_id: int) -> None:
        reply = await draw_prompt(self.relay, prompt_id)
        if reply and (shown_id := await self.send(reply)):
            self.relay.links.note_prompt(prompt_id, self._channel.id, shown_id)

    async def _send_result(self, done: Done[object], reply: Reply, *, in_place: bool) -> int | None:
        """Send a result, keep every message of its prompt in step, and record where it was shown."""
        if reply.private:
            return await self.send(reply, in_place=in_place)
        own_id = self._tapped_public_id if in_place else None
        copies = self._messages_of_prompt(done)
        is_shown_elsewhere = False
        for channel_id, message_id in copies:
            if message_id != own_id:
                with suppress(*UNREACHABLE):
                    await self._edit(channel_id, message_id, reply)
                    is_shown_elsewhere = True
        if is_shown_elsewhere and not own_id:
            # The table sees it on the prompt's own message, so a second one would be a repeat.
            await self.send(replace(reply, private=True), in_place=in_place)
            return None

        shown_id = await self.send(reply, in_place=in_place)
        if shown_id and done.entry_id:
            self.relay.links.note(done.entry_id, shown_id)
        if shown_id and done.prompt_id and (self._channel.id, shown_id) not in copies:
            self.relay.links.note_prompt(done.prompt_id, self._channel.id, shown_id)
        return shown_id

    def _messages_of_prompt(self, done: Done[object]) -> list[tuple[int, int]]:
        """Return the channel and id of each message that shows the result's prompt."""
        if not done.prompt_id:
            return []
        saved = [
            (stale.channel_id, stale.message_id)
            for stale in done.stale_messages
            if stale.prompt_id == done.prompt_id
        ]
        return list(dict.fromkeys(saved + self.relay.links.unsaved(done.prompt_id)))

    async def close_question(self, done: Done[object]) -> None:
        """Replace the tapped question with its outcome, which the table also sees unless it is private."""
        outcome = message_for(done.result, self.style_of(done))
        if not (outcome.private or done.secret):
            await self.send(replace(outcome, private=True), in_place=True)
        await self.show(done, outcome, in_place=True)

    async def open_form(self, form: discord.ui.Modal) -> None:
        try:
            is_open = await self.answering.open_form(form)
        except UNREACHABLE as error:
            self._note_lost_reply(error)
            return
        if not is_open:
            raise Stale("The bot was too busy to open the form in time. Try again.")

    @property
    def _channel(self) -> discord.PartialMessageable:
        return self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)

    @property
    def _tapped_public_id(self) -> int | None:
        tapped = self.interaction.message
        return tapped.id if tapped and not tapped.flags.ephemeral else None

    async def _edit(self, channel_id: int, message_id: int, reply: Reply) -> None:
        channel = self.interaction.client.get_partial_messageable(channel_id)
        await channel.get_partial_message(message_id).edit(**message_of(reply, editing=True))
        self.relay.note_edit(message_id)

    async def send(self, reply: Reply, *, in_place: bool = False) -> int | None:
        """Send a reply, and return its message's id unless it was lost."""
        try:
            message_id = await self.answering.send(reply, in_place=in_place)
        except UNREACHABLE as error:
            self._note_lost_reply(error)
            # The table must see what happened, so a public result goes to the channel instead.
            if self._acted and not reply.private:
                return await self._post_in_channel(reply, in_place=in_place)
            return None
        if in_place and message_id:
            self.relay.note_edit(message_id)
        return message_id

    def _note_lost_reply(self, error: Exception) -> None:
        if getattr(error, "code", None) == _BAD_BODY:
            raise error  # a bug in the reply, and no fault of Discord's
        log.warning(
            "reply to interaction %d was lost; any result is in the history: %s", self.interaction.id, error
        )

    async def _post_in_channel(self, reply: Reply, *, in_place: bool) -> int | None:
        if not ChannelAccess.of(self.interaction).can_embed:
            reply = without_embeds(reply)
        try:
            if in_place and (tapped_id := self._tapped_public_id):
                await self._edit(self._channel.id, tapped_id, reply)
                return tapped_id
            posted = troubles.posted_instead(reply, name_of(self.interaction.user))
            return (await self._channel.send(**message_of(posted))).id
        except UNREACHABLE as error:
            log.warning("nor could it be posted in the channel: %s", error)
            return None

    async def fail(self, error: Exception) -> None:
        """Tell the caller, in private, of their slip or of the bot's bug."""
        if isinstance(error, Busy):
            self.relay.wake_stalled_jobs()
        if isinstance(error, Refusal):
            # The table's settings went with the transaction, and text suits every reader.
            reply = framing.refusal(error, CardStyle(replace(AS_WRITTEN, cards=Faces.TEXT), {}))
        else:
            reference = secrets.token_hex(4)
            log.error("unexpected error, reference %s", reference, exc_info=error)
            reply = framing.fault(reference)
        if not self._acted:
            reply.rows += self.relay.refused_forms.keep(self.interaction)
        tapped = self.interaction.message
        menus = None if isinstance(error, Stale) else self._menus_to_clear()
        # A private message can be edited only by the first response.
        if tapped and menus and tapped.flags.ephemeral:
            with suppress(*UNREACHABLE):
                await self.answering.edit_tapped(view=menus)
        await self.send(reply)
        if tapped and menus and not tapped.flags.ephemeral:
            with suppress(*UNREACHABLE):
                await self._channel.get_partial_message(tapped.id).edit(view=menus)

    def _menus_to_clear(self) -> discord.ui.View | None:
        """Return the tapped message's components, if they must be drawn again.

        A menu keeps a refused pick until then, and picking that once more sends nothing.
        """
        interaction = self.interaction
        tapped = interaction.message
        if tapped is None or "values" not in (interaction.data or {}) or self._acted:
            return None
        if self.relay.edited_since(tapped.id, interaction.id):
            return None
        view = discord.ui.View.from_message(tapped, timeout=None)
        view.stop()  # taps are routed by their ids, so discord.py must not keep it
        return view if isinstance(view, discord.ui.View) else None
