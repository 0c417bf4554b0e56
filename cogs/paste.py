"""A pasted stat block's form and preview."""

from functools import partial

from discord import Interaction
from discord.ext import commands

from bot.game.creatures import pasting
from bot.relay import paste_preview
from bot.relay.cog import TableCog, chosen, on_tap, typed
from bot.relay.refused_forms import filled_in
from bot.rules.stat_blocks.form_fields import FIELD_ROOM, join_fields
from bot.ui.forms import boxes_of, make_form
from bot.ui.taps import PasteTap
from bot.ui.text import size


class Pasting(TableCog):
    @on_tap(PasteTap.PASTED)
    async def read_form(self, interaction: Interaction, as_character: int) -> None:
        form = filled_in(interaction)
        name = form.get("name", "").strip() or None
        boxes = boxes_of(form)
        await paste_preview.paste(
            self.relay,
            interaction,
            join_fields(boxes),
            name,
            as_character=bool(as_character),
            may_be_cut=size(boxes[-1]) >= FIELD_ROOM,
        )

    @on_tap(PasteTap.WHICH)
    async def choose(self, interaction: Interaction, paste_id: int, step: int) -> None:
        play = partial(pasting.choose, paste_id=paste_id, step=step, index=int(chosen(interaction)[0]))
        await self.act(interaction, play, private=True, in_place=True)

    @on_tap(PasteTap.NAME)
    async def ask_name(self, interaction: Interaction, paste_id: int, step: int) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.read(partial(pasting.own_paste, paste_id=paste_id, step=step))
            await call.open_form(make_form(PasteTap.NAMED, paste_id, step))

    @on_tap(PasteTap.NAMED)
    async def rename(self, interaction: Interaction, paste_id: int, step: int) -> None:
        play = partial(pasting.rename, paste_id=paste_id, step=step, name=typed(interaction))
        await self.act(interaction, play, private=True, in_place=True)

    @on_tap(PasteTap.KEEP)
    async def keep(self, interaction: Interaction, paste_id: int, step: int) -> None:
        async with self.relay.call(interaction, private=True) as call:
            await call.close_question(await call.act(partial(pasting.keep, paste_id=paste_id, step=step)))

    @on_tap(PasteTap.DISCARD)
    async def discard(self, interaction: Interaction, paste_id: int) -> None:
        await self.act(interaction, partial(pasting.discard, paste_id=paste_id), private=True, in_place=True)


async def setup(client: commands.AutoShardedBot) -> None:
    await client.add_cog(Pasting(client))
