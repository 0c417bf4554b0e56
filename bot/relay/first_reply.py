"""The message that first answers an interaction, packed ahead of its sending.

discord.py's own methods pack a message only as they send it, and then parse the whole of its echo.
"""

from typing import Any

import discord
from discord import InteractionResponseType
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.ui.mentions import MENTIONS
from bot.ui.reply import Reply, components_of

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"
_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_WITH_RECEIPT = {"with_response": "1"}


class FirstReply:
    def __init__(self, interaction: discord.Interaction, reply: Reply) -> None:
        self._interaction, self.reply = interaction, reply
        self._route = Route("POST", _PATH, webhook_id=interaction.id, webhook_token=interaction.token)
        self._message = {
            "content": reply.content and MENTIONS.in_text(reply.content),
            "embeds": [one.to_dict() for one in MENTIONS.in_embeds(reply.embeds)],
            "components": components_of(reply.rows),
        }

    def _payload(self, editing: bool) -> dict[str, Any]:
        kind = InteractionResponseType.message_update if editing else InteractionResponseType.channel_message
        mentions: dict[str, list[int]] = {"parse": []}
        if self.reply.ping and not editing:
            mentions["users"] = [self.reply.ping]
        message: dict[str, Any] = {**self._message, "allowed_mentions": mentions}
        if self.reply.private and not editing:
            message["flags"] = _EPHEMERAL
        return {"type": kind.value, "data": message}

    async def send(self, *, editing: bool) -> int | None:
        """The message's id, if Discord gives it. With `editing`, it takes the place of the tapped message."""
        assert not self.reply.file, "a file follows a deferral"
        interaction, http = self._interaction, self._interaction.client.http
        payload = self._payload(editing)
        receipt = await async_context.get().request(
            self._route,
            interaction._session,
            payload=payload,
            params=_WITH_RECEIPT,
            proxy=http.proxy,
            proxy_auth=http.proxy_auth,
        )
        interaction.response._response_type = InteractionResponseType(payload["type"])
        message_id = receipt and receipt["interaction"].get("response_message_id")
        return int(message_id) if message_id else None
