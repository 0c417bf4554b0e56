"""Running long work in slices, with every other table's commands in between.

Imports, exports, deletions, odds and forecasts all take their turns here.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Self, TypeVar

from bot.game import redrawing
from bot.game.action import Done
from bot.game.core.caller import Caller
from bot.game.core.scene import Scene
from bot.relay.background import UNREACHABLE
from bot.relay.call import Call
from bot.relay.services import Services
from bot.rules.errors import Refusal
from bot.store import journal
from bot.store.database import Database, Tx
from bot.store.slices import Slices, Work
from bot.store.tables import Table

T = TypeVar("T")

_GAP_SECONDS = 0.002
_MOST_GAPS = 6  # in a row, so that long work still advances in a busy bot
_PROGRESS_SECONDS = 3.0


class Stopping(Refusal):
    """The bot is stopping, so no further slice is run."""


class Progress:
    """Shows how far long work has got, on the deferred reply or the tapped question.

    Both are private, and the outcome then replaces them.
    """

    def __init__(self, call: Call, doing: str) -> None:
        self._call = call
        self._doing = doing
        self._share = 0.0
        self._due_at = time.perf_counter() + _PROGRESS_SECONDS
        self._was_shown = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        # A tap's refusal is a message of its own, and would leave the last figure standing.
        if isinstance(error, Exception) and self._was_shown and self._call.interaction.message:
            await self._show(f"{self._doing} has stopped.")

    async def note(self, share: float) -> None:
        self._share = min(max(self._share, share), 0.99)
        if time.perf_counter() >= self._due_at:
            self._call.answering.defer()
            await self._call.answering.settle()
            await self._show(f"{self._doing}… {self._share:.0%}")
            self._due_at = time.perf_counter() + _PROGRESS_SECONDS
            self._was_shown = True

    async def _show(self, text: str) -> None:
        with suppress(*UNREACHABLE):
            await self._call.interaction.edit_original_response(content=text)


async def read_in_slices(
    relay: Services, start: Callable[[Tx], Work[T]], progress: Progress | None = None
) -> T:
    """Run work that changes nothing in the database, and return its result."""
    slices = Slices(start)
    return await _take_turns(relay, slices, lambda: relay.db.read_long(slices.run_next), progress)


async def write_in_slices(
    relay: Services,
    start: Callable[[Tx], Work[T]],
    progress: Progress | None = None,
    changes: list[Done[Any]] | None = None,
) -> T:
    """Run work with a commit after each slice, and return its result.

    `changes` is given the fights and messages that each slice left out of date, even if a later one fails.
    """
    slices = Slices(start)

    def write(db: Tx) -> Done[None] | None:
        with journal.recording(db) as noted:
            slices.run_next(db)
        touched = noted.touched()
        if not touched:
            return None
        scene = scene_at_no_table(relay, db)
        fights = redrawing.fights_after(scene, touched)
        return Done(
            result=None,
            house=scene.house,
            is_gm=False,
            retired=fights.retired,
            changed_fights=fights.changed,
            stale_messages=redrawing.messages_after(None, touched),
        )

    async def run_slice() -> None:
        done = await relay.db.write(write)
        if done and changes is not None:
            changes.append(done)

    return await _take_turns(relay, slices, run_slice, progress)


def scene_at_no_table(relay: Services, db: Tx) -> Scene:
    nobody = Caller(user_id=0, name="", table_id=0, channel_id=0, guild_id=None)
    return Scene(db, nobody, relay.rng, Table(0, None, None))


async def _take_turns(
    relay: Services, slices: Slices[T], run_slice: Callable[[], Awaitable[None]], progress: Progress | None
) -> T:
    while True:
        # One slice at a time in the whole bot, so a command waits for one at most.
        async with relay.lock_for("slice"):
            if relay.closing:
                raise Stopping("The bot is restarting, so that was not done. Try again in a moment.")
            await run_slice()
            slices.note_saved()
            if slices.is_done:
                return slices.result
            await _give_way(relay.db)
        if progress:
            await progress.note(slices.share)


async def _give_way(db: Database) -> None:
    """Wait until the commands that came during a slice have been played and answered.

    While a slice computes, every other thread waits up to 5 ms each time that it needs Python's lock,
    and one command needs it dozens of times. So they must not overlap.
    """
    await _gap()  # in which the event loop takes the commands in
    for _ in range(_MOST_GAPS - 1):
        if not db.quick_transactions:
            return
        await _gap()


async def _gap() -> None:
    # On a thread, as the simulator's clock stands still while anything waits for a lock.
    await asyncio.to_thread(time.sleep, _GAP_SECONDS)
