"""A pasted stat block's form and preview."""

from discord.ext import commands


async def setup(client: commands.AutoShardedBot) -> None:
    pass
