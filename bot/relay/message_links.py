"""Recording which message showed each log entry, and each prompt."""

import asyncio
import contextlib
import time

from bot.relay.background import Background
from bot.store import log, prompts
from bot.store.database import Database, Tx, Unsaved


class MessageLinks:
    """Saves them in batches, so that an action costs one synced commit and not two.

    A crash loses only the links of the last batch.
    """

    def __init__(self, db: Database, background: Background, pause: float) -> None:
        self._db = db
        self._background = background
        self._pause = pause
        self._entries: list[tuple[int, int]] = []  # message id, entry id
        self._prompts: list[tuple[int, int, int]] = []  # prompt id, channel id, message id
        self._prompts_being_saved: list[tuple[int, int, int]] = []
        self._not_before = 0.0

    def note(self, entry_id: int, message_id: int) -> None:
        self._begin_batch()
        self._entries.append((message_id, entry_id))

    def note_prompt(self, prompt_id: int, channel_id: int, message_id: int) -> None:
        self._begin_batch()
        self._prompts.append((prompt_id, channel_id, message_id))

    def unsaved(self, prompt_id: int | None) -> list[tuple[int, int]]:
        """Return the channel and message ids of a prompt that the database may not know of yet."""
        return [
            (channel_id, message_id)
            for noted_id, channel_id, message_id in self._prompts_being_saved + self._prompts
            if noted_id == prompt_id
        ]

    def _begin_batch(self) -> None:
        if not (self._entries or self._prompts):
            self._background.start(self._save_soon())

    async def _save_soon(self) -> None:
        await asyncio.sleep(max(self._not_before - time.monotonic(), 0))
        self._not_before = time.monotonic() + self._pause
        await self.save()

    async def save(self) -> None:
        if not (self._entries or self._prompts):
            return
        entry_links, self._entries = self._entries, []
        prompt_links, self._prompts = self._prompts, []
        self._prompts_being_saved = prompt_links

        def link(db: Tx) -> None:
            log.link(db, entry_links)
            prompts.link(db, prompt_links)

        with contextlib.suppress(Unsaved):
            await self._db.write(link)
