"""/odds."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import odds_requests
from bot.relay import simulations
from bot.relay.cog import TableCog
from bot.relay.command_options import ANY_WEAPON, ANYONE, ArmourSave, Modifier, Opt, Reliability, options
from bot.ui.cards import odds_messages


class Odds(TableCog):
    @app_commands.command(description="The chance of each hand and of success, beside a d20's")
    @options(
        weapon=ANY_WEAPON,
        blackjack="The odds of a blackjack save instead",
        save="The target's armour save against a card-built weapon: 4 unless given, and 7 for none",
        target=Opt(
            "Whom you would attack, so that their AC and conditions count", partial(ANYONE, several=False)
        ),
    )
    async def odds(
        self,
        interaction: Interaction,
        dc: str | None = None,
        bonus: Modifier = 0,
        reliability: Reliability | None = None,
        weapon: str | None = None,
        using: str | None = None,
        blackjack: bool = False,
        save: ArmourSave | None = None,
        target: str | None = None,
        actor: str | None = None,
    ) -> None:
        play = partial(
            odds_requests.query,
            dc=dc,
            bonus=bonus,
            reliability=reliability,
            weapon=weapon,
            using=using,
            blackjack=blackjack,
            save=save,
            target=target,
            actor_name=actor,
        )
        async with self.relay.call(interaction, private=True) as call:
            done = await call.read(play)
            if isinstance(done.result, odds_requests.ShotOdds):
                await call.show(done)
                return
            found = await simulations.work_out_odds(self.relay, done.result, interaction.user.id)
            await call.show(done, odds_messages.odds(found, call.style_of(done)))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Odds(client))
