"""/check, and the Reveal button of every secret draw."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play import checks, secrets
from bot.relay.cog import TableCog, on_tap
from bot.relay.options import Modifier, Reliability, options
from bot.ui.checks import check
from bot.ui.secrets import revealed
from bot.ui.taps import Tap


class Checks(TableCog):
    @app_commands.command(description="Draw a poker hand against a DC")
    @options()
    async def check(
        self,
        interaction: Interaction,
        dc: str | None = None,
        bonus: Modifier = 0,
        reliability: Reliability | None = None,
        label: str | None = None,
        using: str | None = None,
        actor: str | None = None,
        secret: bool = False,
    ) -> None:
        play = partial(
            checks.check,
            dc=dc,
            bonus=bonus,
            reliability=reliability,
            label=label,
            using=using,
            actor=actor,
            secret=secret,
        )
        await self.act(interaction, play, check, private=secret or actor is not None)

    @on_tap(Tap.REVEAL)
    async def reveal(self, interaction: Interaction, entry_id: int) -> None:
        await self.act(interaction, partial(secrets.reveal, entry_id=entry_id), revealed)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Checks(client))
