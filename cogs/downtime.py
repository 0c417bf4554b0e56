"""/counter and /rest."""

from discord.ext import commands


async def setup(client: commands.AutoShardedBot) -> None:
    pass
