"""Seeing stored jobs through: imports, links and deletions, which a restart or a retry finishes."""

import asyncio
import logging
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.game import action
from bot.game.action import Done, Play
from bot.game.campaign import tasks
from bot.game.campaign.tasks import Job, Task
from bot.game.core.caller import Caller
from bot.game.core.scene import Scene
from bot.game.redrawing import StaleMessage
from bot.relay.call import Call
from bot.relay.scheduler import Progress, Stopping, scene_at_no_table, write_in_slices
from bot.relay.services import Services
from bot.relay.stale_messages import redraw
from bot.rules.errors import Illegal, Refusal
from bot.store import job_rows, uploads
from bot.store.database import Tx, Unsaved
from bot.ui.results import sentence_of

log = logging.getLogger(__name__)

_RETRY_SECONDS = (10, 30, 120, 600)


def turn_of(relay: Services, caller: Caller) -> asyncio.Lock:
    """Return the lock that gives a server one long job at a time, so no export meets half an import."""
    return relay.lock_for(("jobs", caller.guild_id or caller.table_id))


async def finish(
    relay: Services, job_id: int, changes: list[Done[Any]], progress: Progress | None = None
) -> Done[object] | None:
    """Run a stored job to its end, and return its outcome, or None if it had been finished already."""
    async with relay.lock_for(("job", job_id)):
        if (job := await relay.db.read(partial(tasks.load, job_id=job_id))) is None:
            return None
        caller = job.caller
        task = job.task
        for earlier in task.waits_for:
            await finish(relay, earlier, changes)

        def end(db: Tx) -> Done[object]:
            job_rows.drop(db, job_id)
            if task.at_a_table:
                return action.act(db, caller, relay.rng, task.end, sentence_of)
            scene = scene_at_no_table(relay, db)
            return Done(task.end(scene), scene.house, is_gm=False)

        async with turn_of(relay, caller) if task.at_a_table else nullcontext():
            await write_in_slices(relay, task.work, progress, changes)
            if task.erases:
                await relay.db.scrub()  # while the job's row would still bring this back after a crash
            done = await relay.db.write(end)
        if task.erases:
            with suppress(Refusal):  # the disk, or a restart; the daily sweep tries again
                await write_in_slices(relay, uploads.drop_abandoned)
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
    except Stopping:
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
    return replace(done, stale_messages=_stale_messages([begun, *changes, done]))


def _stale_messages(steps: list[Done[Any]]) -> tuple[StaleMessage, ...]:
    """Return each message that any of these left out of date, once."""
    return tuple(dict.fromkeys(message for step in steps for message in step.stale_messages))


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
        except Stopping:
            return
        except Unsaved as error:
            log.warning("job %d put off: %s", job_id, error)
        except Exception:
            log.exception("job %d failed, and will be tried again", job_id)
        failures += 1
    log.info("finished job %d", job_id)
    for stale in _stale_messages(changes):
        relay.background.start(redraw(relay, client, stale))
    await relay.trackers.catch_up()


async def resume(relay: Services, client: discord.Client) -> None:
    """Take up what the last run left unfinished."""
    for job_id in await relay.db.read(job_rows.unfinished):
        relay.background.start(keep_trying(relay, client, job_id))
