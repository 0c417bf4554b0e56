"""Trouble to put in the way of the bot's requests."""

import asyncio
import math
import re
from dataclasses import dataclass

from standin.world import Json


@dataclass
class Fault:
    """Strikes requests whose "METHOD /path" holds the pattern. With no status, it only delays them."""

    pattern: str
    status: int | None = None
    code: int = 0
    times: float = math.inf
    delay: float = 0
    retry_after: float = 0.2  # of a 429
    text: str = "An injected fault"
    applied: bool = False  # Discord acts on the request, and only its answer goes wrong
    answer_delay: float = 0  # Discord acts at once, and its answer is held up for this long
    hang_up: bool = False  # no answer at all: the connection is closed
    hold: asyncio.Event | None = None  # the request waits until this is set
    hits: int = 0
    only_files: bool = False  # it strikes only uploads

    def strikes(self, request: str, has_files: bool = False) -> bool:
        if (
            self.hits >= self.times
            or (self.only_files and not has_files)
            or not re.search(self.pattern, request)
        ):
            return False
        self.hits += 1
        return True

    async def wait(self) -> None:
        await asyncio.sleep(self.delay)
        if self.hold:
            await self.hold.wait()

    def body(self) -> Json:
        limit = {"retry_after": self.retry_after, "global": False} if self.status == 429 else {}
        return {"code": self.code, "message": self.text} | limit
