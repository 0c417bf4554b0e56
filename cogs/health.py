"""/hp, /condition and /undo."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.core import undo
from bot.game.core.events import Event
from bot.game.core.scene import Scene
from bot.game.creatures import hit_points
from bot.game.creatures.condition_changes import give_condition, remove_condition
from bot.game.creatures.creature_suggestions import conditions, damage_types
from bot.relay.cog import TableCog
from bot.relay.command_options import ANYONE, HitPoints, Modifier, Opt, options
from bot.rules.characters import MAX_HP
from bot.rules.conditions import MAX_CONDITION_ROUNDS
from bot.rules.effects import Does
from bot.rules.errors import Invalid

_WHO = Opt("Names with commas between; you unless given", ANYONE)


class HealthCommands(TableCog):
    @app_commands.command(description="Damage, heal or set hit points, or give temporary ones")
    @options(
        who=_WHO,
        damage="Hit points to take away",
        heal="Hit points to give back, to anyone's character",
        set_to="The hit points that they now have left",
        nonlethal="The damage knocks out, and does not kill",
        damage_type=Opt("The type of the damage, such as fire, for resistance and immunity", damage_types),
        temporary="Temporary hit points, which are lost first and do not add up",
    )
    async def hp(
        self,
        interaction: Interaction,
        who: str | None = None,
        damage: HitPoints | None = None,
        heal: HitPoints | None = None,
        set_to: app_commands.Range[int, -MAX_HP, MAX_HP] | None = None,
        nonlethal: bool = False,
        damage_type: str | None = None,
        temporary: HitPoints | None = None,
    ) -> None:
        play = partial(
            hit_points.change_hp,
            names=who,
            damage=damage,
            heal=heal,
            to=set_to,
            temporary=temporary,
            nonlethal=nonlethal,
            damage_type=damage_type,
        )
        await self.act(interaction, play, private=who is not None)

    @app_commands.command(description="Add or remove a condition, such as prone or one of your own")
    @options(
        name=Opt("The condition, such as prone or stunned", conditions),
        who=_WHO,
        rounds="How many rounds it lasts; without this, it lasts until it is removed",
        remove="Take it away instead",
        effect="What it does: -2 attacks, +1d6 fire damage, resist cold 5, 3 damage a turn",
        attacks="What it adds to their attacks, such as -2",
        ac="What it adds to their AC",
        saves="What it adds to their saves",
        checks="What it adds to their skill and ability checks",
        loses_turn="They can do nothing on their turn",
    )
    async def condition(
        self,
        interaction: Interaction,
        name: str,
        who: str | None = None,
        rounds: app_commands.Range[int, 1, MAX_CONDITION_ROUNDS] | None = None,
        remove: bool = False,
        effect: str | None = None,
        attacks: Modifier | None = None,
        ac: Modifier | None = None,
        saves: Modifier | None = None,
        checks: Modifier | None = None,
        loses_turn: bool | None = None,
    ) -> None:
        def play(scene: Scene) -> Event:
            figures = {Does.ATTACKS: attacks, Does.AC: ac, Does.SAVES: saves, Does.CHECKS: checks}
            if not remove:
                return give_condition(
                    scene, who, name, rounds=rounds, effect=effect, figures=figures, loses_turn=loses_turn
                )
            if any(option is not None for option in (effect, loses_turn, *figures.values())):
                raise Invalid(
                    "Figures are for adding a condition. To take one off, try /condition name:prone "
                    "remove:True."
                )
            return remove_condition(scene, who, name)

        await self.act(interaction, play, private=who is not None)

    @app_commands.command(description="GM: take back the last action's effects; its cards stay spent")
    async def undo(self, interaction: Interaction) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await self.relay.links.save()  # the action may be too recent to know its message
            await call.show(await call.act(undo.undo))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(HealthCommands(client))
