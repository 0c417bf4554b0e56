"""Keeping each fight's messages true, in the background."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import discord

from bot.game import unattended
from bot.game.action import Done
from bot.game.core.caller import Caller
from bot.game.fights.turn_view import TurnView
from bot.relay.background import Background
from bot.relay.channel_access import ChannelAccess
from bot.relay.clock import Clock
from bot.relay.fight_messages import UNKNOWN_CHANNEL, FightMessages
from bot.relay.nudging import Nudger
from bot.rules.cards import Card
from bot.store import fights
from bot.store.database import Database, Unsaved

__all__ = ["UNKNOWN_CHANNEL", "Trackers"]
_FORGET_AFTER = 60 * 60


class Trackers:
    """Holds a `FightMessages` for each fight that was played lately."""

    def __init__(
        self, client: discord.Client, db: Database, emoji: Mapping[Card, str], pause: float, clock: Clock
    ) -> None:
        self._db = db
        self._background = Background()
        self._nudger = Nudger(client, db, self._background)
        self._fights: dict[int, FightMessages] = {}
        self._new_messages = partial(
            FightMessages,
            client=client,
            db=db,
            emoji=emoji,
            background=self._background,
            pause=pause,
            clock=clock,
            nudger=self._nudger,
        )

    def _messages_of(self, fight_id: int) -> FightMessages:
        if fight_id not in self._fights:
            self._forget_idle()
            self._fights[fight_id] = self._new_messages(fight_id)
        return self._fights[fight_id]

    def _forget_idle(self) -> None:
        long_ago = time.monotonic() - _FORGET_AFTER
        self._fights = {
            fight_id: messages
            for fight_id, messages in self._fights.items()
            if messages.is_busy or messages.asked_at > long_ago
        }

    def follow(
        self,
        interaction: discord.Interaction,
        played: Sequence[Done[Any]],
        *,
        controls_shown: bool,
        can_follow_up: bool,
    ) -> None:
        """Catch up with whatever an interaction did."""
        for done in played:
            if done.fight_id:
                self.note_visit(done.fight_id, interaction, gm=done.gm if can_follow_up else None)
                self.refresh(done.fight_id, controls=bool(done.turn) and not controls_shown)
            for stored in done.retired:
                self._messages_of(stored.id).retire(stored)
            for fight_id, befell in done.befell_elsewhere.items():
                self._messages_of(fight_id).befell = befell
            for fight_id in done.changed_fights:
                self.refresh(fight_id, controls=fight_id != done.fight_id)

    def note_visit(self, fight_id: int, interaction: discord.Interaction, *, gm: Caller | None) -> None:
        """Learn the bot's permissions from an interaction. If it is a `gm`'s, private notes may follow it."""
        messages = self._messages_of(fight_id)
        messages.access = ChannelAccess.of(interaction)
        if gm:
            messages.gm_line.open(interaction, gm)

    def note_controls(self, shown: TurnView, message_id: int) -> None:
        self._messages_of(shown.fight_id).note_controls(shown, message_id)

    def tell_gm(self, fight_id: int, problem: str) -> None:
        self._messages_of(fight_id).gm_line.report(problem)

    def check(self, fight_id: int) -> None:
        """Edit the tracker even if nothing changed. Only a failed edit shows that it was deleted."""
        self._messages_of(fight_id).tracker_hash = None
        self.refresh(fight_id)

    def refresh(self, fight_id: int, *, controls: bool = False) -> None:
        """Bring the tracker up to date. With `controls`, also post the turn's message if it has none."""
        self._messages_of(fight_id).refresh(repost=controls)

    async def catch_up(self) -> None:
        """Refresh every fight whose messages are behind the database, and set the nudges' timers."""
        for fight_id in await self._db.read(fights.behind):
            self.refresh(fight_id, controls=True)
        for stored in await self._db.read(fights.owed_a_nudge):
            self._nudger.follow(stored)

    async def lose_thread(self, channel_id: int) -> None:
        if fight_id := await self._db.write(partial(unattended.lose_thread, channel_id=channel_id)):
            self.refresh(fight_id, controls=True)

    async def stop(self) -> None:
        self._nudger.stop()
        await self._background.stop(grace=0.5)
        # Unrecorded controls would be posted a second time at the next start.
        for messages in self._fights.values():
            try:
                await messages.record_controls()
            except Unsaved:
                return
