"""Lets the practice table take a command typed or pasted whole, such as "/check dc:15".

Discord does that by itself. The simulator's page only has the picker, and would post the line as chat.
"""

import asyncio
import contextlib
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import simcord
from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.rules.errors import Invalid
from bot.rules.typed.text import pick, quoted
from bot.ui.text import safe

T = TypeVar("T")
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def _value(option: app_commands.Parameter, text: str, people: Sequence[Any]) -> object:
    try:
        match option.type:
            case AppCommandOptionType.integer:
                return int(text)
            case AppCommandOptionType.number:
                return float(text)
            case AppCommandOptionType.boolean:
                return _TRUTH[text.lower()]
            case AppCommandOptionType.user | AppCommandOptionType.mentionable:
                return pick(text.lstrip("@"), people, lambda person: str(person.name), "player")
            case _:
                return text.lower() if option.choices else text
    except (ValueError, KeyError):
        raise Invalid(f"{quoted(text)} does not suit {option.display_name}: {option.description}.") from None


def read_command(
    line: str, tree: app_commands.CommandTree[Any], people: Sequence[Any]
) -> tuple[str, dict[str, Any]]:
    typed = " ".join(line.removeprefix("/").split())
    for command in tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and f"{typed.lower()} ".startswith(f"{name} "):
            options = {option.display_name: option for option in command.parameters}
            stray, *pairs = re.split(rf"(?i) ({'|'.join(options) or '$^'}) ?:", typed[len(name) :])
            if stray:
                raise Invalid(
                    f"Give each value its option's name. /{name} takes: {', '.join(options) or 'none'}."
                )
            named = zip(map(str.lower, pairs[::2]), pairs[1::2], strict=True)
            return name, {key: _value(options[key], text.strip(), people) for key, text in named}
    raise Invalid(f"{quoted(line)} is not a command. Type / to see them all.")


async def _when_free(env: simcord.Env, operation: Callable[[], Awaitable[T]]) -> T:
    """The simulator does one thing at a time, and the page may be in the middle of its own."""
    while env._operation_task is not None:  # noqa: ASYNC110 (it has no event to wait on)
        await asyncio.sleep(0.02)
    return await operation()


async def run_typed_commands(env: simcord.Env, page: simcord.Preview) -> None:
    assert isinstance(env.bot, commands.AutoShardedBot)
    tree, chat = env.bot.tree, asyncio.Queue[dict[str, Any]]()
    people = {str(viewer.id): viewer for viewer in page.viewers}

    def overhear(event: str, message: Any) -> None:
        if event == "MESSAGE_CREATE" and message["author"]["id"] in people and message["content"][:1] == "/":
            chat.put_nowait(message)

    async def run(message: dict[str, Any]) -> None:
        try:
            name, options = read_command(message["content"], tree, page.viewers)
            await people[message["author"]["id"]].slash(page.channel, name, **options)
        except (Invalid, simcord.SetupError) as problem:
            await env.bot.get_partial_messageable(page.channel.id).send(safe(str(problem))[:2000])

    env.backend.subscribers.append(overhear)
    while True:
        message = await chat.get()
        await _when_free(env, lambda: run(message))  # noqa: B023 (awaited at once)
        with contextlib.suppress(simcord.SetupError):  # the page was closed meanwhile
            await _when_free(env, page.refresh)
