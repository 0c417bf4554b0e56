"""/hp, /condition and /undo."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play import asks, health, suggestions, undo
from bot.relay.cog import TableCog
from bot.relay.options import ANYONE, HitPoints, Opt, options
from bot.rules.characters import MAX_HP
from bot.rules.fight import MAX_CONDITION_ROUNDS
from bot.ui.asks import ask
from bot.ui.framing import notice

_WHO = Opt("Names with commas between; you unless given", ANYONE)


class Health(TableCog):
    @app_commands.command(description="Damage, heal or set hit points")
    @options(
        who=_WHO,
        damage="Hit points to take away",
        heal="Hit points to give back",
        set_to="The new hit points",
    )
    async def hp(
        self,
        interaction: Interaction,
        who: str | None = None,
        damage: HitPoints | None = None,
        heal: HitPoints | None = None,
        set_to: app_commands.Range[int, -MAX_HP, MAX_HP] | None = None,
    ) -> None:
        play = partial(health.change_hp, names=who, damage=damage, heal=heal, to=set_to)
        await self.act(interaction, play, notice, private=who is not None)

    @app_commands.command(description="Add or remove a condition in a fight")
    @options(
        name=Opt("Such as prone or stunned", suggestions.conditions),
        who=_WHO,
        rounds="How many of their turns it lasts; until removed unless given",
        remove="Take it away instead",
    )
    async def condition(
        self,
        interaction: Interaction,
        name: str,
        who: str | None = None,
        rounds: app_commands.Range[int, 1, MAX_CONDITION_ROUNDS] | None = None,
        remove: bool = False,
    ) -> None:
        play = partial(health.change_condition, names=who, name=name, rounds=rounds, remove=remove)
        await self.act(interaction, play, notice, private=who is not None)

    @app_commands.command(description="GM: take back the last action's effects; its cards stay spent")
    async def undo(self, interaction: Interaction) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await self.relay.links.save()  # the action may be too recent to know its message
            done = await call.act(undo.undo)
            await call.show(done, notice(done.result.notice, call.look_of(done)))
            if ask_id := done.result.ask_id:
                await call.redraw(done.result.message_id, partial(asks.show, ask_id=ask_id), ask)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Health(client))
