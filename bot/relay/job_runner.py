"""Running long work in slices, with every other table's commands in between."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

import discord

from bot.game import action, redrawing
from bot.game.action import Done, Play
from bot.game.campaign import tasks
from bot.game.campaign.tasks import Job, Task
from bot.game.core.caller import Caller
from bot.game.core.scene import Scene
from bot.relay.background import UNREACHABLE
from bot.relay.call import Call
from bot.relay.services import Services
from bot.relay.stale_messages import redraw
from bot.rules.errors import Illegal, Refusal
from bot.store import job_rows, journal, uploads
from bot.store.database import Tx, Unsaved
from bot.store.slices import Slices, Work
from bot.store.tables import Table
from bot.ui.results import sentence_of

T = TypeVar("T")
log = logging.getLogger(__name__)

# A thread that computes holds up every other each time they need Python's lock, so slices leave gaps.
_GAP_SECONDS = 0.003
_PROGRESS_SECONDS = 3.0
_RETRY_SECONDS = (10, 30, 120, 600)


class _Stopping(Refusal):
    pass


class Progress:
    """Shows how far a job has got, on the deferred reply or the tapped question. Both are private."""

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


def turn_of(relay: Services, caller: Caller) -> asyncio.Lock:
    """Return the lock that gives a server one long job at a time, so no export meets half an import."""
    return relay.lock_for(("jobs", caller.guild_id or caller.table_id))


async def in_slices(
    relay: Services,
    start: Callable[[Tx], Work[T]],
    progress: Progress | None = None,
    *,
    changes: list[Done[Any]] | None = None,
) -> T:
    """Run some work to its end, one transaction a slice, and return its result.

    Without `changes` it can only read. With that list it may write, and each slice adds what it left
    out of date.
    """
    slices = Slices(start)

    def write(db: Tx) -> Done[None] | None:
        with journal.recording(db) as noted:
            slices.run_next(db)
        if not (touched := noted.touched()):
            return None
        scene = _scene_of_no_table(relay, db)
        shown = redrawing.fights_after(scene, touched)
        return Done(
            None,
            scene.house,
            is_gm=False,
            retired=shown.retired,
            changed_fights=shown.changed,
            stale_messages=redrawing.messages_after(None, touched),
        )

    while True:
        # One slice at a time among all jobs, so a command waits for one at most.
        async with relay.lock_for("slice"):
            if relay.closing:
                raise _Stopping("The bot is restarting, so that was not done. Try again in a moment.")
            if changes is None:
                await relay.db.read_long(slices.run_next)
            elif done := await relay.db.write(write):
                changes.append(done)
            slices.note_saved()
            if slices.results:
                break
            # On a thread, as the simulator's clock stands still while anything waits for a lock.
            await asyncio.to_thread(time.sleep, _GAP_SECONDS)
        if progress:
            await progress.note(slices.share)
    return slices.results[0]


def _scene_of_no_table(relay: Services, db: Tx) -> Scene:
    nobody = Caller(user_id=0, name="", table_id=0, channel_id=0, guild_id=None)
    return Scene(db, nobody, relay.rng, Table(id=0, guild_id=None, parent_id=None))


async def finish(
    relay: Services, job_id: int, changes: list[Done[Any]], progress: Progress | None = None
) -> Done[object] | None:
    """Run a stored job to its end. Return None if it had been finished already."""
    async with relay.lock_for(("job", job_id)):
        if (job := await relay.db.read(partial(tasks.load, job_id=job_id))) is None:
            return None
        caller, task = job.caller, job.task
        for earlier in task.waits_for:
            await finish(relay, earlier, changes)

        def end(db: Tx) -> Done[object]:
            job_rows.drop(db, job_id)
            if task.at_a_table:
                return action.act(db, caller, relay.rng, task.end, sentence_of)
            scene = _scene_of_no_table(relay, db)
            return Done(task.end(scene), scene.house, is_gm=False)

        async with turn_of(relay, caller) if task.at_a_table else nullcontext():
            await in_slices(relay, task.work, progress, changes=changes)
            if task.erases:
                await relay.db.scrub()  # while the job's row would still bring this back after a crash
            done = await relay.db.write(end)
        if task.erases:
            with suppress(Refusal):  # the disk, or a restart; the daily sweep tries again
                await in_slices(relay, uploads.drop_abandoned, changes=[])
            await relay.db.scrub()
        return done


async def act(call: Call, play: Play[object]) -> Done[object]:
    """Play an action, and see through any job that it begins."""
    relay = call.relay
    turn = turn_of(relay, await call.admit())

    def play_and_begin(scene: Scene) -> object:
        result = play(scene)
        if not isinstance(result, Task):
            return result
        # Its tables would be closed for as long as it waited.
        if result.closes and turn.locked():
            raise Illegal("This server has an export, import or deletion under way. Tap again in a moment.")
        return tasks.begin(scene.db, scene.caller, result)

    begun = await call.act(play_and_begin)
    if not isinstance(job := begun.result, Job):
        return begun
    changes: list[Done[Any]] = []
    try:
        async with Progress(call, job.task.doing) as progress:
            done = await finish(relay, job.id, changes, progress)
    except _Stopping:
        raise Refusal("The bot is restarting. It will finish that by itself as soon as it is back.") from None
    except Exception as error:
        relay.background.start(keep_trying(relay, call.interaction.client, job.id, failures=1))
        if isinstance(error, Unsaved):
            raise Unsaved(
                "The bot's database failed part-way through that. The bot will finish it by itself once "
                "that is mended; tell whoever hosts it."
            ) from None
        raise
    finally:
        call.played += changes
    # A later job that had to wait for this one may have finished it.
    done = done or replace(begun, result=tasks.FINISHED)
    call.played.append(done)
    stale = (message for outcome in (begun, *changes, done) for message in outcome.stale_messages)
    return replace(done, stale_messages=tuple(dict.fromkeys(stale)))


async def _wait_to_retry(relay: Services, failures: int) -> None:
    """Wait longer after each failure, but only until someone wants a table that a job has closed."""
    seconds = _RETRY_SECONDS[min(failures, len(_RETRY_SECONDS)) - 1]
    pause = asyncio.create_task(asyncio.sleep(seconds))
    relay.job_pauses.add(pause)
    pause.add_done_callback(relay.job_pauses.discard)
    await asyncio.gather(pause, return_exceptions=True)  # which also returns if the pause is cancelled


async def keep_trying(relay: Services, client: discord.Client, job_id: int, failures: int = 0) -> None:
    """Finish a job that no one is waiting for."""
    changes: list[Done[Any]] = []
    while True:
        if failures:
            await _wait_to_retry(relay, failures)
        try:
            await finish(relay, job_id, changes)
            break
        except _Stopping:
            return
        except Unsaved as error:
            log.warning("job %d put off: %s", job_id, error)
        except Exception:
            log.exception("job %d failed, and will be tried again", job_id)
        failures += 1
    log.info("finished job %d", job_id)
    for stale in dict.fromkeys(message for outcome in changes for message in outcome.stale_messages):
        relay.background.start(redraw(relay, client, stale))
    await relay.trackers.catch_up()


async def resume(relay: Services, client: discord.Client) -> None:
    """Take up what the last run left unfinished."""
    for job_id in await relay.db.read(job_rows.unfinished):
        relay.background.start(keep_trying(relay, client, job_id))
