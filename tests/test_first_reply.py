"""The first response, which the bot packs and sends without discord.py's own methods."""

import aiohttp
import discord
import pytest
from discord import app_commands
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.relay.answering import message_of
from bot.relay.cog import TableCog
from bot.relay.first_reply import FirstReply
from bot.ui.reply import Reply, button, embed


def intercept(monkeypatch, instead):
    adapter = type(async_context.get())
    request = adapter.request

    async def intercepted(self, route, *arguments, **named):
        return await instead(route, lambda: request(self, route, *arguments, **named))

    monkeypatch.setattr(adapter, "request", intercepted)


@pytest.mark.parametrize("editing", [False, True])
@pytest.mark.parametrize(
    "reply",
    [
        Reply(content="@everyone, try /check"),
        Reply([embed("Secret", "See /history show")], private=True),
        Reply([embed("Turn")], [[button("Next", "hc:next:1:2")], []], "<@7>", ping=7),
    ],
)
async def test_it_is_packed_as_discord_py_would(game, reply, editing):
    fields = message_of(reply, editing=editing)
    if reply.private and not editing:
        fields["flags"] = discord.MessageFlags(ephemeral=True)
    theirs = interaction_message_response_params(
        type=7 if editing else 4, previous_allowed_mentions=game.bot.allowed_mentions, **fields
    ).payload
    del theirs["data"]["tts"]
    theirs["data"].setdefault("components", [])
    interaction = discord.Object(1)
    interaction.token = "token"
    assert FirstReply(interaction, reply)._payload(editing) == theirs


@pytest.mark.parametrize("receipt", ["", {"interaction": {}}])
@pytest.mark.parametrize("reachable", [True, False])
async def test_a_receipt_with_no_id_still_shows_the_result_once(game, monkeypatch, receipt, reachable):
    async def instead(route, request):
        if route.method == "GET" and not reachable:
            raise aiohttp.ClientConnectionError
        answer = await request()
        return receipt if route.path.endswith("callback") else answer

    intercept(monkeypatch, instead)
    await game.run(game.ann, "check")
    (shown,) = game.channel.history(viewer=game.ann)
    assert game.sql("SELECT message_id FROM entries") == [(shown.id if reachable else None,)]


async def test_a_reply_that_is_changed_and_sent_again_goes_as_it_is_now(game, monkeypatch):
    class Stubborn(TableCog):
        @app_commands.command(description="Try twice")
        async def twice(self, interaction: discord.Interaction):
            async with self.relay.call(interaction) as call:
                reply = Reply(content="For all")
                await call.send(reply)
                reply.content, reply.private = "For you", True
                await call.send(reply)

    await game.bot.add_cog(Stubborn(game.bot))
    await game.bot.tree.sync()
    failures = [aiohttp.ClientConnectionError] * 2

    async def instead(route, request):
        if failures:
            raise failures.pop()
        return await request()

    intercept(monkeypatch, instead)
    sent = (await game.run(game.ann, "twice")).response
    assert (sent.content, sent.ephemeral) == ("For you", True)
