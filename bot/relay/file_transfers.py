"""Exports going out and coming in."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from typing import IO

import discord

from bot.game import action
from bot.game.action import Done, Play
from bot.game.campaign import export_reader, importing
from bot.game.core.scene import Scene
from bot.relay import job_runner
from bot.relay.background import UNREACHABLE
from bot.relay.call import Call
from bot.relay.scheduler import Progress, read_in_slices, write_in_slices
from bot.relay.services import Services
from bot.rules.errors import Illegal, Invalid, Refusal
from bot.store import uploads
from bot.store.database import Unsaved
from bot.store.slices import Work, part

_AT_ONCE = 4  # discord.py holds a whole file in memory while it passes to or from Discord


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, uploads.PIECE_BYTES), b"")


class FileTransfers:
    def __init__(self, relay: Services) -> None:
        self._relay = relay
        self._room = asyncio.Semaphore(_AT_ONCE)

    @asynccontextmanager
    async def _turn(self, call: Call) -> AsyncIterator[None]:
        """Wait for room to pass a file, and make a failure of the temporary folder a plain refusal."""
        assert call.caller
        at_table = self._relay.lock_for(("file", call.caller.table_id))
        if at_table.locked():
            raise Illegal("This table has a file on its way already. Try again when that is done.")
        async with at_table, job_runner.turn_of(self._relay, call.caller), self._room:
            try:
                yield
            except OSError as error:
                raise Unsaved(
                    f"The bot has no room for a temporary file ({error.strerror}), so nothing was done. "
                    "Tell whoever hosts the bot."
                ) from None

    async def send(
        self, call: Call, write: Callable[[Scene], Work[object]], may: Play[object] = lambda scene: None
    ) -> None:
        """Write a file in slices, and send it. `may` refuses whoever has no right to it, before any wait."""
        relay = self._relay
        allowed = await call.read(may)
        start = partial(action.read, caller=await call.admit(), rng=relay.rng, play=write)
        async with AsyncExitStack() as sending:
            async with Progress(call, "Exporting") as progress:
                await sending.enter_async_context(self._turn(call))
                file = await read_in_slices(relay, lambda db: start(db).result, progress)
            await call.show(Done(file, allowed.house, allowed.is_gm))

    async def preview(self, call: Call, attached: discord.Attachment) -> None:
        """Check an attached export, keep it, and ask whether to import it."""
        relay = self._relay
        await call.read(importing.require_may_import)
        export_reader.check_size(attached.size, attached.filename)
        async with Progress(call, "Reading the file") as progress, self._turn(call):
            with tempfile.TemporaryFile() as file:
                size = file.write(await _download(attached))
                contents = await read_in_slices(
                    relay, lambda db: part(importing.examine(_pieces(file), size or 1), 0, 0.95), progress
                )
                done = await call.act(partial(importing.offer, filename=attached.filename, contents=contents))
                upload_id = done.result.id
                await write_in_slices(relay, lambda db: uploads.keep(db, upload_id, _pieces(file)))
        await call.show(done)

    async def drop_abandoned(self) -> None:
        with suppress(Refusal):  # the disk, or a restart; the daily sweep tries again
            await write_in_slices(self._relay, uploads.drop_abandoned)


async def _download(attached: discord.Attachment) -> bytes:
    try:
        return await attached.read()
    except UNREACHABLE:
        raise Invalid("Discord would not hand over that file. Attach it again.") from None
