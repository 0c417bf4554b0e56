"""/power."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.creatures import sheet_powers
from bot.game.creatures.creature_suggestions import combatants
from bot.game.fights import using_powers
from bot.relay.cog import TableCog
from bot.relay.command_options import Modifier, Opt, options


class Powers(TableCog):
    group = app_commands.Group(name="power", description="Spells, feats, potions and the like: one line each")

    @group.command(
        description="Put a spell, feat or other power on a sheet; it replaces one of the same name"
    )
    @options(
        line=Opt(
            "A common power's name, or a line like Fireball: 5d6 fire, Reflex 17 half, 2/day",
            sheet_powers.everyday_lines,
        )
    )
    async def add(self, interaction: Interaction, line: str, actor: str | None = None) -> None:
        await self.act(
            interaction, partial(sheet_powers.add, line=line, actor_name=actor), private=actor is not None
        )

    @group.command(description="Use a power, or switch one such as Power attack on or off")
    @options(
        name=Opt(
            "A power on the sheet, or a whole line to use once, as for a scroll or a trap",
            partial(sheet_powers.power_names, usable=True),
            follows_actor=True,
        ),
        targets=Opt("Names with commas between, or the party; you unless given", combatants),
        bonus="A modifier for its attack, if it makes one",
    )
    async def use(
        self,
        interaction: Interaction,
        name: str,
        targets: str | None = None,
        actor: str | None = None,
        bonus: Modifier = 0,
    ) -> None:
        play = partial(using_powers.use_typed, text=name, names=targets, actor_name=actor, bonus=bonus)
        await self.act(interaction, play, private=actor is not None)

    @group.command(description="Take a power off a sheet")
    @options(name=Opt("A power on the sheet", sheet_powers.power_names, follows_actor=True))
    async def remove(self, interaction: Interaction, name: str, actor: str | None = None) -> None:
        await self.act(
            interaction, partial(sheet_powers.remove, text=name, actor_name=actor), private=actor is not None
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Powers(client))
