"""/counter and /rest."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.creatures import counting, resting
from bot.game.creatures.creature_suggestions import combatants, counter_names
from bot.relay.cog import TableCog
from bot.relay.command_options import ANYONE, Opt, options
from bot.rules.characters import MAX_COUNT
from bot.rules.counters import Recount
from bot.rules.rest import MAX_DAYS

Amount = app_commands.Range[int, -MAX_COUNT, MAX_COUNT]


class Downtime(TableCog):
    @app_commands.command(description="Count fate chips, dollars, experience or anything else")
    @options(
        name=Opt("The counter, such as Fate chips", counter_names),
        set_to="The new count",
        add="How many to add; a minus spends, as in -1",
        max="The most that it can hold; 0 for no limit",
        who=Opt("Names with commas between, or everyone for all the characters; you unless given", ANYONE),
        refill="Whether a rest fills it to its maximum",
        remove="Take the counter off the sheet",
    )
    async def counter(
        self,
        interaction: Interaction,
        name: str,
        set_to: Amount | None = None,
        add: Amount | None = None,
        max: app_commands.Range[int, 0, MAX_COUNT] | None = None,
        who: str | None = None,
        refill: bool | None = None,
        remove: bool = False,
    ) -> None:
        play = partial(
            counting.counter, name=name, names=who, change=Recount(set_to, add, max, refill, remove)
        )
        await self.act(interaction, play, private=who is not None)

    @app_commands.command(description="GM: rest to heal, reload, and refill powers and counters")
    @options(
        days="How many; 1 unless given",
        who=Opt("Names with commas between; everyone in play unless given", combatants),
    )
    async def rest(
        self, interaction: Interaction, days: app_commands.Range[int, 1, MAX_DAYS] = 1, who: str | None = None
    ) -> None:
        await self.act(interaction, partial(resting.rest, days=days, names=who))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Downtime(client))
