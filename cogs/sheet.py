"""The controls and forms of a character's sheet."""

from discord.ext import commands


async def setup(client: commands.AutoShardedBot) -> None:
    pass
