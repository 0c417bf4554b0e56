"""/help."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.campaign.next_steps import Standing, standing
from bot.relay.call import Show
from bot.relay.cog import TableCog, chosen, on_tap
from bot.relay.command_options import options
from bot.ui import help_topics
from bot.ui.taps import Tap


def _showing(name: str) -> Show[Standing]:
    return lambda where, style: help_topics.topic(name, style, where)


class Help(TableCog):
    @app_commands.command(description="What you can do next, and the rules with examples")
    @app_commands.choices(topic=[app_commands.Choice(name=name, value=name) for name in help_topics.TOPICS])
    @options(topic="What to read about")
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        await self.read(interaction, standing, _showing(topic), private=True)

    @on_tap(Tap.HELP)
    async def switch(self, interaction: Interaction) -> None:
        await self.read(interaction, standing, _showing(chosen(interaction)[0]), in_place=True)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Help(client))
