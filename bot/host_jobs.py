"""Deletions that the host asks for: `highcard forget` and `highcard drop-unserved`.

Each is stored as a job. A running bot finds it and works through it between commands. If the bot is
stopped, the command does the work itself.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

import discord

from bot import backup
from bot.game import redrawing
from bot.game.campaign import privacy, tasks
from bot.game.core.caller import Caller
from bot.game.core.scene import Scene
from bot.relay.job_runner import keep_trying
from bot.relay.services import Services
from bot.settings import Settings
from bot.store import files, forgetting, job_rows, journal, tables
from bot.store.database import Unsaved
from bot.store.files import BACKUPS_KEPT, Unusable
from bot.store.slices import at_once
from bot.store.sql import Tx

_HOST = Caller(user_id=0, name="", table_id=0, channel_id=0, guild_id=None)
_LOOK_EVERY_SECONDS = 2
_PATIENCE_SECONDS = 120
_UNFINISHED = "The deletion is stored, but not yet done. The bot finishes it by itself while it runs."


def begin(db: Tx, task: tasks.Task[object]) -> int:
    return tasks.begin(db, _HOST, task).id


def waiting(db: Tx) -> list[tasks.Job]:
    """The host's jobs that are not finished."""
    stored = (tasks.load(db, job_id) for job_id in job_rows.unfinished(db))
    return [job for job in stored if job and job.caller.table_id == _HOST.table_id]


async def finish_while_serving(relay: Services, client: discord.Client) -> None:
    while True:
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
        try:
            found = await relay.db.read(waiting)
        except Unsaved:  # which is logged
            await asyncio.sleep(_PATIENCE_SECONDS)
            continue
        for job in found:
            await keep_trying(relay, client, job.id)


def finish_offline(database: Path) -> None:
    """Do the host's jobs in a file that no bot has open, but for any that must wait for a table's job."""
    with files.writing(database) as db:
        for job in waiting(db):
            if set(job.task.waits_for).isdisjoint(job_rows.unfinished(db)):
                scene = Scene(db, _HOST, Random(), tables.Table(0, None, None))
                with journal.recording(db) as noted:
                    at_once(job.task.work(db))
                redrawing.fights_after(
                    scene, noted.touched()
                )  # so that the next start redraws their trackers
                job.task.end(scene)
                job_rows.drop(db, job.id)
                files.ask_for_rebuild(db)
    files.upgrade(database)


def any_waiting(database: Path) -> bool:
    with files.reading(database) as db:
        return bool(waiting(db))


@contextmanager
def _seeing_jobs_through(database: Path) -> Iterator[None]:
    """Make the database ready for jobs to be begun. Afterwards do them, or wait for the running bot to."""
    with files.explaining(f"{database} can't be changed", "Run highcard doctor."):
        backup.require_database(database)
        try:
            claim = files.lock(database)
        except files.InUse:
            claim = None
        if claim:
            with closing(claim):
                files.migrate(database)
                yield
                finish_offline(database)
            return
        if files.inspect(database) < len(files.migrations()):
            raise Unusable("An older highcard is still running. Restart the bot first.")
        yield
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while any_waiting(database) and time.monotonic() < deadline:
            time.sleep(0.1)


def forget(settings: Settings, user_id: int) -> list[str]:
    """Do for someone what /privacy forget-me does. Returns what was done."""
    database = settings.database_path
    with _seeing_jobs_through(database):
        with files.reading(database) as db:
            was_known = user_id in forgetting.possible_user_ids(db)
        with files.writing(database) as db:
            begin(db, privacy.request_forgetting(db, user_id))
    if any_waiting(database):
        outcome = _UNFINISHED
    elif was_known:
        outcome = f"Everything about user {user_id} has been deleted from {database}."
    else:
        outcome = f"{database} holds nothing about user {user_id}. Check the id."
    return [
        outcome,
        f"The bot's own backups are all replaced within {BACKUPS_KEPT} days of running. "
        "Copies that you named or moved are yours to delete.",
    ]


def unserved_tables(db: Tx, settings: Settings) -> list[int]:
    """The tables whose commands go to a shard that this process does not run."""
    return [table_id for table_id, guild_id in tables.servers(db) if not settings.serves(guild_id)]


def drop_unserved(settings: Settings) -> list[str]:
    """Delete the tables of other processes' shards, after a backup. Returns what was done."""
    database = settings.database_path
    with files.explaining(f"{database} can't be read", "Run highcard doctor."):
        backup.require_database(database)
        files.refuse_stale_log(database)
        with files.reading(database) as db:
            if not unserved_tables(db, settings):
                return ["These settings serve every table in the database. Nothing was deleted."]
    copy = backup.back_up(settings)
    with _seeing_jobs_through(database), files.writing(database) as db:
        table_ids = unserved_tables(db, settings)
        try:
            found = [tables.load(db, table_id) for table_id in table_ids]
        except tables.Busy:
            raise Unusable("One of those tables has a job unfinished. Run the bot, then try again.") from None
        for table in found:
            if table and table.campaign_id is None:  # a home takes its linked tables along
                begin(db, privacy.Sweeping(table.id))
    outcome = _UNFINISHED if any_waiting(database) else f"Tables deleted: {len(table_ids):,}."
    return [f"Backed up to {copy} first.", outcome]
