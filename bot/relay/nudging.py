"""Sending each fight's nudge when it is due."""

import asyncio
import logging
import time
from functools import partial

import discord

from bot.game import unattended
from bot.game.fights.nudges import due_at
from bot.relay.answering import message_of
from bot.relay.background import UNREACHABLE, Background
from bot.store.database import Database, Unsaved
from bot.store.fights import StoredFight
from bot.ui.fights.turn_words import reminder

log = logging.getLogger(__name__)


class Nudger:
    """Keeps a timer for each fight. They are worked out from the database, so a restart sets them again."""

    def __init__(self, client: discord.Client, db: Database, background: Background) -> None:
        self._client = client
        self._db = db
        self._background = background
        self._timers: dict[int, tuple[int, asyncio.TimerHandle]] = {}  # by fight, with the step it is for

    def follow(self, stored: StoredFight) -> None:
        """Set the fight's timer for its present step, unless it is set already."""
        if stored.id in self._timers:
            step, _ = self._timers[stored.id]
            if step >= stored.step:
                return
        self.forget(stored.id)
        due = due_at(stored)
        if due is not None and not self._background.is_stopped:
            loop = asyncio.get_running_loop()
            timer = loop.call_later(due - time.time(), self._ring, stored.id, stored.step)
            self._timers[stored.id] = (stored.step, timer)

    def forget(self, fight_id: int) -> None:
        if fight_id in self._timers:
            _, timer = self._timers.pop(fight_id)
            timer.cancel()

    def stop(self) -> None:
        for fight_id in list(self._timers):
            self.forget(fight_id)

    def _ring(self, fight_id: int, step: int) -> None:
        del self._timers[fight_id]
        self._background.start(self._nudge(fight_id, step))

    async def _nudge(self, fight_id: int, step: int) -> None:
        try:
            # Noted before it is sent: a crash in between loses a nudge, and never repeats one.
            if nudge := await self._db.write(partial(unattended.take_nudge, fight_id=fight_id, step=step)):
                channel = self._client.get_partial_messageable(nudge.channel_id)
                await channel.send(**message_of(reminder(nudge)))
        except (*UNREACHABLE, Unsaved) as error:
            log.warning("nudge in fight %d not sent: %s", fight_id, error)
