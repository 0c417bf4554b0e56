"""A first response whose receipt says little."""

import aiohttp
import pytest
from discord.webhook.async_ import async_context


def intercept(monkeypatch, instead):
    adapter = type(async_context.get())
    request = adapter.request

    async def intercepted(self, route, *arguments, **named):
        return await instead(route, lambda: request(self, route, *arguments, **named))

    monkeypatch.setattr(adapter, "request", intercepted)


@pytest.mark.parametrize("reachable", [True, False])
async def test_a_receipt_with_no_id_still_shows_the_result_once(game, monkeypatch, reachable):
    async def instead(route, request):
        if route.method == "GET" and not reachable:
            raise aiohttp.ClientConnectionError
        answer = await request()
        if route.path.endswith("callback"):
            return {"interaction": {"id": answer["interaction"]["id"]}}
        return answer

    intercept(monkeypatch, instead)
    await game.run(game.ann, "check")
    (shown,) = game.channel.history(viewer=game.ann)
    assert game.sql("SELECT message_id FROM entries") == [(shown.id if reachable else None,)]
