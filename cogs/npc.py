"""/npc."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.campaign import confirmations
from bot.game.campaign.confirmations import Deletion
from bot.game.creatures import npcs
from bot.game.creatures.npcs import Figures
from bot.game.creatures.suggestions import saved_npcs
from bot.relay.cog import TableCog, on_tap
from bot.relay.options import NPC_FIGURES, ArmourSave, HitPoints, Modifier, Opt, Reduction, options
from bot.ui.creatures import npcs as lists
from bot.ui.taps import Tap


class Npcs(TableCog):
    group = app_commands.Group(name="npc", description="NPCs saved for later fights")

    @group.command(description="GM: save an NPC, or change a saved one")
    @options(name=Opt("The name to add it by", saved_npcs), **NPC_FIGURES)
    async def save(
        self,
        interaction: Interaction,
        name: str,
        bonus: Modifier | None = None,
        ac: str | None = None,
        hp: HitPoints | None = None,
        attack: Modifier | None = None,
        weapon: str | None = None,
        saves: Modifier | None = None,
        dr: Reduction | None = None,
        armour_save: ArmourSave | None = None,
    ) -> None:
        figures = Figures(bonus, ac, hp, attack, weapon, saves, dr, armour_save)
        await self.act(interaction, partial(npcs.save, name=name, figures=figures), private=True)

    @group.command(name="list", description="GM: list the saved NPCs")
    async def list_(self, interaction: Interaction) -> None:
        await self.page(interaction, 0)

    @on_tap(Tap.NPCS)
    async def page(self, interaction: Interaction, page: int) -> None:
        await self.look(
            interaction, npcs.saved, lambda found, _: lists.npcs(found, page), private=True, in_place=True
        )

    @group.command(description="GM: delete a saved NPC; it asks first")
    @options(name=Opt("The NPC to delete", saved_npcs))
    async def delete(self, interaction: Interaction, name: str) -> None:
        await self.act(
            interaction, partial(confirmations.ask, deletion=Deletion.NPC, name=name), private=True
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Npcs(client))
