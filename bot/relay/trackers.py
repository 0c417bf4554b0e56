"""Keeping each fight's messages true, in the background."""

import time
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import discord

from bot.game import upkeep
from bot.game.action import Done
from bot.game.core.caller import Caller
from bot.game.fights.controls import Turn
from bot.relay.background import Background
from bot.relay.channel_access import ChannelAccess
from bot.relay.clock import Clock
from bot.relay.fight_messages import UNKNOWN_CHANNEL, FightMessages
from bot.relay.nudging import Nudger
from bot.relay.rate_limits import forget_idle
from bot.rules.cards import Card
from bot.store import fights
from bot.store.database import Database, Unsaved

__all__ = ["UNKNOWN_CHANNEL", "Trackers"]
_FORGET_AFTER = 60 * 60


class Trackers:
    def __init__(
        self,
        client: discord.Client,
        db: Database,
        emoji: Mapping[Card, str],
        pause: float,
        clock: Clock | None = None,
    ) -> None:
        self._client, self._db, self._emoji, self._pause = client, db, emoji, pause
        self._clock = clock or Clock()
        self._watches: dict[int, FightMessages] = {}
        self._background = Background()
        self._nudger = Nudger(client, db, self._background)

    def _watch(self, fight_id: int) -> FightMessages:
        if fight_id not in self._watches:
            forget_idle(self._client.http)
            long_ago = time.monotonic() - _FORGET_AFTER
            self._watches = {
                key: watch
                for key, watch in self._watches.items()
                if watch.is_busy or watch.asked_at > long_ago
            }
            self._watches[fight_id] = FightMessages(
                fight_id,
                self._client,
                self._db,
                self._emoji,
                self._background,
                self._pause,
                self._clock,
                self._nudger,
            )
        return self._watches[fight_id]

    def follow(
        self,
        interaction: discord.Interaction,
        played: Sequence[Done[Any]],
        controls_shown: bool,
        can_follow_up: bool = True,
    ) -> None:
        """Catch up with whatever an interaction did."""
        for done in played:
            if done.fight_id:
                self.note_visit(done.fight_id, interaction, done.is_gm and can_follow_up, done.gm)
                self.refresh(done.fight_id, controls=bool(done.turn) and not controls_shown)
            for stored in done.retired:
                self._watch(stored.id).retire(stored)
            for fight_id in done.changed_fights:
                self.refresh(fight_id, controls=fight_id != done.fight_id)

    def note_visit(
        self, fight_id: int, interaction: discord.Interaction, is_gm: bool, caller: Caller | None = None
    ) -> None:
        """With `is_gm`, private notes may follow this interaction."""
        watch = self._watch(fight_id)
        watch.place = ChannelAccess.of(interaction)
        if is_gm:
            watch.gm.open(interaction, caller)

    def note_controls(self, shown: Turn, message_id: int) -> None:
        self._watch(shown.fight_id).note_controls(shown, message_id)

    def tell_gm(self, fight_id: int, problem: str) -> None:
        self._watch(fight_id).gm.report(problem)

    def check(self, fight_id: int) -> None:
        """Edit the tracker even if nothing changed. Only a failed edit shows that it was deleted."""
        self._watch(fight_id).shown = None
        self.refresh(fight_id)

    def refresh(self, fight_id: int, *, controls: bool = False) -> None:
        """With `controls`, also post the turn's message if none was delivered."""
        self._watch(fight_id).refresh(repost=controls)

    async def catch_up(self) -> None:
        for fight_id in await self._db.read(fights.behind):
            self.refresh(fight_id, controls=True)
        for stored in await self._db.read(fights.owed_a_nudge):
            self._nudger.follow(stored)

    async def lose_thread(self, channel_id: int) -> None:
        if fight_id := await self._db.write(partial(upkeep.lose_thread, channel_id=channel_id)):
            self.refresh(fight_id, controls=True)

    async def stop(self) -> None:
        self._nudger.stop()
        await self._background.stop(grace=0.5)
        # Unrecorded controls would be posted a second time at the next start.
        for watch in self._watches.values():
            try:
                await watch.record_controls()
            except Unsaved:
                return
