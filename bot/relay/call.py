"""One interaction's way through the bot: play, commit, reply."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import discord

from bot.play import action
from bot.play.action import Done, Play
from bot.play.caller import Caller
from bot.play.scene import Notice
from bot.relay.answering import Answering, message_of
from bot.relay.background import UNREACHABLE
from bot.relay.callers import caller_of
from bot.rules.errors import Refusal
from bot.rules.house import AS_WRITTEN, Faces
from bot.store.database import Tx, Unsaved
from bot.ui import framing
from bot.ui.look import Look
from bot.ui.reply import Reply

if TYPE_CHECKING:
    from bot.relay.hub import Relay

T = TypeVar("T")
Show = Callable[[T, Look], Reply]
log = logging.getLogger(__name__)
_BAD_BODY = 50035
_RESTARTING = "The bot is restarting, so nothing was done. Try again in a moment."


class Call:
    def __init__(self, relay: "Relay", interaction: discord.Interaction, private: bool) -> None:
        self.relay, self.interaction = relay, interaction
        self.answering = Answering(interaction, private)
        self.caller: Caller | None = None
        self.played: list[Done[Any]] = []
        self.controls_shown = False

    async def _admit(self) -> Caller:
        if self.caller is None:
            if self.relay.closing:
                raise Refusal(_RESTARTING)
            self.caller = await caller_of(self.interaction)
            self.relay.throttle.admit(self.caller)
        return self.caller

    async def act(self, play: Play[T]) -> Done[T]:
        caller, relay = await self._admit(), self.relay
        begun = any(done.entry_id for done in self.played)
        if begun:
            caller = replace(caller, interaction_id=None)

        def work(db: Tx) -> Done[T]:
            if relay.out_of_time and not begun:
                raise Refusal(_RESTARTING)
            return action.act(db, caller, relay.chance, play)

        try:
            # A table has one job at a time in the database's queue, so a flood at one delays no other.
            async with relay.lock_for(caller.table_id):
                done = await relay.db.write(work)
        except Unsaved:
            if begun:
                raise Unsaved(
                    "The bot's database failed part-way through that. /history show has all that was saved."
                ) from None
            raise
        self.played.append(done)
        return done

    async def look(self, play: Play[T], *, long: bool = False) -> Done[T]:
        done = await self.relay.look(await self._admit(), play, long=long)
        self.played.append(done)
        return done

    def look_of(self, done: Done[object]) -> Look:
        return Look(done.house, self.relay.emoji)

    async def show(self, done: Done[object], reply: Reply, *, in_place: bool = False, page: int = 0) -> None:
        replies = framing.frame(reply, done, page)
        for one in replies:
            message_id = await self.send(one, in_place=in_place)
            if message_id and done.entry_id and one is reply and not one.private:
                self.relay.links.note(done.entry_id, message_id)
            if message_id and done.turn and one is replies[-1]:
                self.relay.trackers.note_controls(done.turn, message_id)
                self.controls_shown = True

    async def redraw(self, message_id: int | None, play: Play[T | None], show: Show[T]) -> None:
        """Bring an earlier message of this channel up to date, or post it anew if it can't be edited."""
        # In turn with the taps on it, so that its last edit is its latest state.
        async with self.relay.lock_for(("message", message_id)):
            done = await self.look(play)
            if done.result is None:
                return
            reply = framing.frame(show(done.result, self.look_of(done)), done)[0]
            channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
            if message_id:
                with suppress(*UNREACHABLE):
                    await channel.get_partial_message(message_id).edit(**message_of(reply, editing=True))
                    return
            await self.send(reply)

    async def close_question(self, done: Done[Notice]) -> None:
        """The question gives way to its outcome, which the table also sees unless that is private."""
        outcome, look = done.result, self.look_of(done)
        await self.send(framing.notice(replace(outcome, private=True), look), in_place=True)
        if not outcome.private:
            await self.show(done, framing.notice(outcome, look))

    async def send(self, reply: Reply, *, in_place: bool = False) -> int | None:
        try:
            return await self.answering.send(reply, in_place=in_place)
        except UNREACHABLE as error:
            if getattr(error, "code", None) == _BAD_BODY:
                raise
            log.warning(
                "reply to interaction %d was lost; any result is in the history: %s",
                self.interaction.id,
                error,
            )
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
        await self.send(reply)
