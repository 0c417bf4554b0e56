"""/table."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeVar, cast

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.campaign import deletions, exporting, gms, house_rules, importing, linking
from bot.relay import channel_access, job_runner
from bot.relay.admission import candidate, table_of
from bot.relay.cog import TableCog, on_tap
from bot.relay.command_options import TableChannel, options
from bot.rules.house import RULES
from bot.ui.taps import LinkTap, Tap
from bot.ui.troubles import doctor

F = TypeVar("F", bound=Callable[..., Any])


def _an_option_for_each_rule(command: F) -> F:
    """Spell out a command's **choices as one option for each house rule, as discord.py reads signatures."""
    signature = inspect.signature(command)
    literal = cast(Any, Literal)
    *fixed, _ = signature.parameters.values()
    values = {name: tuple(map(str, rule["meanings"])) for name, rule in RULES.items()}
    rules = [
        inspect.Parameter(
            name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=literal[choices] | None
        )
        for name, choices in values.items()
    ]
    vars(command)["__signature__"] = signature.replace(parameters=[*fixed, *rules])
    return command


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
        await self.act(interaction, partial(gms.seat, add=candidate(add), remove=candidate(remove)))

    @on_tap(Tap.GRANT_SEAT)
    async def grant_seat(self, interaction: Interaction, request_id: int) -> None:
        await self.act(interaction, partial(gms.grant_seat, request_id=request_id), in_place=True)

    @group.command(description="Show the house rules; a GM can change them")  # type: ignore[arg-type]
    @options(
        preset="written restores the defaults; tuned softens rounding, dice and shuffle",
        **{name: rule["about"] for name, rule in RULES.items()},
    )
    @_an_option_for_each_rule
    async def settings(
        self,
        interaction: Interaction,
        preset: Literal["written", "tuned"] | None = None,
        **choices: str | None,
    ) -> None:
        await self.act(interaction, partial(house_rules.settings, preset=preset, choices=choices))

    @group.command(description="List the permissions that the bot lacks in this channel")
    async def doctor(self, interaction: Interaction) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.send(doctor(*await channel_access.examine(interaction)))

    @group.command(description="GM: share another channel's characters, NPCs and history; it asks first")
    @options(to="A channel of the campaign that this one should join")
    async def link(self, interaction: Interaction, to: TableChannel) -> None:
        async with self.relay.call(interaction, private=True) as call:
            table_id = await table_of(interaction, to)
            await call.show(await call.act(partial(linking.ask_to_link, table_id=table_id)))

    @group.command(description="GM: make this channel a table of its own again; it asks first")
    async def unlink(self, interaction: Interaction) -> None:
        await self.act(interaction, linking.ask_to_unlink, private=True)

    @on_tap(LinkTap.CONFIRM)
    async def confirm_link(self, interaction: Interaction, prompt_id: int, step: int = 0) -> None:
        async with self.relay.call(interaction) as call:
            done = await job_runner.act(call, partial(linking.confirm, prompt_id=prompt_id, step=step))
            await call.close_question(done)

    @on_tap(LinkTap.CANCEL)
    async def cancel_link(self, interaction: Interaction, prompt_id: int) -> None:
        await self.act(interaction, partial(linking.cancel, prompt_id=prompt_id), in_place=True)

    @group.command(description="GM: the whole table as a file")
    async def export(self, interaction: Interaction) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await self.relay.files.send(call, exporting.write, exporting.require_may_export)

    @group.command(
        name="import", description="GM: replace this table with an export; it previews and asks first"
    )
    @options(file="A file from /table export")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await self.relay.files.preview(call, file)

    @on_tap(Tap.IMPORT)
    async def confirm_import(self, interaction: Interaction, upload_id: int, step: int = 0) -> None:
        async with self.relay.call(interaction) as call:
            done = await job_runner.act(call, partial(importing.accept, upload_id=upload_id, step=step))
            await call.close_question(done)

    @on_tap(Tap.CANCEL_IMPORT)
    async def cancel_import(self, interaction: Interaction, upload_id: int) -> None:
        async with self.relay.call(interaction) as call:
            await call.show(await call.act(partial(importing.decline, upload_id=upload_id)), in_place=True)
            await self.relay.files.drop_abandoned()

    @group.command(description="GM: delete everything at this table; it asks first")
    async def delete(self, interaction: Interaction) -> None:
        await self.act(interaction, partial(deletions.ask, deletion=deletions.Deletion.TABLE), private=True)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Tables(client))
