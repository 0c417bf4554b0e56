"""/ask, and its buttons."""

from functools import partial
from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import asks
from bot.game.cards.check_suggestions import anyones_usings
from bot.game.creatures.creature_suggestions import combatants, damage_types
from bot.relay.cog import TableCog, on_tap
from bot.relay.command_options import HitPoints, Modifier, Opt, options
from bot.ui.taps import Tap


class Asks(TableCog):
    @app_commands.command(description="GM: call for a check or a blackjack save from many at once")
    @options(
        who=Opt("Names with commas between; everyone unless given", combatants),
        kind="A poker check (the default) or a blackjack save",
        using=Opt("The ability, save or skill whose bonus each of them adds", anyones_usings),
        bonus="A modifier for everyone",
        damage="The damage to those who fail",
        damage_type=Opt("The type of the damage, such as fire, for resistance and immunity", damage_types),
        success="How much of the damage those who pass take; half unless given",
        secret="Draw for everyone from a fresh deck, and show only you",
    )
    async def ask(
        self,
        interaction: Interaction,
        dc: str | None = None,
        using: str | None = None,
        kind: Literal["check", "blackjack"] = "check",
        who: str | None = None,
        damage: HitPoints | None = None,
        success: Literal["half", "none"] = "half",
        bonus: Modifier = 0,
        label: str | None = None,
        secret: bool = False,
        damage_type: str | None = None,
    ) -> None:
        given = asks.AskOptions(
            who=who,
            kind=asks.AskKind(kind),
            dc=dc,
            using=using,
            bonus=bonus,
            damage=damage,
            damage_type=damage_type,
            spared=success == "none",
            label=label,
            secret=secret,
        )
        await self.act(interaction, partial(asks.ask, options=given), private=secret or who is not None)

    @on_tap(Tap.ANSWER)
    async def answer(self, interaction: Interaction, ask_id: int, seat: int) -> None:
        await self.act(interaction, partial(asks.answer_for, ask_id=ask_id, seat=seat), in_place=True)

    @on_tap(Tap.ANSWER_REST)
    async def answer_rest(self, interaction: Interaction, ask_id: int) -> None:
        await self.act(interaction, partial(asks.draw_for_the_rest, ask_id=ask_id), in_place=True)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Asks(client))
