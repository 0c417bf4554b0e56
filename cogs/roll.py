"""/roll."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import rolls
from bot.relay.cog import TableCog
from bot.relay.command_options import options


class Rolls(TableCog):
    @app_commands.command(description="Roll plain dice, for loot and the like")
    @options(dice="Such as 2d6+1, d%, 4d6kh3 or 3d6x10", secret="Show only you until you reveal it")
    async def roll(
        self, interaction: Interaction, dice: str, label: str | None = None, secret: bool = False
    ) -> None:
        await self.act(
            interaction, partial(rolls.roll, text=dice, label=label, secret=secret), private=secret
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Rolls(client))
