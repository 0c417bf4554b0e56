"""Taking in a pasted stat block, for an NPC or a character alike."""

from functools import partial

import discord

from bot.game.creatures import pasting
from bot.relay.hub import Relay
from bot.rules.parsing.tidying import read_name
from bot.ui.creatures.paste_messages import FORM_ROOM, PasteForm, cut_short
from bot.ui.text import size


async def paste(
    relay: Relay, interaction: discord.Interaction, text: str | None, name: str | None, *, as_character: bool
) -> None:
    """Preview the text, or with none, open a form for it."""
    async with relay.call(interaction, private=True) as call:
        await call.read(partial(pasting.require_may_paste, as_character=as_character))
        if text is None:
            await call.open_form(PasteForm(name and read_name(name), as_character=as_character))
            return
        # On the reader's thread, so that neither the event loop nor the one writer waits for it.
        read = (await call.read(lambda _: pasting.read(text, name, as_character=as_character))).result
        if interaction.type is discord.InteractionType.modal_submit and size(text) >= FORM_ROOM:
            read = cut_short(read)
        await call.show(await call.act(partial(pasting.preview, paste=read)))
