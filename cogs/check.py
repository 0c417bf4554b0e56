"""/check, and the Reveal button of every secret draw."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import checks, secrets
from bot.relay.cog import TableCog, chosen, on_tap
from bot.relay.options import Modifier, Reliability, options
from bot.ui.cards.secrets import no_longer_secret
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
        await self.act(interaction, play, private=secret or actor is not None)

    @on_tap(Tap.REVEAL)
    async def reveal(self, interaction: Interaction, entry_id: int) -> None:
        async with self.relay.call(interaction) as call:
            done = await call.act(partial(secrets.reveal, entry_id=entry_id))
            if interaction.message:
                # A private message can be edited only by the first response.
                await call.send(no_longer_secret(interaction.message), in_place=True)
            await call.show(done)

    @on_tap(Tap.REVEAL_PICKED)
    async def reveal_picked(self, interaction: Interaction) -> None:
        await self.act(interaction, partial(secrets.reveal, entry_id=int(chosen(interaction)[0])))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Checks(client))
