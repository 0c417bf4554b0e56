"""Tasks that no reply waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import aiohttp
import discord

log = logging.getLogger(__name__)

# Whatever a request to Discord can fail with.
UNREACHABLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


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
        self.is_stopped = True
        if self._tasks and grace:
            await asyncio.wait(self._tasks, timeout=grace)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
