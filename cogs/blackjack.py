"""/blackjack-save, and the buttons of an open hand."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play import asks, saves
from bot.play.asks import Ask
from bot.play.saves import Move, SaveReport
from bot.relay.cog import TableCog, chosen, on_tap, tapped
from bot.relay.options import Modifier, options
from bot.ui.asks import ask
from bot.ui.look import Look
from bot.ui.reply import Reply
from bot.ui.saves import save
from bot.ui.taps import Tap


def _hand(result: SaveReport | Ask, look: Look) -> Reply:
    return ask(result, look) if isinstance(result, Ask) else save(result, look)


class Blackjack(TableCog):
    @app_commands.command(name="blackjack-save", description="A quick save, played as a hand of blackjack")
    @options(auto="Play the hand for me, by the best line")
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
        play = partial(saves.start, dc=dc, bonus=bonus, auto=auto, using=using, actor=actor, secret=secret)
        await self.act(interaction, play, save, private=secret or actor is not None)

    @on_tap(Tap.HIT, Tap.STAND)
    async def play_on(self, interaction: Interaction, hand_id: int, step: int) -> None:
        move = Move.HIT if tapped(interaction) is Tap.HIT else Move.STAND
        await self.act(
            interaction, partial(asks.play_hand, hand_id=hand_id, step=step, move=move), _hand, in_place=True
        )

    @on_tap(Tap.FINISH_HAND)
    async def finish(self, interaction: Interaction) -> None:
        hand_id = int(chosen(interaction)[0])
        await self.act(
            interaction, partial(asks.play_hand, hand_id=hand_id, step=None, move=Move.FINISH), _hand
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Blackjack(client))
