"""Taking each interaction in, and seeing it through."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from random import Random

import discord

from bot.game.action import Repeated
from bot.relay.answering import Lapsed
from bot.relay.call import Call
from bot.relay.clock import Clock
from bot.relay.file_transfers import FileTransfers
from bot.relay.services import Services
from bot.store.database import Database
from bot.ui.taps import TapName

log = logging.getLogger(__name__)
# Of the 5 s in which the bot promises to stop: to play what is queued, and then to refuse the rest.
_DRAIN_SECONDS, _REFUSE_SECONDS = 2.5, 1.0
_REMEMBERED = 2000


class Relay(Services):
    """Gives each interaction its `Call`, answers whatever that raises, and drains them all at a stop."""

    def __init__(
        self,
        client: discord.Client,
        db: Database,
        rng: Random,
        clock: Clock,
        *,
        per_minute: int,
        pause: float,
    ) -> None:
        super().__init__(client, db, rng, clock, per_minute=per_minute, pause=pause)
        self.taps: dict[TapName, Callable[..., Awaitable[None]]] = {}
        self.files = FileTransfers(self)
        self._seen: dict[int, None] = {}  # the oldest first
        self._in_flight = 0
        self._idle = asyncio.Event()

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Return False if this interaction was delivered before.

        The log stops a repeat from acting twice. This also stops one whose first delivery left no entry:
        it was refused, or is still waiting, and the two would race to answer.
        """
        if interaction.id in self._seen:
            log.info("interaction %d came again, and was ignored", interaction.id)
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return True

    @asynccontextmanager
    async def call(self, interaction: discord.Interaction, *, private: bool = False) -> AsyncIterator[Call]:
        """Handle one interaction. A refusal or an error in the block becomes a private reply."""
        call = Call(self, interaction, private=private)
        began = time.perf_counter()
        outcome = "ok"
        self._in_flight += 1
        # Taps on one message take turns, so that its last edit is its latest state.
        tapped = interaction.message
        try:
            async with self.lock_for(("message", tapped.id)) if tapped else nullcontext():
                yield call
        except Repeated:
            outcome = "repeated"
        except Lapsed:
            outcome = "lapsed"
        except Exception as error:
            if interaction.client.is_closed():
                outcome = "abandoned"  # it outlasted the stop, and there is no one left to tell
            else:
                outcome = type(error).__name__.lower()
                await call.fail(error)
        finally:
            await call.answering.settle()
            self.trackers.follow(
                interaction,
                call.played,
                controls_shown=call.controls_shown,
                can_follow_up=call.answering.can_follow_up,
            )
            self._in_flight -= 1
            if not self._in_flight:
                self._idle.set()
            table = call.caller.table_id if call.caller else "-"
            milliseconds = 1000 * (time.perf_counter() - began)
            log.info("%s table=%s %s %.0fms", _name_of(interaction), table, outcome, milliseconds)

    async def close(self) -> None:
        """Refuse anything new, and finish what is in flight."""
        self.closing = True
        await self._drain(_DRAIN_SECONDS)
        if self._in_flight:
            self.out_of_time = True
            log.warning("%d interactions unfinished; refusing any not yet played", self._in_flight)
            await self._drain(_REFUSE_SECONDS)
        await self.trackers.stop()
        await self.background.stop()
        await self.links.save()

    async def _drain(self, seconds: float) -> None:
        if self._in_flight:
            self._idle.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), seconds)


def _name_of(interaction: discord.Interaction) -> str:
    if interaction.command:
        return f"/{interaction.command.qualified_name}"
    return str(dict(interaction.data or {}).get("custom_id", "unknown"))
