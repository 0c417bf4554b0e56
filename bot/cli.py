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

from bot.backup import backup
from bot.doctor import doctor
from bot.logs import start_logging
from bot.serve import Offline, serve
from bot.settings import BadSetting, doubts, load_settings
from bot.store.files import Unusable

# sysexits' EX_CONFIG: a quick restart will not mend it, so deploy/back-off waits its longest.
MISCONFIGURED = 78


def _up_to(most: int, text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= most:
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}")
    return int(text)


def _channel_id(text: str) -> int:
    """An id, a mention of the channel, or a link to it or to a message in it."""
    found = re.fullmatch(
        r"(?:<?#|https://[\w.]+/channels/(?:[0-9]+|@me)/)?([0-9]{15,20})(?:>|/[0-9]*)?", text.strip()
    )
    if not found:
        raise argparse.ArgumentTypeError(
            "right-click the channel in Discord, choose Copy Link, and give that"
        )
    return int(found[1])


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(
        "highcard", description="A Discord bot for an RPG played with a deck of cards."
    )
    commands = main.add_subparsers(dest="command", required=True)
    commands.add_parser("serve", help="connect to Discord and play")
    practice = commands.add_parser("practice", help="play in the browser, with no Discord account")
    practice.add_argument("--port", type=lambda text: _up_to(65535, text), help="default: any free port")
    practice.add_argument("--no-browser", action="store_true", help="only print the address")
    check = commands.add_parser("doctor", help="check the settings, the database and the token")
    check.add_argument(
        "--channel", type=_channel_id, metavar="ID", help="also try posting in this channel: its id or link"
    )
    copy = commands.add_parser("backup", help="copy the database, even while the bot runs")
    copy.add_argument(
        "destination", nargs="?", type=Path, help="a folder or a new .db file; default: backups/"
    )
    copy.add_argument(
        "--keep", type=lambda text: _up_to(10_000, text), help="delete all but this many in the folder"
    )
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


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a bot's name may not fit the terminal's encoding
    # The bot has no voice, and these warnings would open every log.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        if options.command == "doctor":
            return 0 if doctor(options.channel) else 1
        if options.command == "practice":
            _practise(options.port, not options.no_browser)
        elif options.command == "backup":
            for doubt in doubts():
                print(doubt, file=sys.stderr)
            print(backup(load_settings().database_path, options.destination, options.keep))
        else:
            settings = load_settings()
            start_logging(settings.log_level, settings.token)
            for doubt in doubts():
                logging.getLogger(__name__).warning(doubt)
            asyncio.run(serve(settings))
    except (BadSetting, Unusable, Offline) as problem:
        print(problem, file=sys.stderr)
        return 1 if isinstance(problem, Offline) else MISCONFIGURED
    except KeyboardInterrupt:
        pass
    return 0
