"""`highcard doctor`: check the settings, the database and the token, and say how to mend each."""

import asyncio
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import discord

from bot import backup, host_jobs, starting
from bot.relay.background import UNREACHABLE
from bot.relay.channel_access import invite_link
from bot.serve import TOKEN_REJECTED, portal_faults, why_offline
from bot.settings import BadSetting, Settings, doubts, load_settings
from bot.store import files
from bot.store.files import Unusable
from bot.trial import try_channel
from bot.ui.text import count

_LOW_DISK = 50 * 2**20
_PATIENCE_SECONDS = 15
_MOST_NAMED = 20


def _say(verdict: str, subject: str, finding: str) -> None:
    print(f"{verdict:<6}{subject}: {finding}", flush=True)


def _check_settings() -> None:
    settings = load_settings()
    shards = f"shards {','.join(map(str, settings.shard_ids))} of {settings.shard_count}"
    limit = f"{settings.commands_per_minute:,} commands a minute"
    _say("ok", "settings", f"{shards}, {limit}, log level {settings.log_level}.")
    for doubt in doubts():
        _say("warn", ".env", doubt)


def _require_room(folder: Path, setting: str) -> None:
    """Check that files can be made in a folder, which need not exist yet."""
    folder = next(parent for parent in (folder, *folder.parents) if parent.exists())
    if not folder.is_dir():
        raise Unusable(f"{folder} is not a folder. Change {setting}.")
    if not os.access(folder, os.W_OK):
        raise Unusable(f"{folder} is not writable. Give it to the bot's user, or change {setting}.")
    if (free := shutil.disk_usage(folder).free) < _LOW_DISK:
        raise Unusable(f"The disk has only {free // 2**20} MiB free. Make room, starting with old backups.")


def _check_database(settings: Settings) -> None:
    path = settings.database_path.resolve()
    files.refuse_stale_log(path)
    starting.refuse_if_lost(settings)
    version = files.inspect(path, thorough=True)
    if path.exists() and not os.access(path, os.W_OK):
        raise Unusable(f"{path} is not writable. Give it to the bot's user, or change DATABASE_PATH.")
    _require_room(path.parent, "DATABASE_PATH")
    if not version:
        _say("ok", "database", f"{path} will be created at the first start.")
        return
    _say("ok", "database", f"{path} is sound (format {version}, {path.stat().st_size / 2**20:.1f} MiB).")
    with files.reading(path) as db:
        unserved = host_jobs.unserved_tables(db, settings)
    if unserved:
        named = ", ".join(map(str, unserved[:_MOST_NAMED]))
        more = f" and {len(unserved) - _MOST_NAMED:,} more" if len(unserved) > _MOST_NAMED else ""
        _say(
            "warn",
            "shards",
            f"These tables are on shards that this process does not run: {named}{more}. They are kept. "
            "If SHARD_IDS is right and another process has them, run: highcard drop-unserved",
        )


def _in_words(seconds: float) -> str:
    if seconds < 2 * 3600:
        return count(int(seconds // 60), "minute")
    if seconds < 2 * backup.DAY:
        return count(int(seconds // 3600), "hour")
    return count(int(seconds // backup.DAY), "day")


def _check_backups(settings: Settings) -> None:
    folder, has_database = settings.backups.resolve(), files.has_contents(settings.database_path)
    age = backup.age_of_latest(settings) if has_database else None
    latest = (
        f"There is none in {folder}." if age is None else f"The latest in {folder} is {_in_words(age)} old."
    )
    if settings.backup_folder is None:
        _say("warn", "backups", f"{latest} BACKUP_FOLDER is off, so the bot makes none.")
        return
    _require_room(folder, "BACKUP_FOLDER")
    if not has_database:
        _say("ok", "backups", f"The bot will make one in {folder} each day.")
    elif age is None or age > backup.DAY + 3600:
        _say("warn", "backups", f"{latest} The bot makes one when it starts; if it is running, see its log.")
    else:
        _say("ok", "backups", latest)


def _check_owner(settings: Settings, application_id: int) -> None:
    if files.has_contents(settings.database_path):
        with files.reading(settings.database_path) as db:
            starting.refuse_another_application(db, application_id)


async def _log_in(client: discord.Client, settings: Settings) -> bool:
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
        return True
    _say("FAIL", "token", advice)
    return False


async def _check_discord(settings: Settings, channel_id: int | None, database_is_sound: bool) -> bool:
    # Only REST calls, so it is safe beside a running bot and uses up no gateway login.
    async with discord.Client(intents=discord.Intents.none(), max_ratelimit_timeout=30) as client:
        if not await _log_in(client, settings):
            return False
        faults = portal_faults(client.application)
        for fault in faults:
            _say("FAIL", "portal", fault)
        passed = not faults
        if database_is_sound:
            passed &= _passes("application", lambda: _check_owner(settings, client.application_id or 0))
        if channel_id is not None:
            passed &= await try_channel(client, channel_id, _say)
        return passed


def _passes(subject: str, check: Callable[[], None]) -> bool:
    """Run a check, and print its failure if it raises one."""
    try:
        with files.explaining("It can't be reached", "Check its path and its folders' permissions."):
            check()
    except (BadSetting, Unusable) as problem:
        _say("FAIL", subject, str(problem))
        return False
    return True


def doctor(channel_id: int | None = None) -> bool:
    """Print a line for each check, and return whether none failed."""
    if not _passes("settings", _check_settings):
        return False
    settings = load_settings()
    database_is_sound = _passes("database", lambda: _check_database(settings))
    files_pass = database_is_sound and _passes("backups", lambda: _check_backups(settings))
    return asyncio.run(_check_discord(settings, channel_id, database_is_sound)) and files_pass
