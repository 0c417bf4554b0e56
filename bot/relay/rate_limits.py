"""Letting go of rate limits that no longer hold anything back."""

import asyncio

from discord.http import HTTPClient, Ratelimit

_IDLE_SECONDS = 5


def _is_over(limit: Ratelimit, now: float) -> bool:
    in_use = limit.outgoing or limit._pending_requests or now - limit._last_request < _IDLE_SECONDS
    return not in_use and (limit.expires is None or limit.is_expired())


def forget_idle(http: HTTPClient) -> None:
    """discord.py keeps one for each route and channel for five minutes, and searches them all to add one."""
    now = asyncio.get_running_loop().time()
    for key in [key for key, limit in http._buckets.items() if _is_over(limit, now)]:
        del http._buckets[key]
