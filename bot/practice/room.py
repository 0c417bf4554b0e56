"""The simulated server that the bot is invited to."""

from dataclasses import dataclass

import discord
import simcord

from bot.relay.channel_access import PERMISSIONS


@dataclass(frozen=True)
class Room:
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]


async def furnish(env: simcord.Env, players: tuple[str, ...] = ("Player 1", "Player 2")) -> Room:
    """A server that has invited the bot, with a channel and people in it."""
    env.backend.edit_bot_profile("highcard")
    guild = env.create_guild("highcard")
    # The simulator still wants Manage Messages for pins.
    role = guild.create_role("highcard", permissions=PERMISSIONS | discord.Permissions(manage_messages=True))
    env.backend.add_member_role(guild.id, env.backend.bot_user.id, role.id)
    gm, *others = (guild.add_member(env.create_user(name)) for name in ("GM", *players))
    room = Room(guild.create_text_channel("saloon"), gm, others)
    await env.settle()
    return room
