"""Deleting the tables of lost channels and servers, after their grace period."""

import asyncio
import logging
import time
from functools import partial

import discord
from discord.ext import commands

from bot.game import unattended
from bot.game.campaign import privacy
from bot.game.campaign.tasks import Job, begin
from bot.game.core.caller import Caller
from bot.game.core.seats import DAY
from bot.relay import job_runner
from bot.relay.background import UNREACHABLE
from bot.relay.clock import Clock
from bot.relay.cog import relay_of
from bot.relay.scheduler import write_in_slices
from bot.relay.services import Services
from bot.relay.trackers import UNKNOWN_CHANNEL
from bot.rules.errors import Refusal
from bot.settings import shard_of
from bot.store import steps, tables, uploads
from bot.store.database import Database, Tx
from bot.store.tables import Whereabouts

log = logging.getLogger(__name__)
_BATCH = 500


async def mark_gone(
    db: Database, guild_id: int, channel_id: int | None = None, at: int | None = None
) -> None:
    at = at or int(time.time())
    lost = await db.write(partial(tables.mark_gone, guild_id=guild_id, channel_id=channel_id, at=at))
    for table_id in lost:
        log.info(
            "table %d of server %d is lost, and will be deleted in %d days unless it comes back",
            table_id,
            guild_id,
            privacy.GRACE_DAYS,
        )


async def _has_only_commands(client: commands.AutoShardedBot, guild_id: int) -> bool | None:
    """Whether a server has the commands without the bot. It is then in no list, but is played in."""
    try:
        await client.tree.fetch_commands(guild=discord.Object(guild_id))
    except (discord.Forbidden, discord.NotFound):
        return False
    except UNREACHABLE:
        return None
    return True


async def _is_there(client: commands.AutoShardedBot, table: Whereabouts) -> bool | None:
    """Whether a table's channel still exists, or None if there is no telling. Nothing goes on a guess."""
    shard_ids = client.shard_ids
    if shard_ids and shard_of(table.guild_id, client.shard_count or 1) not in shard_ids:
        return None  # its server is never heard from here
    guild = client.get_guild(table.guild_id)
    if guild is None:
        return await _has_only_commands(client, table.guild_id)
    if guild.unavailable:
        return None
    if guild.get_channel_or_thread(table.table_id):
        return True
    # Archived threads, and channels that the bot may not see, are missing from its list too.
    try:
        await client.fetch_channel(table.table_id)
    except UNREACHABLE as error:
        return False if getattr(error, "code", None) == UNKNOWN_CHANNEL else None
    return True


def _begin_if_lapsed(db: Tx, table: Whereabouts, now: int) -> Job | None:
    try:
        task = privacy.sweeping_due(db, table.table_id, now)
    except tables.Busy:
        return None  # tomorrow will do
    return begin(db, Caller(0, "", table.table_id, table.table_id, table.guild_id), task) if task else None


async def _delete_if_lapsed(
    relay: Services, client: commands.AutoShardedBot, table: Whereabouts, now: int
) -> None:
    if job := await relay.db.write(partial(_begin_if_lapsed, table=table, now=now)):
        await job_runner.keep_trying(relay, client, job.id)
        if isinstance(job.task, privacy.Sweeping):
            log.info(
                "deleted table %d, %d days after its channel was lost", table.table_id, privacy.GRACE_DAYS
            )


async def sweep(client: commands.AutoShardedBot, db: Database, now: int, latest: int | None = None) -> None:
    """Delete what has lapsed, and note which tables were lost or came back while the bot was off.

    Where clocks disagree, a grace starts by the `latest` and ends by the earliest, so none is cut short.
    """
    relay = relay_of(client)
    await db.write(partial(unattended.expire_questions, now=now))
    await write_in_slices(relay, uploads.drop_abandoned)
    await write_in_slices(relay, partial(steps.drop_of_old_fights, before=now - privacy.GRACE_DAYS * DAY))
    after = 0
    while batch := await db.read_long(partial(tables.in_servers, after=after, limit=_BATCH)):
        after = batch[-1].table_id
        for table in batch:
            there = await _is_there(client, table)
            if there and table.gone_at:
                await db.write(partial(tables.mark_present, table_id=table.table_id))
            elif there is False and not table.gone_at:
                await mark_gone(db, table.guild_id, table.table_id, latest or now)
            elif there is False:
                await _delete_if_lapsed(relay, client, table, now)


async def sweep_daily(client: commands.AutoShardedBot, db: Database, clock: Clock | None = None) -> None:
    """Take up any job that the last run left unfinished, and then sweep once a day."""
    clock = clock or Clock()
    await job_runner.resume(relay_of(client), client)
    while True:
        # An hour in, the list of servers has long since arrived.
        await asyncio.sleep(DAY / 24)
        try:
            if client.is_ready():
                await sweep(client, db, *clock.bounds())
        except Refusal as error:  # the disk, or a restart
            log.warning("sweep put off: %s", error)
        await asyncio.sleep(DAY * 23 / 24)
