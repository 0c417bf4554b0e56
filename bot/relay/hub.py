"""What every interaction shares."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager, nullcontext, suppress
from random import Random
from weakref import WeakValueDictionary

import discord

from bot.play.action import Repeated
from bot.relay.background import Background
from bot.relay.call import Call
from bot.relay.links import Links
from bot.relay.throttle import Throttle
from bot.relay.trackers import Trackers
from bot.rules.cards import Card
from bot.store.database import Database
from bot.ui.taps import Tap

log = logging.getLogger(__name__)
_DRAIN_SECONDS = 3.0  # of the 5 s in which the bot promises to stop


class Relay:
    def __init__(
        self, client: discord.Client, db: Database, chance: Random, per_minute: int, pause: float
    ) -> None:
        """`pause` is the least time between two edits of a tracker, or two batches of links."""
        self.db, self.chance = db, chance
        self.emoji: dict[Card, str] = {}
        self.taps: dict[Tap, Callable[..., Awaitable[None]]] = {}
        self.throttle = Throttle(per_minute)
        self.background = Background()
        self.links = Links(db, self.background, pause)
        self.trackers = Trackers(client, db, self.emoji, pause)
        self.closing = False
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._in_flight = 0
        self._idle = asyncio.Event()

    def lock_for(self, key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    @asynccontextmanager
    async def call(self, interaction: discord.Interaction, *, private: bool = False) -> AsyncIterator[Call]:
        call, began, outcome = Call(self, interaction, private), time.perf_counter(), "ok"
        self._in_flight += 1
        # Taps on one message take turns, so that its last edit is its latest state.
        tapped = interaction.message
        try:
            async with self.lock_for(("message", tapped.id)) if tapped else nullcontext():
                yield call
        except Repeated:
            outcome = "repeated"
        except Exception as error:
            outcome = type(error).__name__.lower()
            await call.fail(error)
        finally:
            await call.answering.settle()
            self.trackers.follow(interaction, call.played, call.controls_shown)
            self._in_flight -= 1
            if not self._in_flight:
                self._idle.set()
            table = call.caller.table_id if call.caller else "-"
            log.info(
                "%s table=%s %s %.0fms",
                _name_of(interaction),
                table,
                outcome,
                1000 * (time.perf_counter() - began),
            )

    async def close(self) -> None:
        """Refuse anything new, and finish what is in flight."""
        self.closing = True
        if self._in_flight:
            self._idle.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), _DRAIN_SECONDS)
        await self.trackers.stop()
        await self.background.stop()
        await self.links.save()


def _name_of(interaction: discord.Interaction) -> str:
    if interaction.command:
        return f"/{interaction.command.qualified_name}"
    return str(dict(interaction.data or {}).get("custom_id", "unknown"))
