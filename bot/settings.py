"""Settings, from the environment or the working folder's .env."""

import os
import re
import stat
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from bot.rules.parsing.matching import closest

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
_NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_PATH",
    "BACKUP_FOLDER",
    "COMMANDS_PER_MINUTE",
    "LOG_LEVEL",
    "SHARD_COUNT",
    "SHARD_IDS",
)
_OFF = ("off", "no", "none", "false", "0", "never", "disabled")
_ON = ("on", "yes", "true", "1", "enabled")
_USUAL_BACKUP_FOLDER = Path("backups")
# $NAME, ${NAME}, ${NAME:-otherwise}, and Windows' %NAME%.
_VARIABLE = re.compile(r"\$([A-Za-z_]\w*)|\$\{(\w+)(?::-([^}]*))?\}|%([A-Za-z_]\w*)%", re.ASCII)


class BadSetting(Exception):
    """The message names the setting and how to mend it. It never holds the token."""


def shard_of(guild_id: int | None, shard_count: int) -> int:
    """The shard that Discord sends a server's commands to. Direct messages go to the first."""
    return ((guild_id or 0) >> 22) % shard_count


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_path: Path = Path("highcard.db")
    commands_per_minute: int = 1000
    shard_count: int = 1
    shard_ids: tuple[int, ...] = (0,)
    log_level: str = "INFO"
    backup_folder: Path | None = _USUAL_BACKUP_FOLDER  # None turns the daily backup off

    @property
    def backups(self) -> Path:
        """Where backups are kept, and looked for. A relative folder is beside the database."""
        return self.database_path.parent / (self.backup_folder or _USUAL_BACKUP_FOLDER)

    def serves(self, guild_id: int | None) -> bool:
        return shard_of(guild_id, self.shard_count) in self.shard_ids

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


def _variable_in(found: re.Match[str]) -> str:
    return found[1] or found[2] or found[4]


def _expand(name: str, text: str, environ: Mapping[str, str], typed: Mapping[str, str]) -> str:
    def value_of(found: re.Match[str]) -> str:
        variable = _variable_in(found)
        others = {key: value for key, value in typed.items() if key != name}
        if value := environ.get(variable) or others.get(variable.upper()):
            return _expand(variable.upper(), value, environ, others) if variable not in environ else value
        if found[3] is None:
            raise BadSetting(f"{name} uses a variable that is not set. Write its value out in full.")
        return found[3]

    return _VARIABLE.sub(value_of, text)


def _as_written(name: str, environ: Mapping[str, str], typed: Mapping[str, str]) -> str:
    return (environ.get(name) or typed.get(name) or "").strip().strip("\"'“”‘’")


def _is_literal(path: str, folder: Path) -> bool:
    """Return whether a file exists under a name such as $HOME/hc.db, which must then not be expanded."""
    return bool(_VARIABLE.search(path)) and os.path.isfile(folder / os.path.expanduser(path))


def doubts(folder: Path | None = None, environ: Mapping[str, str] = os.environ) -> list[str]:
    """What is passed over in .env, or may not mean what it seems to."""
    folder = folder or Path.cwd()
    typed, found = _read(folder / ".env"), []
    used = {_variable_in(use).upper() for value in typed.values() for use in _VARIABLE.finditer(value)}
    for name in (name for name in typed if name not in _NAMES and name not in used):
        close = closest(name, _NAMES, 0.5)
        advice = f"Did you mean {close[0]}?" if close else ".env.example lists the settings."
        # Anything unlike a name may be a token, pasted in the wrong place.
        shown = name if re.fullmatch(r"[A-Z_-]{1,30}", name) else "A name"
        found.append(f"{shown} in .env is not a setting, and is ignored. {advice}")
    if not typed and os.path.isfile(folder / ".env.txt"):
        found.append(".env.txt is ignored. Rename it to .env, without the .txt that an editor added.")
    if _is_literal(_as_written("DATABASE_PATH", environ, typed), folder):
        found.append("DATABASE_PATH is not expanded, because a database exists under that very name.")
    if typed.get("DISCORD_TOKEN") and _is_public(folder / ".env"):
        found.append("Everyone on this machine can read .env. Give it to the bot's user, with mode 600.")
    return found


def load_settings(folder: Path | None = None, environ: Mapping[str, str] = os.environ) -> Settings:
    folder = folder or Path.cwd()
    typed = _read(folder / ".env")

    def setting(name: str) -> str:
        text = _as_written(name, environ, typed)
        if name == "DATABASE_PATH" and _is_literal(text, folder):
            return text
        return _expand(name, text, environ, typed)

    defaults = Settings()
    shard_count = _number("SHARD_COUNT", setting("SHARD_COUNT"), defaults.shard_count, 10_000)
    log_level = setting("LOG_LEVEL").upper() or defaults.log_level
    if log_level not in _LOG_LEVELS:
        raise BadSetting(f"LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    per_minute = setting("COMMANDS_PER_MINUTE")
    return Settings(
        token=re.sub(r"(?i)^bot\s+", "", setting("DISCORD_TOKEN")),
        database_path=_path("DATABASE_PATH", setting("DATABASE_PATH")) or defaults.database_path,
        backup_folder=_backup_folder(setting("BACKUP_FOLDER")),
        commands_per_minute=_number("COMMANDS_PER_MINUTE", per_minute, defaults.commands_per_minute, 10**9),
        shard_count=shard_count,
        shard_ids=_shard_ids(setting("SHARD_IDS"), shard_count),
        log_level=log_level,
    )


def is_set(name: str) -> bool:
    return bool(_as_written(name, os.environ, _read(Path.cwd() / ".env")))


def keep_env_private() -> None:
    """Stop other users reading .env, which `cp` makes readable by all, and which holds the token."""
    path = Path.cwd() / ".env"
    if _is_public(path):
        with suppress(OSError):  # it is another user's, and `doubts` says so
            path.chmod(0o600)


def _is_public(path: Path) -> bool:
    return os.name == "posix" and os.path.isfile(path) and bool(path.stat().st_mode & stat.S_IROTH)


def _path(name: str, text: str) -> Path | None:
    if re.search(r"[\x00-\x1f]", text):
        raise BadSetting(f"{name} has a backslash inside double quotes. Remove the quotes, or use /.")
    try:
        os.fsencode(text)
        return Path(text).expanduser() if text else None
    except UnicodeEncodeError:
        raise BadSetting(f"{name} has a letter that this locale lacks. Set PYTHONUTF8=1.") from None
    except RuntimeError:
        raise BadSetting(f"{name} starts with a ~ that is no one's home. Give the full path.") from None


def _backup_folder(text: str) -> Path | None:
    if text.lower() in _OFF:
        return None
    if text.lower() in _ON:
        return _USUAL_BACKUP_FOLDER
    return _path("BACKUP_FOLDER", text) or _USUAL_BACKUP_FOLDER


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
