"""/hp, /condition and /undo."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.core import undo
from bot.game.creatures import hit_points
from bot.game.creatures.condition_changes import change_condition
from bot.game.creatures.creature_suggestions import conditions
from bot.relay.cog import TableCog
from bot.relay.command_options import ANYONE, HitPoints, Modifier, Opt, options
from bot.rules.characters import MAX_HP
from bot.rules.conditions import MAX_CONDITION_ROUNDS

_WHO = Opt("Names with commas between; you unless given", ANYONE)


class Health(TableCog):
    @app_commands.command(description="Damage, heal or set hit points")
    @options(
        who=_WHO,
        damage="Hit points to take away",
        heal="Hit points to give back, to anyone's character",
        set_to="The new hit points",
        nonlethal="The damage knocks out, and does not kill",
    )
    async def hp(
        self,
        interaction: Interaction,
        who: str | None = None,
        damage: HitPoints | None = None,
        heal: HitPoints | None = None,
        set_to: app_commands.Range[int, -MAX_HP, MAX_HP] | None = None,
        nonlethal: bool = False,
    ) -> None:
        play = partial(
            hit_points.change_hp, names=who, damage=damage, heal=heal, to=set_to, nonlethal=nonlethal
        )
        await self.act(interaction, play, private=who is not None)

    @app_commands.command(description="Add or remove a condition, such as prone or one of your own")
    @options(
        name=Opt("Such as prone or stunned", conditions),
        who=_WHO,
        rounds="How many of their turns it lasts; until removed unless given",
        remove="Take it away instead",
        attacks="What it adds to their attacks, such as -2",
        ac="What it adds to their AC",
        saves="What it adds to their saves",
        checks="What it adds to their skill and ability checks",
        damage="Damage as each of their turns starts; below 0 it heals",
        loses_turn="They can do nothing on their turn",
    )
    async def condition(
        self,
        interaction: Interaction,
        name: str,
        who: str | None = None,
        rounds: app_commands.Range[int, 1, MAX_CONDITION_ROUNDS] | None = None,
        remove: bool = False,
        attacks: Modifier | None = None,
        ac: Modifier | None = None,
        saves: Modifier | None = None,
        checks: Modifier | None = None,
        damage: app_commands.Range[int, -MAX_HP, MAX_HP] | None = None,
        loses_turn: bool | None = None,
    ) -> None:
        figures = {
            "attacks": attacks,
            "ac": ac,
            "saves": saves,
            "checks": checks,
            "damage": damage,
            "loses_turn": loses_turn,
        }
        play = partial(change_condition, names=who, name=name, rounds=rounds, remove=remove, figures=figures)
        await self.act(interaction, play, private=who is not None)

    @app_commands.command(description="GM: take back the last action's effects; its cards stay spent")
    async def undo(self, interaction: Interaction) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await self.relay.links.save()  # the action may be too recent to know its message
            await call.show(await call.act(undo.undo))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Health(client))
