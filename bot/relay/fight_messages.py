"""Keeping one fight's messages true, whatever Discord does to them."""

import logging
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

import discord

from bot.game import unattended
from bot.game.core.events import Event
from bot.game.fights.turn_view import TurnView
from bot.game.unattended import FightDisplay
from bot.relay.answering import message_of
from bot.relay.background import UNREACHABLE, Background, Chore
from bot.relay.channel_access import ChannelAccess, ChannelKind
from bot.relay.clock import Clock, made_at
from bot.relay.gm_line import GmLine
from bot.relay.nudging import Nudger
from bot.rules.cards import Card
from bot.store import fights
from bot.store.database import Database
from bot.store.fights import StoredFight
from bot.ui import troubles
from bot.ui.card_style import CardStyle
from bot.ui.fights import tracker_message, turn_controls
from bot.ui.reply import Reply, without_embeds
from bot.ui.text import ROOM

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
_UNKNOWN_MESSAGE = 10008
TOO_MANY_PINS = 30003
_ARCHIVED = 50083
_LOCKED = 160005
_TEXT_ROOM = 1700  # of a plain message's 2,000
# Discord allows a channel about three edits in six seconds of messages that are over an hour old.
_OLD_SECONDS, _OLD_PAUSES = 59 * 60, 2


def _drawn(turn: TurnView) -> list[object]:
    """Return all of a turn's message that follows the fight's state, to compare with another's."""
    embeds = turn_controls.turn_embeds(turn, introduce=True)
    rows = turn_controls.controls(turn)
    items = [item.to_component_dict() for row in rows for item in row]
    # The message may be showing a later page of targets, a power's targets, or the weapons.
    return [[embed.to_dict() for embed in embeds], items, turn.targets, turn.powers, turn.weapons]


class FightMessages:
    """Keeps one fight's tracker and turn controls up to date. A restart forgets this, and loses nothing.

    The tracker is a chore of its own, so that nothing else waits when Discord holds up its edits.
    """

    def __init__(
        self,
        fight_id: int,
        *,
        client: discord.Client,
        db: Database,
        emoji: Mapping[Card, str],
        background: Background,
        pause: float,
        clock: Clock,
        nudger: Nudger,
    ) -> None:
        self._id = fight_id
        self._client = client
        self._db = db
        self._emoji = emoji
        self._background = background
        self._pause = pause
        self._clock = clock
        self._nudger = nudger
        self._tracker = Chore(f"tracker of fight {fight_id}", self._keep_tracker, background, pause)
        self._turn = Chore(f"turn of fight {fight_id}", self._keep_turn, background, pause)
        self.gm_line = GmLine(client, db)
        self.access: ChannelAccess | None = None
        self.asked_at = time.monotonic()
        self.tracker_hash: int | None = None  # of what the tracker says now
        self.befell: tuple[Event, ...] = ()  # as something done elsewhere passed the turn, and not yet told
        self._new_controls: list[tuple[int, int | None]] = []  # step, message id
        self._tracker_id: int | None = None
        self._controls_show: TurnView | None = None
        self._is_pinned = True
        self._pin_tried: tuple[int, ChannelAccess | None] | None = None
        self._repost_controls = False
        self._old_trackers: list[StoredFight] = []
        self._old_controls: list[StoredFight] = []
        self._brought_in: set[tuple[int, int]] = set()  # thread, user

    @property
    def is_busy(self) -> bool:
        return self._tracker.is_busy or self._turn.is_busy

    def refresh(self, *, repost: bool = False) -> None:
        self.asked_at = time.monotonic()
        self._repost_controls |= repost
        self._tracker.ask()
        self._turn.ask()

    def retire(self, stored: StoredFight) -> None:
        """Put away the messages that the fight had before it ended or moved."""
        self._old_trackers.append(stored)
        self._old_controls.append(stored)
        self.refresh()

    def note_controls(self, shown: TurnView, message_id: int) -> None:
        self._new_controls.append((shown.step, message_id))
        self._controls_show = shown

    async def record_controls(self) -> list[int]:
        """Store where new controls were shown, and return the messages whose controls they replace."""
        batch, self._new_controls = self._new_controls, []
        if not batch:
            return []
        old = await self._db.write(
            lambda db: [fights.note_controls(db, self._id, step, shown_id) for step, shown_id in batch]
        )
        return [message_id for message_id in old if message_id]

    @property
    def _can_embed(self) -> bool:
        return self.access is None or self.access.can_embed

    def _postable(self, reply: Reply) -> Reply:
        return reply if self._can_embed else without_embeds(reply)

    def _channel_of(self, stored: StoredFight) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(stored.channel_id or 0)

    def _report(self, problem: str) -> bool:
        if is_new := self.gm_line.report(problem):
            self._turn.ask()
        return is_new

    async def _display(self) -> FightDisplay | None:
        return await self._db.read(partial(unattended.display, fight_id=self._id))

    async def _keep_tracker(self) -> None:
        while self._old_trackers:
            await self._put_away(self._old_trackers.pop())
        if display := await self._display():
            try:
                await self._show(display)
            except discord.HTTPException as error:
                await self._recover(error, display)

    async def _show(self, display: FightDisplay) -> None:
        """Edit the tracker if it has changed, or post it if it is missing."""
        stored = display.stored
        channel = self._channel_of(stored)
        room = ROOM if self._can_embed else _TEXT_ROOM
        reply = self._postable(
            tracker_message.pinned(display.tracker, CardStyle(display.house, self._emoji), room)
        )
        new_hash = hash(repr((reply.content, [embed.to_dict() for embed in reply.embeds])))
        message_id = stored.tracker_id
        if message_id and new_hash != self.tracker_hash:
            try:
                edited = await channel.get_partial_message(message_id).edit(**message_of(reply, editing=True))
                self._is_pinned = edited.pinned
            except discord.NotFound as error:
                if error.code != _UNKNOWN_MESSAGE:
                    raise
                message_id = None
        if message_id is None:
            message_id = (await channel.send(**message_of(reply))).id
            self._is_pinned = False
        self.tracker_hash = new_hash
        self._tracker_id = message_id
        is_old = self._clock.now() - made_at(message_id) > _OLD_SECONDS
        self._tracker.pause = self._pause * (_OLD_PAUSES if is_old else 1)
        if message_id != stored.tracker_id or stored.tracker_revision < stored.revision:
            await self._db.write(partial(fights.note_tracker, fight=stored, message_id=message_id))
        if not self._can_embed:
            self._report(troubles.PLAIN_TRACKER)
        await self._pin(channel.get_partial_message(message_id))

    async def _pin(self, message: discord.PartialMessage) -> None:
        """Pin the tracker, once for each change of permissions, so as not to undo an unpinning by hand."""
        access = self.access
        was_tried = self._pin_tried == (message.id, access)
        self._pin_tried = (message.id, access)
        if self._is_pinned or was_tried or (access and access.kind is ChannelKind.VOICE):
            return
        try:
            await message.pin()
        except discord.HTTPException as error:
            if access is None:
                return  # there may be no pins in this kind of channel; the next action will tell
            if isinstance(error, discord.Forbidden):
                self._report(troubles.PIN_FORBIDDEN)
            elif error.code == TOO_MANY_PINS:
                self._report(troubles.TOO_MANY_PINS)
                self._pin_tried = None
            else:
                self._report(troubles.not_pinned(error.code))
        else:
            self._is_pinned = True
            self.gm_line.withdraw(troubles.PIN_FORBIDDEN)

    async def _put_away(self, stored: StoredFight) -> None:
        message_id = self._tracker_id or stored.tracker_id
        self._tracker_id = None
        if message_id:
            message = self._channel_of(stored).get_partial_message(message_id)
            last_words = message_of(tracker_message.put_away(stored.state.name), editing=True)
            for request in (message.unpin, partial(message.edit, **last_words)):
                try:
                    await request()
                except UNREACHABLE as error:
                    log.info("old tracker of fight %d not put away: %s", stored.id, error)

    async def _keep_turn(self) -> None:
        outdated = await self.record_controls()
        while self._old_controls:
            stored = self._old_controls.pop()
            self._strip(stored, [*outdated, stored.controls_id])
        # Taken before the read, so that a request made during this pass is kept for the next.
        repost, self._repost_controls = self._repost_controls, False
        display = await self._display()
        if display is None:
            self._nudger.forget(self._id)
            return
        stored = display.stored
        self._nudger.follow(stored)
        if stored.controls_step < stored.step and display.unshown_turn is None:
            # No one is up, so no new message will take the old controls' place.
            self._new_controls.append((stored.step, None))
            outdated += await self.record_controls()
        self._strip(stored, outdated)
        self._bring_in(stored)
        await self.gm_line.deliver(display.gm_view)
        if display.turn and not (display.unshown_turn or self._new_controls):
            await self._redraw_turn(display.turn, stored)
        if repost and display.unshown_turn:
            try:
                await self._repost(display.unshown_turn, stored)
            except UNREACHABLE as error:
                self._repost_controls = True
                if not isinstance(error, discord.HTTPException):
                    raise
                await self._recover(error, display)

    async def _redraw_turn(self, turn: TurnView, stored: StoredFight) -> None:
        """Edit the turn's message, if something done elsewhere has changed what it should say or offer."""
        if not stored.controls_id or (self._controls_show and _drawn(self._controls_show) == _drawn(turn)):
            return
        try:
            # Only the message knows how its attack has been set up, and what else it says.
            message = await self._channel_of(stored).fetch_message(stored.controls_id)
            if self._new_controls:
                return  # a tap has redrawn it meanwhile, and has asked for another pass
            plan, page = turn_controls.set_up_in(message)
            reply = turn_controls.brought_up_to_date(message, turn, plan, page)
            await message.edit(**message_of(reply, editing=True))
        except UNREACHABLE as error:
            log.info("turn of fight %d not redrawn: %s", stored.id, error)
        else:
            self._controls_show = turn

    async def _repost(self, unshown: TurnView, stored: StoredFight) -> None:
        reply = Reply()
        befell, self.befell = self.befell, ()
        turn_controls.add_to(reply, replace(unshown, befell=befell))
        sent = await self._channel_of(stored).send(**message_of(self._postable(reply)))
        self.note_controls(unshown, sent.id)
        self._turn.ask()

    def _strip(self, stored: StoredFight, message_ids: Iterable[int | None]) -> None:
        """Take the controls off these messages."""

        async def strip(message_id: int) -> None:
            try:
                await self._channel_of(stored).get_partial_message(message_id).edit(view=None)
            except UNREACHABLE as error:
                # They stay, and a tap on them is refused as stale.
                log.debug("old controls not removed: %s", error)

        for message_id in filter(None, message_ids):
            self._background.start(strip(message_id))

    def _bring_in(self, stored: StoredFight) -> None:
        """Add the GM and the players to the fight's thread, which is listed only for its members."""
        thread_id = stored.channel_id
        if not thread_id or thread_id == stored.table_id:
            return
        user_ids: list[int | None] = [stored.gm_id]
        for combatant in stored.state.combatants:
            user_ids += [combatant.user_id, combatant.player_user_id]
        for user_id in user_ids:
            if user_id and (thread_id, user_id) not in self._brought_in:
                self._brought_in.add((thread_id, user_id))
                self._background.start(self._add_to_thread(thread_id, user_id))

    async def _add_to_thread(self, thread_id: int, user_id: int) -> None:
        try:
            thread = self._client.get_channel(thread_id) or await self._client.fetch_channel(thread_id)
            if isinstance(thread, discord.Thread):
                await thread.add_user(discord.Object(user_id))
        except UNREACHABLE as error:
            log.info("a player was not added to thread %d: %s", thread_id, error)

    async def _recover(self, error: discord.HTTPException, display: FightDisplay) -> None:
        """Mend what made Discord refuse a post, or tell the GM how to. Raise an error of any other kind."""
        channel_id = display.stored.channel_id or 0
        table_id = display.stored.table_id
        locked = error.code == _LOCKED
        if error.code == _ARCHIVED:
            thread = await self._client.fetch_channel(channel_id)
            if not isinstance(thread, discord.Thread) or not thread.archived:
                raise error
            locked = thread.locked
            if not locked:
                await thread.edit(archived=False)
                self.refresh()
                return
        if locked:
            if self._report(troubles.LOCKED) and table_id != channel_id:
                parent = self._client.get_partial_messageable(table_id)
                await parent.send(**message_of(tracker_message.locked(display.tracker, channel_id)))
        elif error.code == UNKNOWN_CHANNEL:
            if await self._db.write(partial(unattended.lose_thread, channel_id=channel_id)):
                self.refresh(repost=True)
        elif not isinstance(error, discord.Forbidden):
            raise error
        elif self.access:  # without it the cause is a guess, and the next action will bring one
            advice = self.access.advice_on_posting(error)
            self._report(f"{troubles.NO_TRACKER} {advice} {troubles.MEANWHILE}")
