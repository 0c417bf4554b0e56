"""Keeping each fight's messages true, in the background, whatever Discord does to them."""

import asyncio
import logging
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import discord

from bot.play import upkeep
from bot.play.action import Done
from bot.play.controls import Turn
from bot.play.upkeep import Display
from bot.relay.answering import message_of
from bot.relay.background import UNREACHABLE, Background
from bot.relay.gm_line import GmLine
from bot.rules.cards import Card
from bot.store import fights
from bot.store.database import Database, Unsaved
from bot.store.fights import StoredFight
from bot.ui import tracker, turn
from bot.ui.look import Look
from bot.ui.reply import Reply, without_embeds
from bot.ui.text import ROOM

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _ARCHIVED, _LOCKED = 10003, 10008, 50083, 160005
_TEXT_ROOM = 1700  # of a plain message's 2,000
_RETRY_SECONDS = (10, 30, 120, 600)
_FORGET_AFTER = 60 * 60


@dataclass(slots=True)
class _Watch:
    """Only conveniences: a restart forgets all of this and loses nothing."""

    gm: GmLine = field(default_factory=GmLine)
    task: asyncio.Task[None] | None = None
    due: bool = False
    ran_at: float = -_FORGET_AFTER
    failures: int = 0
    can_embed: bool = True
    shown: int | None = None  # a hash of what the tracker says now
    tracker_id: int | None = None
    repost_controls: bool = False
    new_controls: list[tuple[int, int | None]] = field(default_factory=list)  # step, message id
    retired: list[StoredFight] = field(default_factory=list)

    def dressed(self, reply: Reply) -> Reply:
        return reply if self.can_embed else without_embeds(reply)


class Trackers:
    def __init__(self, client: discord.Client, db: Database, emoji: Mapping[Card, str], pause: float) -> None:
        self._client, self._db, self._emoji, self._pause = client, db, emoji, pause
        self._watches: dict[int, _Watch] = {}
        self._background = Background()
        self._stopped = False

    def _watch(self, fight_id: int) -> _Watch:
        if fight_id not in self._watches:
            long_ago = time.monotonic() - _FORGET_AFTER
            self._watches = {
                key: watch for key, watch in self._watches.items() if watch.task or watch.ran_at > long_ago
            }
            self._watches[fight_id] = _Watch(ran_at=time.monotonic() - self._pause)
        return self._watches[fight_id]

    def follow(
        self, interaction: discord.Interaction, played: Sequence[Done[Any]], controls_shown: bool
    ) -> None:
        """Catch up with whatever an interaction did."""
        for done in played:
            if done.fight_id:
                self.note_visit(done.fight_id, interaction, done.is_gm)
                self.refresh(done.fight_id, controls=bool(done.turn) and not controls_shown)
            for stored in done.retired:
                self._watch(stored.id).retired.append(stored)
                self.refresh(stored.id)
            for fight_id in done.changed_fights:
                self.refresh(fight_id)

    def note_visit(self, fight_id: int, interaction: discord.Interaction, is_gm: bool) -> None:
        watch = self._watch(fight_id)
        watch.can_embed = interaction.guild_id is None or interaction.app_permissions.embed_links
        if is_gm:
            watch.gm.open(interaction)

    def note_controls(self, shown: Turn, message_id: int) -> None:
        self._watch(shown.fight_id).new_controls.append((shown.step, message_id))

    def tell_gm(self, fight_id: int, problem: str) -> None:
        self._watch(fight_id).gm.report(problem)

    def check(self, fight_id: int) -> None:
        """Edit the tracker even if nothing changed. Only a failed edit shows that it was deleted."""
        self._watch(fight_id).shown = None
        self.refresh(fight_id)

    def refresh(self, fight_id: int, *, controls: bool = False) -> None:
        """With `controls`, also post the turn's message if none was delivered."""
        watch = self._watch(fight_id)
        watch.due = True
        watch.repost_controls |= controls
        if watch.task is None and not self._stopped:
            watch.task = self._background.start(self._keep(fight_id, watch))

    async def catch_up(self) -> None:
        for fight_id in await self._db.read(fights.behind):
            self.refresh(fight_id, controls=True)

    async def lose_thread(self, channel_id: int) -> None:
        if fight_id := await self._db.write(partial(upkeep.lose_thread, channel_id=channel_id)):
            self.refresh(fight_id, controls=True)

    async def stop(self) -> None:
        self._stopped = True
        await self._background.stop(grace=0.5)
        # Unrecorded controls would be posted a second time at the next start.
        for fight_id, watch in self._watches.items():
            try:
                await self._record_controls(fight_id, watch)
            except Unsaved:
                return

    async def _keep(self, fight_id: int, watch: _Watch) -> None:
        try:
            while watch.due:
                # Whatever happens during the pause is shown by one edit.
                await asyncio.sleep(max(watch.ran_at + self._pause - time.monotonic(), 0))
                watch.due, watch.ran_at = False, time.monotonic()
                await self._update(fight_id, watch)
                watch.failures = 0
        except (*UNREACHABLE, Unsaved) as error:
            log.warning("tracker of fight %d not updated: %s", fight_id, error)
            if watch.failures < len(_RETRY_SECONDS):
                asyncio.get_running_loop().call_later(_RETRY_SECONDS[watch.failures], self.refresh, fight_id)
            watch.failures += 1
        finally:
            watch.task = None

    async def _record_controls(self, fight_id: int, watch: _Watch) -> list[int]:
        """The messages whose controls are now out of date."""
        batch, watch.new_controls = watch.new_controls, []
        if not batch:
            return []
        old = await self._db.write(lambda db: [fights.note_controls(db, fight_id, *one) for one in batch])
        return [message_id for message_id in old if message_id]

    async def _update(self, fight_id: int, watch: _Watch) -> None:
        outdated = await self._record_controls(fight_id, watch)
        while watch.retired:
            await self._put_away(watch, watch.retired.pop(), outdated)
        # Taken before the read, so that a request made during this pass is kept for the next.
        repost, watch.repost_controls = watch.repost_controls, False
        display = await self._db.read(partial(upkeep.display, fight_id=fight_id))
        if display is None or display.stored.channel_id is None:
            return
        channel = self._client.get_partial_messageable(display.stored.channel_id)
        try:
            await self._show(display, watch, channel)
            if repost and display.unshown_turn:
                await self._repost(display.unshown_turn, watch, channel)
        except UNREACHABLE as error:
            watch.repost_controls |= repost
            if not isinstance(error, discord.HTTPException):
                raise
            await self._recover(error, display, watch, channel)
        if display.stored.controls_step < display.stored.step and display.unshown_turn is None:
            # No one is up, so no new message will take the old controls' place.
            watch.new_controls.append((display.stored.step, None))
            outdated += await self._record_controls(fight_id, watch)
        await watch.gm.deliver(display.gm_view)
        await self._strip(channel, outdated)

    async def _show(self, display: Display, watch: _Watch, channel: discord.PartialMessageable) -> None:
        stored, look = display.stored, Look(display.house, self._emoji)
        if not watch.can_embed:
            watch.gm.report(
                "The tracker is plain text, because the bot lacks Embed Links here. Please grant it."
            )
        reply = watch.dressed(tracker.pinned(display.tracker, look, ROOM if watch.can_embed else _TEXT_ROOM))
        says = hash(repr((reply.content, [one.to_dict() for one in reply.embeds])))
        message_id, is_new = stored.tracker_id, False
        if message_id and says != watch.shown:
            try:
                await channel.get_partial_message(message_id).edit(**message_of(reply, editing=True))
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                message_id = None
        if message_id is None:
            message_id, is_new = (await channel.send(**message_of(reply))).id, True
        watch.shown, watch.tracker_id = says, message_id
        if is_new or stored.tracker_revision < stored.revision:
            await self._db.write(partial(fights.note_tracker, fight=stored, message_id=message_id))
        if is_new:
            await self._pin(channel, message_id, watch)

    async def _repost(self, unshown: Turn, watch: _Watch, channel: discord.PartialMessageable) -> None:
        controls = Reply()
        turn.add_to(controls, unshown)
        self.note_controls(unshown, (await channel.send(**message_of(watch.dressed(controls)))).id)
        watch.due = True

    async def _pin(self, channel: discord.PartialMessageable, message_id: int, watch: _Watch) -> None:
        try:
            await channel.get_partial_message(message_id).pin()
        except discord.Forbidden:
            watch.gm.report(
                "The tracker is not pinned, because the bot lacks Pin Messages here. Please grant it."
            )
        except discord.HTTPException as error:
            watch.gm.report(
                f"The tracker could not be pinned (Discord's error {error.code}). Pin it by hand."
            )

    async def _recover(
        self,
        error: discord.HTTPException,
        display: Display,
        watch: _Watch,
        channel: discord.PartialMessageable,
    ) -> None:
        locked = error.code == _LOCKED
        if error.code == _ARCHIVED:
            thread = await self._client.fetch_channel(channel.id)
            if not isinstance(thread, discord.Thread) or not thread.archived:
                raise error
            locked = thread.locked
            if not locked:
                await thread.edit(archived=False)
                watch.due = True
                return
        if locked:
            problem = "This thread is locked. Unlock it, or use /initiative show in its channel."
            if watch.gm.report(problem) and display.stored.table_id != channel.id:
                parent = self._client.get_partial_messageable(display.stored.table_id)
                await parent.send(**message_of(tracker.locked(display.tracker, channel.id)))
        elif error.code == UNKNOWN_CHANNEL:
            await self.lose_thread(channel.id)
        elif isinstance(error, discord.Forbidden):
            watch.gm.report(
                "The bot can't post the tracker here. Please grant it View Channel, Send Messages, Send "
                "Messages in Threads and Embed Links. Until then, /initiative show gives the tracker."
            )
        else:
            raise error

    async def _strip(self, channel: discord.PartialMessageable, message_ids: Sequence[int]) -> None:
        for message_id in message_ids:
            try:
                await channel.get_partial_message(message_id).edit(view=None)
            except UNREACHABLE as error:
                # They stay, and a tap on them is refused as stale.
                log.debug("old controls not removed: %s", error)

    async def _put_away(self, watch: _Watch, stored: StoredFight, outdated: list[int]) -> None:
        channel = self._client.get_partial_messageable(stored.channel_id or 0)
        await self._strip(channel, [*outdated, *filter(None, [stored.controls_id])])
        message_id, watch.tracker_id = watch.tracker_id or stored.tracker_id, None
        if message_id:
            message, last_words = channel.get_partial_message(message_id), tracker.put_away(stored.state.name)
            for request in (message.unpin, partial(message.edit, **message_of(last_words, editing=True))):
                try:
                    await request()
                except UNREACHABLE as error:
                    log.info("old tracker of fight %d not put away: %s", stored.id, error)
