"""`highcard doctor`: check the settings, the database and the token, and say how to mend each."""

import asyncio
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import discord

from bot.relay.background import UNREACHABLE
from bot.relay.permissions import invite_link
from bot.serve import TOKEN_REJECTED, Offline
from bot.settings import BadSetting, Settings, load_settings
from bot.store import files
from bot.store.files import Unusable

_LOW_DISK = 50 * 2**20
_PATIENCE_SECONDS = 15


def _database(settings: Settings) -> str:
    path = settings.database_path
    try:
        return _examine(path.resolve())
    except OSError as error:
        raise Unusable(
            f"{path} can't be reached ({error.strerror}). Check DATABASE_PATH and its folders' permissions."
        ) from None


def _examine(path: Path) -> str:
    version = files.inspect(path)
    folder = next(parent for parent in path.parents if parent.exists())
    for target in filter(os.path.exists, (folder, path)):
        if not os.access(target, os.W_OK):
            raise Unusable(f"{target} is not writable. Give it to the bot's user, or change DATABASE_PATH.")
    if not folder.is_dir():
        raise Unusable(f"{folder} is not a folder. Change DATABASE_PATH.")
    if (free := shutil.disk_usage(folder).free) < _LOW_DISK:
        raise Unusable(f"The disk has only {free // 2**20} MiB free. Make room, starting with old backups.")
    if not version:
        return f"{path} will be created at the first start."
    return f"{path} is sound (format {version}, {path.stat().st_size / 2**20:.1f} MiB)."


async def _token(settings: Settings) -> str:
    token = settings.need_token()
    # Only REST calls, so it is safe beside a running bot and uses up no gateway login.
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            await asyncio.wait_for(client.login(token), _PATIENCE_SECONDS)
        except discord.LoginFailure:
            raise BadSetting(TOKEN_REJECTED) from None
        except UNREACHABLE:
            raise Offline("Discord could not be reached. Check this machine's network and DNS.") from None
        return f"Discord knows it as {client.user}. Invite it with {invite_link(client.application_id or 0)}"


def _report(subject: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok    {subject}: {check()}")
    except (BadSetting, Unusable, Offline) as problem:
        print(f"FAIL  {subject}: {problem}")
        return False
    return True


def _settings() -> str:
    settings = load_settings()
    shards = f"shards {','.join(map(str, settings.shard_ids))} of {settings.shard_count}"
    return f"{shards}, {settings.commands_per_minute:,} commands a minute, log level {settings.log_level}."


def doctor() -> bool:
    if not _report("settings", _settings):
        return False
    settings = load_settings()
    database = _report("database", lambda: _database(settings))
    return _report("token", lambda: asyncio.run(_token(settings))) and database
