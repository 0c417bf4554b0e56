"""Who is calling, at which table, and whether too often."""

import json
import math
import time
from collections import Counter, OrderedDict
from functools import partial

import discord
from discord.app_commands import AppCommandChannel, AppCommandThread, Command

from bot.game.core.caller import Caller, PersonOrRole
from bot.relay.channel_access import invitation
from bot.relay.clock import made_at
from bot.rules.errors import Ambiguous, Illegal, Refusal
from bot.rules.parsing.stray_options import asks_for_secrecy
from bot.rules.parsing.tidying import MAX_NAME, tidy_name
from bot.ui import troubles

_READING = discord.Permissions(view_channel=True, read_message_history=True)
_MANAGING = discord.Permissions(manage_channels=True)
_ROLES_REMEMBERED = 2000
_WINDOW_SECONDS = 60
_MOST_COUNTED = 1000
_SECRECY_OPTIONS = ("secret", "hidden")


def name_of(who: discord.User | discord.Member | discord.Role) -> str:
    name = who.name if isinstance(who, discord.Role) else who.display_name
    return tidy_name(name)[:MAX_NAME].strip() or "Player"


def candidate(who: discord.User | discord.Member | discord.Role | None) -> PersonOrRole | None:
    if who is None:
        return None
    return PersonOrRole(who.id, name_of(who), is_role=isinstance(who, discord.Role))


class UncachedRoles:
    """The callers' roles in servers that have only the commands.

    discord.py gives a member only the roles that it has cached, and there it has none.
    So they are read from the gateway's own text, which arrives just before the interaction.
    """

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._by_interaction: OrderedDict[int, frozenset[int]] = OrderedDict()

    def note(self, gateway_text: str) -> None:
        if '"INTERACTION_CREATE"' not in gateway_text:
            return
        event = json.loads(gateway_text)
        if event.get("t") != "INTERACTION_CREATE" or "member" not in event["d"]:
            return
        interaction = event["d"]
        guild_id = int(interaction["guild_id"])
        guild = self._client.get_guild(guild_id)
        if guild and not guild.unavailable:
            return
        role_ids = {int(role_id) for role_id in interaction["member"]["roles"]}
        role_ids.add(guild_id)  # which is also the id of @everyone
        self._by_interaction[int(interaction["id"])] = frozenset(role_ids)
        if len(self._by_interaction) > _ROLES_REMEMBERED:
            self._by_interaction.popitem(last=False)

    def of(self, interaction: discord.Interaction) -> frozenset[int]:
        return self._by_interaction.get(interaction.id, frozenset())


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
    """Return the table of a channel that was picked in an option."""
    if isinstance(channel, AppCommandThread) and await _shares_parents_deck(interaction, channel):
        return channel.parent_id
    return channel.id


def _may(user: discord.User | discord.Member, wanted: discord.Permissions, channel_id: int) -> bool:
    """Return whether someone is sure to have these permissions in another channel of their server."""
    if not isinstance(user, discord.Member):
        return False
    channel = user.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        # Discord does not tell this bot who is in a private thread.
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(user) >= wanted


def _bot_can_view(guild: discord.Guild | None, channel_id: int) -> bool:
    channel = guild.get_channel(channel_id) if guild else None
    return channel is not None and channel.permissions_for(channel.guild.me).view_channel


async def caller_of(interaction: discord.Interaction, uncached_roles: UncachedRoles) -> Caller:
    channel, user = interaction.channel, interaction.user
    channel_id = table_id = interaction.channel_id or 0
    parent_id = None
    if isinstance(channel, discord.Thread):
        if await _shares_parents_deck(interaction, channel):
            table_id = channel.parent_id
        else:
            parent_id = channel.parent_id
    role_ids = uncached_roles.of(interaction)
    if isinstance(user, discord.Member):
        role_ids |= {role.id for role in user.roles}
    return Caller(
        user_id=user.id,
        name=name_of(user),
        table_id=table_id,
        channel_id=channel_id,
        guild_id=interaction.guild_id,
        interaction_id=interaction.id,
        parent_id=parent_id,
        role_ids=role_ids,
        at=int(made_at(interaction.id)),
        manages_channel=interaction.permissions.manage_channels,
        can_read=partial(_may, user, _READING),
        can_manage=partial(_may, user, _MANAGING),
        bot_can_view=partial(_bot_can_view, interaction.guild),
    )


def refuse_stray_secrecy(interaction: discord.Interaction) -> None:
    """Refuse "label:Sneak secret", which Discord sends as a label and which would be played in the open."""
    if not isinstance(interaction.command, Command):
        return
    given = dict(iter(interaction.namespace))  # a namespace answers to any name, even `keys`
    offered = [parameter.display_name for parameter in interaction.command.parameters]
    for option in _SECRECY_OPTIONS:
        if option not in offered or option in given:
            continue
        for name, value in given.items():
            if isinstance(value, str) and asks_for_secrecy(value, option):
                raise Ambiguous(troubles.stray_secrecy(name, value, option))


class TooFast(Refusal):
    """The caller is over the limit."""


class Throttle:
    """Limits one person's commands at one table. Counts start again each minute."""

    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._counts: Counter[tuple[int, int]] = Counter()  # by user and table
        self._since = -math.inf

    def admit(self, caller: Caller) -> None:
        """Count a command, and raise TooFast if it is one too many."""
        now = time.monotonic()
        if now - self._since >= _WINDOW_SECONDS:
            self._counts.clear()
            self._since = now
        if len(self._counts) >= _MOST_COUNTED:
            # In a crowd only the busiest are kept, as a flood is among those.
            self._counts = Counter(dict(self._counts.most_common(_MOST_COUNTED // 2)))
        key = (caller.user_id, caller.table_id)
        self._counts[key] += 1
        if self._counts[key] > self._limit:
            wait = math.ceil(self._since + _WINDOW_SECONDS - now)
            raise TooFast(
                f"That is over {self._limit:,} commands a minute at this table. Try again in {wait} s."
            )
