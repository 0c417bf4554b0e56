"""/odds."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import odds
from bot.relay.cog import TableCog
from bot.relay.options import Modifier, Reliability, options
from bot.relay.reckoning import reckon
from bot.ui.cards import odds as views


class Odds(TableCog):
    @app_commands.command(description="The chance of each hand and of success, beside a d20's")
    @options(blackjack="The odds of a blackjack save instead")
    async def odds(
        self,
        interaction: Interaction,
        dc: str | None = None,
        bonus: Modifier = 0,
        reliability: Reliability | None = None,
        weapon: str | None = None,
        using: str | None = None,
        blackjack: bool = False,
    ) -> None:
        play = partial(
            odds.query,
            dc=dc,
            bonus=bonus,
            reliability=reliability,
            weapon=weapon,
            using=using,
            blackjack=blackjack,
        )
        async with self.relay.call(interaction, private=True) as call:
            done = await call.look(play)
            # One sum at a time in the whole bot, so that many requests cost a turn no more than one does.
            async with self.relay.lock_for(("odds", interaction.user.id)), self.relay.lock_for("odds"):
                found = await reckon(done.result)
            await call.show(done, views.odds(found, call.look_of(done)))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Odds(client))
