"""/help."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.relay.cog import TableCog, chosen, on_tap
from bot.relay.options import options
from bot.ui import help as topics
from bot.ui.taps import Tap


class Help(TableCog):
    @app_commands.command(description="The rules and the commands, with examples")
    @app_commands.choices(topic=[app_commands.Choice(name=name, value=name) for name in topics.TOPICS])
    @options(topic="What to read about")
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        await self.look(interaction, lambda _: topic, topics.topic, private=True)

    @on_tap(Tap.HELP)
    async def switch(self, interaction: Interaction) -> None:
        await self.look(interaction, lambda _: chosen(interaction)[0], topics.topic, in_place=True)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Help(client))
