"""The server in which mid-fight.sqlite3 was played, with the same ids every time."""

from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import discord

from bot.practice import Room
from bot.relay.channel_access import PERMISSIONS
from tests.game import Game

DATABASE = Path(__file__).with_name("mid-fight.sqlite3")
MESSAGES = Path(__file__).with_name("mid-fight.json")
_GUILD, _CHANNEL, _THREAD, _FIRST_USER = (1_400_000_000_000_000_000 + (n << 22) for n in (1, 2, 3, 4))


@contextmanager
def next_id(backend, wanted):
    ids, usual = [wanted], backend.snowflake
    with patch.object(backend, "snowflake", lambda: ids.pop() if ids else usual()):
        yield


async def old_server(stage):
    """A second server beside that game's. Play starts in its thread."""
    env, backend = stage.env, stage.env.backend
    guild = env.create_guild("old", id=_GUILD)
    role = guild.create_role("highcard", permissions=PERMISSIONS | discord.Permissions(manage_messages=True))
    backend.add_member_role(guild.id, backend.bot_user.id, role.id)
    people = []
    for number, name in enumerate(("Marshal", "Annika", "Ben", "Cat", "Dan")):
        with next_id(backend, _FIRST_USER + number):
            people.append(guild.add_member(env.create_user(name)))
    with next_id(backend, _CHANNEL):
        channel = guild.create_text_channel("saloon")
    game = Game(env, Room(channel, people[0], people[1:]), stage.settings, stage.rng)
    with next_id(backend, _THREAD):
        game.here = game.thread("High Noon")
    await env.settle()
    return game
