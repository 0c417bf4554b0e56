"""/check, its opposed checks, and the Reveal button of every secret draw."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.cards import check_actions, opposed, reveals
from bot.game.cards.check_suggestions import usings
from bot.game.creatures.creature_suggestions import checkers, rivals
from bot.relay.cog import TableCog, chosen, on_tap, tapped, typed
from bot.relay.command_options import Modifier, Opt, Reliability, options
from bot.rules.parsing.skill_names import split_bonus
from bot.ui.cards import reveal_messages
from bot.ui.forms import make_form
from bot.ui.taps import CheckTap, OpposedTap, Tap


class Checks(TableCog):
    @app_commands.command(description="Draw a poker hand against a DC")
    @options(
        using=Opt("The ability, save or skill whose bonus is added; untrained skills work too", usings, True),
        against=Opt("Who opposes the check; or for first aid with Heal, who is dying", rivals),
        actor=Opt("Act as another of your characters; a GM can act as anyone, even a saved NPC", checkers),
    )
    async def check(
        self,
        interaction: Interaction,
        dc: str | None = None,
        bonus: Modifier = 0,
        reliability: Reliability | None = None,
        label: str | None = None,
        using: str | None = None,
        actor: str | None = None,
        secret: bool = False,
        against: str | None = None,
    ) -> None:
        play = partial(
            check_actions.check,
            dc=dc,
            bonus=bonus,
            reliability=reliability,
            label=label,
            using=using,
            actor=actor,
            secret=secret,
            against=against,
        )
        await self.act(interaction, play, private=secret or actor is not None or against is not None)

    @on_tap(CheckTap.AGAIN)
    async def again(self, interaction: Interaction, entry_id: int) -> None:
        await self.act(interaction, partial(check_actions.again, entry_id=entry_id))

    @on_tap(OpposedTap.USUAL, OpposedTap.PICKED)
    async def oppose(self, interaction: Interaction, challenge_id: int) -> None:
        using = chosen(interaction)[0] if tapped(interaction) is OpposedTap.PICKED else None
        await self.act(interaction, lambda scene: opposed.answer(scene, challenge_id, using), in_place=True)

    @on_tap(OpposedTap.OTHER)
    async def ask_for_skill(self, interaction: Interaction, challenge_id: int) -> None:
        async with self.relay.call(interaction) as call:
            await call.read(partial(opposed.answerer, challenge_id=challenge_id))
            await call.open_form(make_form(OpposedTap.TYPED, challenge_id))

    @on_tap(OpposedTap.TYPED)
    async def oppose_as_typed(self, interaction: Interaction, challenge_id: int) -> None:
        text = typed(interaction)
        await self.act(
            interaction, lambda scene: opposed.answer(scene, challenge_id, *split_bonus(text)), in_place=True
        )

    @on_tap(OpposedTap.DECLINE)
    async def decline(self, interaction: Interaction, challenge_id: int) -> None:
        await self.act(interaction, partial(opposed.call_off, challenge_id=challenge_id), in_place=True)

    @on_tap(Tap.REVEAL)
    async def reveal(self, interaction: Interaction, entry_id: int) -> None:
        async with self.relay.call(interaction) as call:
            done = await call.act(partial(reveals.reveal, entry_id=entry_id))
            if interaction.message:
                # A private message can be edited only by the first response.
                await call.send(reveal_messages.no_longer_secret(interaction.message), in_place=True)
            await call.show(done)

    @on_tap(Tap.REVEAL_PICKED)
    async def reveal_picked(self, interaction: Interaction) -> None:
        await self.act(interaction, partial(reveals.reveal, entry_id=int(chosen(interaction)[0])))


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Checks(client))
