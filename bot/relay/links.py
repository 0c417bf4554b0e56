"""Recording which message showed each log entry."""

import asyncio
import contextlib
import time
from functools import partial

from bot.relay.background import Background
from bot.store import log
from bot.store.database import Database, Unsaved


class Links:
    """Saved in batches, so that an action costs one synced commit and not two. A crash loses only links."""

    def __init__(self, db: Database, background: Background, pause: float) -> None:
        self._db, self._background, self._pause = db, background, pause
        self._waiting: list[tuple[int, int]] = []
        self._not_before = 0.0

    def note(self, entry_id: int, message_id: int) -> None:
        self._waiting.append((message_id, entry_id))
        if len(self._waiting) == 1:
            self._background.start(self._save_soon())

    async def _save_soon(self) -> None:
        await asyncio.sleep(max(self._not_before - time.monotonic(), 0))
        self._not_before = time.monotonic() + self._pause
        await self.save()

    async def save(self) -> None:
        batch, self._waiting = self._waiting, []
        if batch:
            with contextlib.suppress(Unsaved):
                await self._db.write(partial(log.link, messages=batch))
