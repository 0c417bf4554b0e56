"""Someone's own cog, written for version 1.0.0."""

from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play import health
from bot.play.scene import Notice
from bot.relay.cog import TableCog
from bot.ui.framing import notice
from tests.game import text_of


class Traps(TableCog):
    @app_commands.command(description="Spring a trap")
    async def trap(self, interaction: Interaction) -> None:
        await self.act(
            interaction, partial(health.change_hp, names=None, damage=3, heal=None, to=None), notice
        )

    @app_commands.command(description="Reword a message")
    @app_commands.describe(message="Its id")
    async def reword(self, interaction: Interaction, message: str) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.redraw(int(message), lambda scene: Notice("It was a pit."), notice)
            await call.send(notice(Notice("Reworded.", private=True), None))

    @app_commands.command(description="Round down")
    async def lenient(self, interaction: Interaction) -> None:
        tables = interaction.client.get_cog("Tables")
        await tables.settings.callback(tables, interaction, None, None, "down")


async def test_its_commands_are_played_logged_and_undone(game):
    await game.bot.add_cog(Traps(game.bot))
    await game.bot.tree.sync()
    await game.character(game.ann, "Ada", "Sabre", hp=20)
    sprung = await game.run(game.ann, "trap")
    assert "Ada took 3 damage: 17/20 HP." in text_of(sprung)
    await game.run(game.ann, "reword", message=str(sprung.response.id))
    assert "It was a pit." in text_of(sprung)
    assert "Undone: Ada took 3 damage" in text_of(await game.run(game.ann, "undo"))
    assert "rounding: down" in text_of(await game.run(game.ann, "lenient"))


async def test_its_listener_hears_every_interaction(game):
    heard = []

    class Audit(commands.Cog):
        @commands.Cog.listener()
        async def on_interaction(self, interaction):
            heard.append(interaction.type.name)

    await game.bot.add_cog(Audit())
    await game.tap(game.ann, await game.run(game.ann, "check"), "Again")
    assert heard == ["application_command", "component"]
