"""`highcard doctor`: check the settings, the database and the token, and say how to mend each."""

import asyncio
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import discord

from bot.relay.background import UNREACHABLE
from bot.relay.channel_access import invite_link
from bot.serve import TOKEN_REJECTED, why_offline
from bot.settings import BadSetting, Settings, doubts, load_settings
from bot.store import files
from bot.store.files import Unusable
from bot.trial import try_channel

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


async def _discord(settings: Settings, channel_id: int | None) -> bool:
    # Only REST calls, so it is safe beside a running bot and uses up no gateway login.
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        try:
            await asyncio.wait_for(client.login(settings.need_token()), _PATIENCE_SECONDS)
        except BadSetting as problem:
            advice = str(problem)
        except discord.LoginFailure:
            advice = TOKEN_REJECTED
        except UNREACHABLE as error:
            advice = why_offline(error)
        else:
            link = invite_link(client.application_id or 0)
            _say("ok", "token", f"Discord knows it as {client.user}. Invite it with {link}")
            return channel_id is None or await try_channel(client, channel_id, _say)
    _say("FAIL", "token", advice)
    return False


def _say(verdict: str, subject: str, finding: str) -> None:
    print(f"{verdict:<6}{subject}: {finding}", flush=True)


def _report(subject: str, check: Callable[[], str]) -> bool:
    try:
        _say("ok", subject, check())
    except (BadSetting, Unusable) as problem:
        _say("FAIL", subject, str(problem))
        return False
    return True


def _settings() -> str:
    settings = load_settings()
    shards = f"shards {','.join(map(str, settings.shard_ids))} of {settings.shard_count}"
    return f"{shards}, {settings.commands_per_minute:,} commands a minute, log level {settings.log_level}."


def doctor(channel_id: int | None = None) -> bool:
    if not _report("settings", _settings):
        return False
    settings = load_settings()
    for doubt in doubts():
        _say("warn", ".env", doubt)
    database = _report("database", lambda: _database(settings))
    return asyncio.run(_discord(settings, channel_id)) and database
