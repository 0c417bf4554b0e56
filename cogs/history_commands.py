"""/history."""

from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.campaign import history
from bot.relay.cog import TableCog, on_tap, tapped
from bot.relay.command_options import options
from bot.ui.campaign import history_files
from bot.ui.taps import Tap


class History(TableCog):
    group = app_commands.Group(name="history", description="What has happened at this table")

    @group.command(description="Page through what has happened, with links to the messages")
    @options(who="Only this person's actions")
    async def show(self, interaction: Interaction, who: discord.User | None = None) -> None:
        await self.read(interaction, partial(history.page, who=who.id if who else None), private=True)

    @on_tap(Tap.OLDER, Tap.NEWER)
    async def turn_page(self, interaction: Interaction, past: int, who: int) -> None:
        play = partial(history.page, who=who or None, past=past, newer=tapped(interaction) is Tap.NEWER)
        await self.read(interaction, play, in_place=True)

    @group.command(description="The story since you last acted: fights, falls, naturals and levels")
    @options(since="From this day instead, in UTC: yesterday, Friday, 3 days ago, 20 December")
    async def recap(self, interaction: Interaction, since: str | None = None) -> None:
        await self.read(interaction, partial(history.recap, since=since), private=True, long=True)

    @group.command(description="The history as a file")
    @options(format="A readable log (the default), or a spreadsheet")
    async def export(self, interaction: Interaction, format: Literal["markdown", "csv"] = "markdown") -> None:
        async with self.relay.call(interaction, private=True) as call:
            await self.relay.files.send(
                call,
                lambda scene: history_files.writing(
                    history.for_a_file(scene), format, history.unviewable_channels(scene)
                ),
            )

    @group.command(description="Compare each player's hands with what the odds expected")
    async def luck(self, interaction: Interaction) -> None:
        await self.read(interaction, history.luck, private=True, long=True)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(History(client))
