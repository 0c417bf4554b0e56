"""Taking in a pasted stat block, for an NPC or a character alike."""

from functools import partial

import discord

from bot.game.creatures import pasting
from bot.relay.hub import Relay
from bot.rules.parsing.tidying import read_name
from bot.ui.creatures.paste_messages import cut_short
from bot.ui.forms import make_form
from bot.ui.taps import PasteTap


async def paste(
    relay: Relay,
    interaction: discord.Interaction,
    text: str | None,
    name: str | None,
    *,
    as_character: bool,
    may_be_cut: bool = False,
) -> None:
    """Preview the text, or with none, open a form for it."""
    async with relay.call(interaction, private=True) as call:
        await call.read(partial(pasting.require_may_paste, as_character=as_character))
        if text is None:
            texts = {"name": read_name(name)} if name else {}
            await call.open_form(make_form(PasteTap.PASTED, int(as_character), texts=texts))
            return
        # On the reader's thread, so that neither the event loop nor the one writer waits for it.
        read = (await call.read(lambda _: pasting.read(text, name, as_character=as_character))).result
        if may_be_cut:
            read = cut_short(read)
        await call.show(await call.act(partial(pasting.preview, paste=read)))
