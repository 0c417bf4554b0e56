"""/blackjack-save, and the buttons of an open hand."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import asks, blackjack_saves
from bot.relay.cog import TableCog, chosen, on_tap, tapped
from bot.relay.command_options import Modifier, options
from bot.ui.taps import Tap


class Blackjack(TableCog):
    @app_commands.command(
        name="blackjack-save", description="A quick saving throw, played as a hand of blackjack"
    )
    @options(auto="Let the bot play the hand, as well as it can be played")
    async def blackjack_save(
        self,
        interaction: Interaction,
        dc: str | None = None,
        bonus: Modifier = 0,
        auto: bool = False,
        using: str | None = None,
        actor: str | None = None,
        secret: bool = False,
    ) -> None:
        play = partial(
            blackjack_saves.start, dc=dc, bonus=bonus, auto=auto, using=using, actor=actor, secret=secret
        )
        await self.act(interaction, play, private=secret or actor is not None)

    @on_tap(Tap.HIT, Tap.STAND)
    async def play_on(self, interaction: Interaction, hand_id: int, step: int) -> None:
        move = blackjack_saves.Move.HIT if tapped(interaction) is Tap.HIT else blackjack_saves.Move.STAND
        await self.act(
            interaction, partial(asks.play_hand, hand_id=hand_id, step=step, move=move), in_place=True
        )

    @on_tap(Tap.FINISH_HAND)
    async def finish(self, interaction: Interaction) -> None:
        hand_id = int(chosen(interaction)[0])
        await self.act(
            interaction, partial(asks.play_hand, hand_id=hand_id, step=None, move=blackjack_saves.Move.FINISH)
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Blackjack(client))
