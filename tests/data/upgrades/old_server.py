"""The server in which the databases here were played, with the same ids every time."""

import copy
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import discord

from bot.practice import Room
from bot.relay.channel_access import PERMISSIONS
from tests.game import Game
from tests.operating.program import as_played

DATABASE = Path(__file__).with_name("mid-fight.sqlite3")
MESSAGES = Path(__file__).with_name("mid-fight.json")
RICH_DATABASE = Path(__file__).with_name("rich-game.sqlite3")
RICH_RECORD = Path(__file__).with_name("rich-game.json")
_GUILD, _CHANNEL, _THREAD, _FIRST_USER, ANNEX = (1_400_000_000_000_000_000 + (n << 22) for n in range(1, 6))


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


async def upgraded(stage, database, messages):
    """Start the bot on a copy of an old database, with its messages as Discord held them then."""
    game, backend = await old_server(stage), stage.env.backend
    # New messages and interactions must not get the ids of old ones.
    await stage.env.advance_time(3600)
    game.messages = {}
    for name, fields in sorted(messages.items(), key=lambda item: item[1]["id"]):
        with next_id(backend, fields["id"]):
            message = backend.create_message(fields["channel_id"], backend.bot_user.id, "old")
        for field, value in copy.deepcopy(fields).items():
            setattr(message, field, value)
        game.messages[name] = copy.deepcopy(message)
    await stage.bot.db.close()
    as_played(database, stage.settings.database_path)
    await game.restart()
    return game
