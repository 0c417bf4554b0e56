"""/table."""

import asyncio
from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.play import confirmations, exporting, gms, importing, settings
from bot.play.campaign_reader import check_size, read_campaign
from bot.play.confirmations import Deletion
from bot.relay import places
from bot.relay.background import UNREACHABLE
from bot.relay.callers import candidate
from bot.relay.cog import TableCog, on_tap
from bot.relay.options import options
from bot.rules.errors import Invalid
from bot.ui import table as views
from bot.ui.framing import notice
from bot.ui.taps import Tap


class Tables(TableCog):
    group = app_commands.Group(name="table", description="This channel's GMs, house rules and data")

    @group.command(description="Become the GM if there is none, list the GMs, or name and remove them")
    @options(add="A person or role to make a GM", remove="A person or role to stop being one")
    async def gm(
        self,
        interaction: Interaction,
        add: discord.Member | discord.Role | None = None,
        remove: discord.Member | discord.Role | None = None,
    ) -> None:
        await self.act(
            interaction, partial(gms.seat, add=candidate(add), remove=candidate(remove)), views.seating
        )

    @group.command(description="Show the house rules; a GM can change them")
    @options(
        preset="written is the rules as written; tuned is nearest, scaled and joker",
        shuffle="When the pile is empty, also after a joker, or before every action",
        rounding="For a DC between two hands",
        dice="Whether ranks over and the cap count one die, or all of them",
        natural_20="Whether a natural 20 doubles damage after the cap or before it",
        initiative="Whether hands are kept, or dealt again each round",
        cards="Pictures, or text for screen readers",
    )
    async def settings(
        self,
        interaction: Interaction,
        preset: Literal["written", "tuned"] | None = None,
        shuffle: Literal["empty", "joker", "always"] | None = None,
        rounding: Literal["up", "nearest", "down"] | None = None,
        dice: Literal["written", "scaled"] | None = None,
        natural_20: Literal["after-cap", "before-cap"] | None = None,
        initiative: Literal["kept", "each-round"] | None = None,
        cards: Literal["emoji", "text"] | None = None,
    ) -> None:
        choices = {
            "shuffle": shuffle,
            "rounding": rounding,
            "dice": dice,
            "natural_20": natural_20,
            "initiative": initiative,
            "cards": cards,
        }
        await self.act(
            interaction, partial(settings.settings, preset=preset, choices=choices), views.settings
        )

    @group.command(description="List the permissions that the bot lacks in this channel")
    async def doctor(self, interaction: Interaction) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.send(views.doctor(*await places.examine(interaction)))

    @group.command(description="GM: the whole table as a file")
    async def export(self, interaction: Interaction) -> None:
        await self.look(interaction, exporting.export, views.export, private=True, long=True)

    @group.command(
        name="import", description="GM: replace this table with an export; it previews and asks first"
    )
    @options(file="A file from /table export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.look(importing.may_import)
            check_size(file.size)
            try:
                data = await file.read()
            except UNREACHABLE:
                raise Invalid("Discord would not hand over that file. Attach it again.") from None
            # One at a time, since a large one takes much of a small host's memory.
            async with self.relay.lock_for("import"):
                campaign = await asyncio.to_thread(read_campaign, file.filename, data)
                done = await call.act(
                    partial(importing.preview, filename=file.filename, data=data, campaign=campaign)
                )
            await call.show(done, views.preview(done.result, call.look_of(done)))

    @on_tap(Tap.IMPORT)
    async def confirm_import(self, interaction: Interaction, upload_id: int) -> None:
        async with self.relay.call(interaction) as call, self.relay.lock_for("import"):
            campaign = (await call.look(partial(importing.reread, upload_id=upload_id), long=True)).result
            await call.close_question(
                await call.act(partial(importing.confirm, upload_id=upload_id, campaign=campaign))
            )

    @on_tap(Tap.CANCEL_IMPORT)
    async def cancel_import(self, interaction: Interaction, upload_id: int) -> None:
        await self.act(interaction, partial(importing.cancel, upload_id=upload_id), notice, in_place=True)

    @group.command(description="GM: delete everything at this table; it asks first")
    async def delete(self, interaction: Interaction) -> None:
        await self.act(
            interaction, partial(confirmations.ask, deletion=Deletion.TABLE), views.question, private=True
        )


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Tables(client))
