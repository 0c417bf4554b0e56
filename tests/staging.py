"""The simulated table outside pytest, for scripts that record it."""

import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import simcord

from bot.client import Highcard
from bot.practice import furnish
from bot.settings import Settings
from tests.game import Game
from tests.stacking import Loaded


@asynccontextmanager
async def staged_game(players=("Ann", "Ben", "Cat", "Dan")):
    with tempfile.TemporaryDirectory() as folder:
        settings, rng = Settings(database_path=Path(folder, "highcard.db")), Loaded()
        client = Highcard(settings, rng=rng, pause=0, reaction=0)
        async with simcord.run(client) as env:
            try:
                yield Game(env, await furnish(env, players), settings, rng)
            finally:
                await env.bot.db.close()  # a restart replaces the client
