"""Settings, from the environment or the working folder's .env."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


class BadSetting(Exception):
    """The message names the setting and how to mend it. It never holds the token."""


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_path: Path = Path("highcard.db")
    commands_per_minute: int = 1000
    shard_count: int = 1
    shard_ids: tuple[int, ...] = (0,)
    log_level: str = "INFO"

    def need_token(self) -> str:
        if not self.token:
            raise BadSetting(
                "DISCORD_TOKEN is not set. Put your bot's token in .env; .env.example shows how."
            )
        if not re.fullmatch(r"[\w.\-]+", self.token, re.ASCII):
            raise BadSetting(
                "DISCORD_TOKEN holds a space or a symbol that no token has. Copy the token again."
            )
        return self.token


def _read(path: Path) -> dict[str, str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            bindings = list(parse_stream(file))
    except (FileNotFoundError, IsADirectoryError):  # .env is also a common name for a virtualenv
        return {}
    except UnicodeDecodeError:
        raise BadSetting(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise BadSetting(f"{path} can't be read ({error.strerror}). Check its permissions.") from None
    for binding in bindings:
        # dotenv would skip the line, and a skipped DATABASE_PATH starts the bot on an empty database.
        if binding.error or (binding.key and binding.value is None):
            text, line = binding.original
            line += text.removesuffix(text.lstrip()).count("\n")
            raise BadSetting(
                f"Line {line} of {path} is not NAME=value. Check its = and its quotes, and save it as UTF-8."
            )
    return {binding.key.upper(): binding.value or "" for binding in bindings if binding.key}


def load_settings(folder: Path | None = None, environ: Mapping[str, str] = os.environ) -> Settings:
    typed = _read((folder or Path.cwd()) / ".env")

    def setting(name: str) -> str:
        return (environ.get(name) or typed.get(name) or "").strip().strip("\"'“”‘’")

    defaults = Settings()
    shard_count = _number("SHARD_COUNT", setting("SHARD_COUNT"), defaults.shard_count, 10_000)
    log_level = setting("LOG_LEVEL").upper() or defaults.log_level
    if log_level not in _LOG_LEVELS:
        raise BadSetting(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    per_minute = setting("COMMANDS_PER_MINUTE")
    return Settings(
        token=re.sub(r"(?i)^bot\s+", "", setting("DISCORD_TOKEN")),
        database_path=_path(setting("DATABASE_PATH"), defaults.database_path),
        commands_per_minute=_number("COMMANDS_PER_MINUTE", per_minute, defaults.commands_per_minute, 10**9),
        shard_count=shard_count,
        shard_ids=_shard_ids(setting("SHARD_IDS"), shard_count),
        log_level=log_level,
    )


def _path(text: str, default: Path) -> Path:
    if re.search(r"[\x00-\x1f]", text):
        raise BadSetting("DATABASE_PATH has a backslash inside double quotes. Remove the quotes, or use /.")
    try:
        os.fsencode(text)
        return Path(text or default).expanduser()
    except UnicodeEncodeError:
        raise BadSetting("DATABASE_PATH has a letter that this locale lacks. Set PYTHONUTF8=1.") from None
    except RuntimeError:
        raise BadSetting("DATABASE_PATH starts with a ~ that is no one's home. Give the full path.") from None


def _number(name: str, text: str, default: int, most: int) -> int:
    if not text:
        return default
    whole = re.fullmatch(r"[0-9]{1,10}|[0-9]{1,3}(?:[,_\s][0-9]{3}){1,3}", text)
    number = int(re.sub(r"\D", "", text)) if whole else 0
    if not 1 <= number <= most:
        raise BadSetting(f"{name} must be a whole number from 1 to {most:,}, such as {default}.")
    return number


def _shard_ids(text: str, count: int) -> tuple[int, ...]:
    if not text:
        return tuple(range(count))
    ids: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[], "))):
        span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if span is None or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise BadSetting(
                f"SHARD_IDS must list shards below SHARD_COUNT ({count}), such as 0 or 0,1 or 0-3."
            )
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))
