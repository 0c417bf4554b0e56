"""Discord's time, since the host's clock may be wrong."""

import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord

_EPOCH = discord.utils.DISCORD_EPOCH / 1000
# A Date header has whole seconds, and was written a moment ago.
_DATE_ERROR = 2.0


def made_at(discord_id: int) -> float:
    """Every id holds the time at which Discord made it."""
    return (discord_id >> 22) / 1000 + _EPOCH


class Clock:
    def __init__(self) -> None:
        self._ahead = 0.0  # of the host
        self._booted_at = time.time() - time.monotonic()

    def now(self) -> float:
        return discord.utils.utcnow().timestamp() + self._ahead

    def set(self, now: float) -> None:
        self._ahead = now - discord.utils.utcnow().timestamp()
        self._booted_at = now - time.monotonic()

    def bounds(self) -> tuple[int, int]:
        """The earliest and the latest that it may be, even if the host's clock has jumped."""
        early, late = sorted((time.time(), self._booted_at + time.monotonic()))
        return int(early), int(late)

    def set_at_login(self) -> aiohttp.TraceConfig:
        """Reads the date on Discord's first answer, and then leaves the session, to slow no later request."""

        async def read(session: aiohttp.ClientSession, _: object, end: aiohttp.TraceRequestEndParams) -> None:
            if date := end.response.headers.get("Date"):
                session.trace_configs.clear()
                stated = parsedate_to_datetime(date).timestamp()
                if abs(stated - self.now()) > _DATE_ERROR:
                    self.set(stated)

        trace = aiohttp.TraceConfig()
        trace.on_request_end.append(read)
        return trace
