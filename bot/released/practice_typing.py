"""`bot.practice_typing`, as released: whole lines for the simulator's own preview page."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import simcord
from discord import AppCommandType, app_commands
from discord.ext import commands
from discord.utils import escape_markdown

from bot.practice.lines import Directory, Slip, catalogue, read_line
from bot.rules.errors import Invalid

T = TypeVar("T")


def read_command(
    line: str, tree: app_commands.CommandTree[Any], people: Sequence[Any]
) -> tuple[str, dict[str, Any]]:
    known = catalogue(one.to_dict(tree) for one in tree.get_commands(type=AppCommandType.chat_input))
    try:
        command, values = read_line(f"/{line.removeprefix('/')}", known, Directory(people))
    except Slip as slip:
        raise Invalid(str(slip)) from None
    return command.name, values


async def _when_free(env: simcord.Env, operation: Callable[[], Awaitable[T]]) -> T:
    """The simulator does one thing at a time, and the page may be in the middle of its own."""
    while env._operation_task is not None:  # noqa: ASYNC110 (it has no event to wait on)
        await asyncio.sleep(0.02)
    return await operation()


async def run_typed_commands(env: simcord.Env, page: simcord.Preview) -> None:
    """The preview page has only a picker, and posts a whole line as chat. This plays such lines."""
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
            await env.bot.get_partial_messageable(page.channel.id).send(escape_markdown(str(problem))[:2000])

    env.backend.subscribers.append(overhear)
    while True:
        message = await chat.get()
        await _when_free(env, lambda: run(message))  # noqa: B023 (awaited at once)
        with contextlib.suppress(simcord.SetupError):  # the page was closed meanwhile
            await _when_free(env, page.refresh)
