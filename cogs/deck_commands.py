"""/deck."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import table_deck
from bot.game.cards.check_suggestions import shuffles
from bot.game.core.options import MAX_LOOSE_CARDS
from bot.relay.cog import TableCog
from bot.relay.command_options import Opt, options


class Decks(TableCog):
    group = app_commands.Group(name="deck", description="This table's deck")

    @group.command(description="Show how many cards are left, and the discards")
    async def show(self, interaction: Interaction) -> None:
        await self.read(interaction, table_deck.show)

    @group.command(description="GM: shuffle the discards back in")
    async def shuffle(self, interaction: Interaction) -> None:
        await self.act(interaction, table_deck.shuffle)

    @group.command(description="Draw loose cards")
    @options(count="How many; 1 unless given")
    async def draw(
        self,
        interaction: Interaction,
        count: app_commands.Range[int, 1, MAX_LOOSE_CARDS] = 1,
        secret: bool = False,
    ) -> None:
        await self.act(interaction, partial(table_deck.draw, count=count, secret=secret), private=secret)

    @group.command(description="Show a retired shuffle's whole order, and how to check it")
    @options(shuffle=Opt("The digits under a result; the latest retired shuffle unless given", shuffles))
    async def verify(self, interaction: Interaction, shuffle: str | None = None) -> None:
        await self.read(
            interaction, partial(table_deck.verify, fingerprint=shuffle), private=shuffle is not None
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Decks(client))
