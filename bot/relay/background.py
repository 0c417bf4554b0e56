"""Tasks that no reply waits for."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import aiohttp
import discord

from bot.store.database import Unsaved

log = logging.getLogger(__name__)

# Whatever a request to Discord can fail with.
UNREACHABLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_RETRY_SECONDS = (10, 30, 120, 600)


class Background:
    """Keeps each task alive, and logs any that fails."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()
        self.is_stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background work failed", exc_info=error)

    async def stop(self, grace: float = 0) -> None:
        """Cancel whatever is still running after `grace` seconds."""
        self.is_stopped = True
        if self._tasks and grace:
            await asyncio.wait(self._tasks, timeout=grace)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Chore:
    """Background work that is asked for often, and done at most once in `pause` seconds.

    One run serves every request since the last. A run that Discord or the disk spoils is tried again.
    """

    def __init__(
        self, name: str, work: Callable[[], Awaitable[None]], background: Background, pause: float
    ) -> None:
        self._name = name
        self._work = work
        self._background = background
        self.pause = pause
        self.is_busy = False
        self._is_due = False
        self._ran_at = -math.inf
        self._failures = 0

    def ask(self) -> None:
        self._is_due = True
        if not self.is_busy and not self._background.is_stopped:
            self.is_busy = True
            self._background.start(self._run())

    async def _run(self) -> None:
        try:
            while self._is_due:
                await asyncio.sleep(max(self._ran_at + self.pause - time.monotonic(), 0))
                self._is_due = False
                self._ran_at = time.monotonic()
                await self._work()
                self._failures = 0
        except (*UNREACHABLE, Unsaved) as error:
            log.warning("%s not updated: %s", self._name, error)
            if self._failures < len(_RETRY_SECONDS):
                asyncio.get_running_loop().call_later(_RETRY_SECONDS[self._failures], self.ask)
            self._failures += 1
        finally:
            self.is_busy = False
