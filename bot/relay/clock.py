"""Discord's time, since the host's clock may be wrong."""

import time
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

# An id holds whole milliseconds, and a Date header whole seconds.
_ID_PRECISION, _DATE_PRECISION = 0.001, 1.0


def made_at(discord_id: int) -> float:
    """Return the time at which Discord made an id."""
    return discord.utils.snowflake_time(discord_id).timestamp()


def host_time() -> float:
    return discord.utils.utcnow().timestamp()


class Clock:
    """The host's clock, corrected by the times that Discord's answers hold."""

    def __init__(self) -> None:
        self._ahead_of_host = 0.0
        self._booted_at = time.time() - time.monotonic()

    def now(self) -> float:
        return host_time() + self._ahead_of_host

    def bounds(self) -> tuple[int, int]:
        """Return the earliest and the latest that it may be, even if the host's clock has jumped."""
        early, late = sorted((time.time(), self._booted_at + time.monotonic()))
        return int(early), int(late)

    def check_against_id(self, new_id: int, asked_at: float) -> None:
        """Correct the clock by an id that Discord made for a request sent at `asked_at`, by `host_time`."""
        self._check(made_at(new_id), _ID_PRECISION, asked_at)

    def _check(self, stated: float, precision: float, asked_at: float) -> None:
        # Discord read its clock at some point of the round trip, so a slow trip proves little.
        least_ahead = stated - host_time()
        most_ahead = stated + precision - asked_at
        if not least_ahead <= self._ahead_of_host <= most_ahead:
            # A fast clock only defers too soon. A slow one would play commands that have expired.
            self._ahead_of_host = most_ahead
        self._booted_at = self.now() - time.monotonic()

    def check_at_login(self) -> aiohttp.TraceConfig:
        """Return a trace that checks the clock against the date on Discord's first answer."""

        async def note_start(session: aiohttp.ClientSession, request: SimpleNamespace, _: object) -> None:
            request.asked_at = host_time()

        async def read_date(
            session: aiohttp.ClientSession, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
        ) -> None:
            if date := end.response.headers.get("Date"):
                session.trace_configs.clear()  # ids are more precise, and take over from here
                self._check(parsedate_to_datetime(date).timestamp(), _DATE_PRECISION, request.asked_at)

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(note_start)
        trace.on_request_end.append(read_date)
        return trace
