"""Recording which message showed each log entry, and each prompt."""

import asyncio
import contextlib
import time

from bot.relay.background import Background
from bot.store import log, prompts
from bot.store.database import Database, Tx, Unsaved


class Links:
    """Saved in batches, so that an action costs one synced commit and not two. A crash loses only links."""

    def __init__(self, db: Database, background: Background, pause: float) -> None:
        self._db, self._background, self._pause = db, background, pause
        self._waiting: list[tuple[int, int]] = []
        self._prompts: list[tuple[int, int, int]] = []
        self._saving: list[tuple[int, int, int]] = []
        self._not_before = 0.0

    def note(self, entry_id: int, message_id: int) -> None:
        self._start()
        self._waiting.append((message_id, entry_id))

    def note_prompt(self, prompt_id: int, channel_id: int, message_id: int) -> None:
        self._start()
        self._prompts.append((prompt_id, channel_id, message_id))

    def unsaved(self, prompt_id: int | None) -> list[tuple[int, int]]:
        """The channels and messages of a prompt that the database may not know of yet."""
        return [(one[1], one[2]) for one in (*self._saving, *self._prompts) if one[0] == prompt_id]

    def _start(self) -> None:
        if not (self._waiting or self._prompts):
            self._background.start(self._save_soon())

    async def _save_soon(self) -> None:
        await asyncio.sleep(max(self._not_before - time.monotonic(), 0))
        self._not_before = time.monotonic() + self._pause
        await self.save()

    async def save(self) -> None:
        entries, shown = self._waiting, self._prompts
        if entries or shown:
            self._waiting, self._prompts, self._saving = [], [], shown

            def link(db: Tx) -> None:
                log.link(db, entries)
                prompts.link(db, shown)

            with contextlib.suppress(Unsaved):
                await self._db.write(link)
