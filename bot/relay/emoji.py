"""The card faces, as application emoji."""

import asyncio
import logging

import discord

from bot.relay.background import UNREACHABLE
from bot.rules.cards import DECK, Card
from bot.ui.card_style import art_of, emoji_name

log = logging.getLogger(__name__)
_FIRST_RETRY, _LONGEST_RETRY = 60, 6 * 60 * 60
_RECOUNT_SECONDS = 15 * 60


async def _list_existing(client: discord.Client, emoji: dict[Card, str]) -> None:
    existing = {found.name: str(found) for found in await client.fetch_application_emojis()}
    emoji.clear()
    for card in DECK:
        if emoji_name(card) in existing:
            emoji[card] = existing[emoji_name(card)]


async def _upload_missing(client: discord.Client, emoji: dict[Card, str]) -> None:
    for card in DECK:
        if card not in emoji:
            created = await client.create_application_emoji(name=emoji_name(card), image=art_of(card))
            emoji[card] = str(created)


async def stock(client: discord.Client, emoji: dict[Card, str], *, upload: bool) -> None:
    """Fill `emoji` as faces become available; until then, cards are text. One process of many uploads."""
    wait = _FIRST_RETRY
    before = dict(emoji)
    while True:
        try:
            await _list_existing(client, emoji)
            if upload:
                await _upload_missing(client, emoji)
        except UNREACHABLE as error:
            log.warning("card emoji unavailable, so cards are text; trying again in %d s: %s", wait, error)
        if len(emoji) == len(DECK):
            if emoji != before:
                log.info("card emoji ready")
            return
        await asyncio.sleep(wait)
        wait = min(wait * 2, _LONGEST_RETRY)


async def keep_stocked(client: discord.Client, emoji: dict[Card, str], *, upload: bool) -> None:
    """Count the emoji again now and then, as Discord sends no word when one is deleted."""
    while True:
        await stock(client, emoji, upload=upload)
        await asyncio.sleep(_RECOUNT_SECONDS)
