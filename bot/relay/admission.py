"""Who is calling, at which table, and whether too often."""

import math
import time
from collections import Counter
from functools import partial

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot.game.core.caller import Caller, Candidate
from bot.relay.channel_access import invitation
from bot.relay.clock import made_at
from bot.rules.errors import Illegal, Refusal
from bot.rules.parsing.tidying import MAX_NAME, tidy_name
from bot.ui import troubles

_READING = discord.Permissions(view_channel=True, read_message_history=True)
_MANAGING = discord.Permissions(manage_channels=True)


def name_of(who: discord.User | discord.Member | discord.Role) -> str:
    return (
        tidy_name(who.name if isinstance(who, discord.Role) else who.display_name)[:MAX_NAME].strip()
        or "Player"
    )


def candidate(who: discord.User | discord.Member | discord.Role | None) -> Candidate | None:
    return Candidate(who.id, name_of(who), isinstance(who, discord.Role)) if who else None


async def _shares_parents_deck(
    interaction: discord.Interaction, thread: discord.Thread | AppCommandThread
) -> bool:
    if thread.type is discord.ChannelType.private_thread:
        return False
    try:
        parent = thread.parent or await interaction.client.fetch_channel(thread.parent_id)
    except discord.HTTPException:
        # A guess could draw from the wrong deck.
        if invitation(interaction):
            raise Illegal(troubles.THREAD_UNSEEN) from None
        raise Illegal(
            "I can't see this thread's channel. Check that the bot has View Channel there."
        ) from None
    return not isinstance(parent, discord.ForumChannel)


async def table_of(interaction: discord.Interaction, channel: AppCommandChannel | AppCommandThread) -> int:
    """The table of a channel that was picked in an option."""
    if isinstance(channel, AppCommandThread) and await _shares_parents_deck(interaction, channel):
        return channel.parent_id
    return channel.id


def _may(user: discord.User | discord.Member, wanted: discord.Permissions, channel_id: int) -> bool:
    """Discord does not tell this bot who is in a private thread, so there the answer is always no."""
    if not isinstance(user, discord.Member):
        return False
    channel = user.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(user) >= wanted


async def caller_of(interaction: discord.Interaction) -> Caller:
    channel, user = interaction.channel, interaction.user
    channel_id = table_id = interaction.channel_id or 0
    parent_id = None
    if isinstance(channel, discord.Thread):
        if await _shares_parents_deck(interaction, channel):
            table_id = channel.parent_id
        else:
            parent_id = channel.parent_id
    return Caller(
        user_id=user.id,
        name=name_of(user),
        table_id=table_id,
        channel_id=channel_id,
        guild_id=interaction.guild_id,
        interaction_id=interaction.id,
        parent_id=parent_id,
        role_ids=frozenset(role.id for role in user.roles)
        if isinstance(user, discord.Member)
        else frozenset(),
        at=int(made_at(interaction.id)),
        manages_channel=interaction.permissions.manage_channels,
        can_read=partial(_may, user, _READING),
        can_manage=partial(_may, user, _MANAGING),
    )


_WINDOW = 60
_MOST_COUNTED = 1000


class TooFast(Refusal):
    """The caller is over the limit."""


class Throttle:
    """Counts start again each minute. In a crowd only the busiest are kept, as a flood is among those."""

    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._counts: Counter[int] = Counter()
        self._since = -math.inf

    def admit(self, caller: Caller) -> None:
        now = time.monotonic()
        if now - self._since >= _WINDOW:
            self._counts, self._since = Counter(), now
        if len(self._counts) >= _MOST_COUNTED:
            self._counts = Counter(dict(self._counts.most_common(_MOST_COUNTED // 2)))
        key = caller.user_id << 64 | caller.table_id  # a third of a tuple's memory
        self._counts[key] += 1
        if self._counts[key] > self._limit:
            wait = math.ceil(self._since + _WINDOW - now)
            raise TooFast(
                f"That is over {self._limit:,} commands a minute at this table. Try again in {wait} s."
            )
