import asyncio

from discord.http import HTTPClient

from bot.relay import rate_limits


async def test_only_a_limit_that_holds_nothing_back_is_forgotten():
    loop = asyncio.get_running_loop()
    http = HTTPClient(loop)
    names = ("never told", "over", "running", "sending", "queued", "just used")
    limits = {name: http.get_ratelimit(name) for name in names}
    for name in names[:-1]:
        limits[name]._last_request -= 60
    limits["over"].expires, limits["running"].expires = loop.time() - 1, loop.time() + 600
    limits["sending"].outgoing = 1
    limits["queued"]._pending_requests.append(loop.create_future())
    rate_limits.forget_idle(http)
    assert [name for name in names if http.get_ratelimit(name) is not limits[name]] == ["never told", "over"]
