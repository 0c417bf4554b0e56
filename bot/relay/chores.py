"""Background work that is asked for often, and done now and then."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable

from bot.relay.background import UNREACHABLE, Background
from bot.store.database import Unsaved

log = logging.getLogger(__name__)
_RETRY_SECONDS = (10, 30, 120, 600)


class Chore:
    """Runs once for all the asking since it last began, `pause` seconds apart, and again if it fails."""

    def __init__(
        self, name: str, work: Callable[[], Awaitable[None]], background: Background, pause: float
    ) -> None:
        self._name, self._work, self._background = name, work, background
        self.pause, self.is_busy = pause, False
        self._due, self._ran_at, self._failures = False, -math.inf, 0

    def ask(self) -> None:
        self._due = True
        if not self.is_busy and not self._background.is_stopped:
            self.is_busy = True
            self._background.start(self._run())

    async def _run(self) -> None:
        try:
            while self._due:
                await asyncio.sleep(max(self._ran_at + self.pause - time.monotonic(), 0))
                self._due, self._ran_at = False, time.monotonic()
                await self._work()
                self._failures = 0
        except (*UNREACHABLE, Unsaved) as error:
            log.warning("%s not updated: %s", self._name, error)
            if self._failures < len(_RETRY_SECONDS):
                asyncio.get_running_loop().call_later(_RETRY_SECONDS[self._failures], self.ask)
            self._failures += 1
        finally:
            self.is_busy = False
