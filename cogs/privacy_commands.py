"""/privacy, and the buttons that confirm any deletion."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.campaign import deletions
from bot.relay import job_runner
from bot.relay.cog import TableCog, on_tap
from bot.ui.taps import Tap


class Privacy(TableCog):
    group = app_commands.Group(name="privacy", description="Your own data")

    @group.command(name="forget-me", description="Delete everything the bot keeps about you; it asks first")
    async def forget_me(self, interaction: Interaction) -> None:
        await self.act(interaction, partial(deletions.ask, deletion=deletions.Deletion.ME), private=True)

    @on_tap(Tap.CONFIRM)
    async def confirm(self, interaction: Interaction, question_id: int, step: int = 0) -> None:
        async with self.relay.call(interaction) as call:
            done = await job_runner.act(call, partial(deletions.accept, question_id=question_id, step=step))
            await self.relay.db.scrub()
            self.relay.refused_forms.forget(interaction.user.id)
            await call.close_question(done)

    @on_tap(Tap.DECLINE)
    async def decline(self, interaction: Interaction, question_id: int) -> None:
        await self.act(interaction, partial(deletions.decline, question_id=question_id), in_place=True)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Privacy(client))
