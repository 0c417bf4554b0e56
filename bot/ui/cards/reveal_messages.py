"""A secret draw, shown to the table."""

from typing import Any

import discord

from bot.game.cards.reveals import RECENT_MINUTES, Revealed
from bot.ui.card_style import CardStyle
from bot.ui.framing import fingerprint_words
from bot.ui.reply import Reply
from bot.ui.results import message_for, shows, tells
from bot.ui.taps import Tap
from bot.ui.text import count


def _others_words(secret: Revealed) -> str:
    return f"{count(secret.other_draws, 'other secret draw')} in the {RECENT_MINUTES} minutes before"


@shows(Revealed)
def revealed(secret: Revealed, style: CardStyle) -> Reply:
    reply = message_for(secret.outcome, style)
    notes = ["Drawn in secret, now revealed"]
    if secret.other_draws:
        notes.append(_others_words(secret))
    if secret.fingerprints:
        notes.append(fingerprint_words(secret.fingerprints))
    reply.embeds[0].set_footer(text=" · ".join(notes))
    return reply


@tells(Revealed)
def _told(secret: Revealed) -> str:
    return f"Revealed: {secret.sentence}" + (f" ({_others_words(secret)})" if secret.other_draws else "")


def no_longer_secret(message: discord.Message) -> Reply:
    """Redraw the private message whose Reveal was tapped, without that button."""
    rows: dict[int | None, list[discord.ui.Item[Any]]] = {}
    view = discord.ui.View.from_message(message, timeout=None)
    for item in view.children:
        if not getattr(item, "custom_id", "").startswith(Tap.REVEAL.id()):
            rows.setdefault(item.row, []).append(item)
    embeds = [embed.set_footer(text="Revealed to the table") for embed in message.embeds]
    return Reply(embeds, list(rows.values()), private=True)
