"""The `highcard` program."""

import argparse
import asyncio
import importlib.util
import io
import logging
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import discord

from bot import host_jobs
from bot.backup import back_up
from bot.doctor import doctor
from bot.logs import start_logging
from bot.restore import restore
from bot.serve import Offline, serve
from bot.settings import BadSetting, doubts, is_set, keep_env_private, load_settings
from bot.starting import move_to
from bot.store import files
from bot.store.files import Unusable

# sysexits' EX_CONFIG: a quick restart will not mend it, so deploy/back-off waits its longest.
MISCONFIGURED = 78


def _up_to(most: int, text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= most:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}")
    return int(text)


def _channel_id(text: str) -> int:
    """Read a channel's id, its mention, or a link to it or to a message in it."""
    found = re.fullmatch(
        r"(?:<?#|https://[\w.]+/channels/(?:[0-9]+|@me)/)?([0-9]{15,20})(?:>|/[0-9]*)?", text.strip()
    )
    if not found:
        raise argparse.ArgumentTypeError(
            "right-click the channel in Discord, choose Copy Link, and give that"
        )
    return int(found[1])


def _discord_id(text: str) -> int:
    """Read a user's id or mention."""
    found = re.fullmatch(r"(?:<@!?)?([0-9]{1,19})>?", text.strip())
    if not found or not 0 < int(found[1]) < 2**63:
        raise argparse.ArgumentTypeError(
            "give the id, not the name: it is a number such as 123456789012345678"
        )
    return int(found[1])


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        "highcard", description="A Discord bot for an RPG played with a deck of cards."
    )
    commands = main.add_subparsers(dest="command", required=True)
    play = commands.add_parser("serve", help="connect to Discord and play")
    play.add_argument("--fresh", action="store_true", help="begin a new database beside a lost one's backups")
    play.add_argument(
        "--require-database-path",
        action="store_true",
        help="refuse to start unless DATABASE_PATH is set, for hosts whose own disk is thrown away",
    )
    practice = commands.add_parser("practice", help="play in the browser, with no Discord account")
    practice.add_argument("--port", type=lambda text: _up_to(65535, text), help="default: any free port")
    practice.add_argument("--no-browser", action="store_true", help="only print the address")
    check = commands.add_parser("doctor", help="check the settings, the database, its backups and the token")
    check.add_argument(
        "--channel", type=_channel_id, metavar="ID", help="also try posting in this channel: its id or link"
    )
    copy = commands.add_parser("backup", help="copy the database, even while the bot runs")
    copy.add_argument(
        "destination", nargs="?", type=Path, help="a folder or a new .db file; default: the backup folder"
    )
    copy.add_argument(
        "--keep", type=lambda text: _up_to(10_000, text), help="delete all but this many in the folder"
    )
    bring_back = commands.add_parser("restore", help="replace the database with a backup")
    bring_back.add_argument(
        "file", nargs="?", type=Path, help="a backup, or a folder of them; default: the latest"
    )
    forget = commands.add_parser(
        "forget", help="delete everything about one person, as /privacy forget-me does"
    )
    forget.add_argument("user_id", type=_discord_id, metavar="USER_ID")
    move = commands.add_parser("move-to", help="hand the database to another Discord application")
    move.add_argument("application_id", type=_discord_id, metavar="APPLICATION_ID")
    commands.add_parser("drop-unserved", help="delete the tables of shards that this process does not run")
    return main


def usual_command() -> str:
    """What scripts/run does when it is given no command."""
    try:
        return "serve" if load_settings().token else "practice"
    except BadSetting:
        return "serve"  # which says what is wrong


def _practise(port: int | None, open_browser: bool) -> None:
    if importlib.util.find_spec("simcord") is None:
        raise BadSetting("The practice table needs its extra packages. In a clone, run: scripts/run practice")
    from bot.practice import practice

    start_logging("WARNING")
    try:
        asyncio.run(practice(port, open_browser))
    except OSError as error:
        raise BadSetting(
            f"The practice table could not open ({error.strerror}). Try another --port."
        ) from None


def _serve(options: argparse.Namespace) -> None:
    settings = load_settings()
    if options.require_database_path and not is_set("DATABASE_PATH"):
        raise BadSetting(
            "DATABASE_PATH is not set, and a Procfile host throws its own disk away at each restart, with "
            "every table on it. Attach a persistent volume, and set DATABASE_PATH to a file there."
        )
    start_logging(settings.log_level, settings.token)
    for doubt in doubts():
        logging.getLogger(__name__).warning(doubt)
    asyncio.run(serve(settings, fresh=options.fresh))


def _work_on_database(options: argparse.Namespace) -> list[str]:
    """Run one of the commands that need no Discord, and return the lines to print."""
    for doubt in doubts():
        print(doubt, file=sys.stderr)
    settings = load_settings()
    match options.command:
        case "restore":
            return restore(settings, options.file)
        case "forget":
            return host_jobs.forget(settings, options.user_id)
        case "drop-unserved":
            return host_jobs.drop_unserved(settings)
        case "move-to":
            return move_to(settings, options.application_id)
        case _:
            with files.explaining(f"{settings.database_path} can't be read", "Check its permissions."):
                files.refuse_stale_log(settings.database_path)
            return [str(back_up(settings, options.destination, options.keep))]


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a bot's name may not fit the terminal's encoding
    # The bot has no voice, and these warnings would open every log.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    keep_env_private()
    try:
        match options.command:
            case "doctor":
                return 0 if doctor(options.channel) else 1
            case "practice":
                _practise(options.port, open_browser=not options.no_browser)
            case "serve":
                _serve(options)
            case _:
                print(*_work_on_database(options), sep="\n")
    except (BadSetting, Unusable, Offline) as problem:
        print(problem, file=sys.stderr)
        return 1 if isinstance(problem, Offline) else MISCONFIGURED
    except KeyboardInterrupt:
        pass
    return 0
