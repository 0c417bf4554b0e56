"""Deleting the tables of lost channels and servers, after their grace period."""

import asyncio
import logging
import time
from functools import partial

import discord

from bot.play import upkeep
from bot.relay.background import UNREACHABLE
from bot.relay.trackers import UNKNOWN_CHANNEL
from bot.store import tables
from bot.store.database import Database, Unsaved
from bot.store.tables import Whereabouts

log = logging.getLogger(__name__)
_BATCH = 500


async def mark_gone(db: Database, guild_id: int, channel_id: int | None = None) -> None:
    await db.write(partial(tables.mark_gone, guild_id=guild_id, channel_id=channel_id, at=int(time.time())))


async def _is_there(client: discord.Client, table: Whereabouts) -> bool | None:
    """None when there is no telling. Nothing is deleted on a guess."""
    guild = client.get_guild(table.guild_id)
    if guild is None:
        return False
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


async def sweep(client: discord.Client, db: Database, now: int) -> None:
    """Also notices what was lost, or came back, while the bot was off."""
    await db.write(partial(upkeep.expire_questions, now=now))
    after = 0
    while batch := await db.read_long(partial(tables.in_servers, after=after, limit=_BATCH)):
        after = batch[-1].table_id
        for table in batch:
            there = await _is_there(client, table)
            if there and table.gone_at:
                await db.write(partial(tables.mark_present, table_id=table.table_id))
            elif there is False and not table.gone_at:
                await db.write(
                    partial(tables.mark_gone, guild_id=table.guild_id, channel_id=table.table_id, at=now)
                )
            elif there is False and await db.write(
                partial(upkeep.delete_if_lapsed, table_id=table.table_id, now=now)
            ):
                await db.scrub()
                log.info(
                    "deleted table %d, %d days after its channel was lost", table.table_id, upkeep.GRACE_DAYS
                )


async def sweep_daily(client: discord.Client, db: Database) -> None:
    while True:
        # An hour in, the list of servers has long since arrived.
        await asyncio.sleep(upkeep.DAY / 24)
        try:
            if client.is_ready():
                await sweep(client, db, int(time.time()))
        except Unsaved as error:
            log.warning("sweep put off: %s", error)
        await asyncio.sleep(upkeep.DAY * 23 / 24)
