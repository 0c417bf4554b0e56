"""`highcard practice`: the real bot in a simulated Discord, in the browser, with no account."""

import asyncio
import tempfile
import webbrowser
from dataclasses import dataclass
from pathlib import Path

import discord
import simcord
from simcord.backend.cdn import CDN_BASE

from bot.client import Highcard
from bot.practice_typing import run_typed_commands
from bot.relay.permissions import PERMISSIONS
from bot.serve import stop_signal
from bot.settings import Settings
from bot.ui.look import art_of, emoji_name

_WELCOME = (
    "Welcome to the practice table. Type `/help`, or try `/check dc:15`. Change seats under **Viewing as**. "
    "Nothing here is kept."
)


@dataclass(frozen=True)
class Room:
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    players: list[simcord.MemberActor]


async def furnish(env: simcord.Env, players: tuple[str, ...] = ("Player 1", "Player 2")) -> Room:
    """A server that has invited the bot, with a channel and people in it."""
    env.backend.edit_bot_profile("highcard")
    guild = env.create_guild("highcard")
    # The simulator still wants Manage Messages for pins.
    role = guild.create_role("highcard", permissions=PERMISSIONS | discord.Permissions(manage_messages=True))
    env.backend.add_member_role(guild.id, env.backend.bot_user.id, role.id)
    gm, *others = (guild.add_member(env.create_user(name)) for name in ("GM", *players))
    room = Room(guild.create_text_channel("saloon"), gm, others)
    await env.settle()
    return room


def card_assets(client: Highcard) -> dict[str, tuple[str, bytes]]:
    return {
        f"{CDN_BASE}/emojis/{discord.PartialEmoji.from_str(text).id}.png": (
            f"{emoji_name(card)}.png",
            art_of(card),
        )
        for card, text in client.relay.emoji.items()
    }


async def practice(port: int | None, open_browser: bool) -> None:
    stop = stop_signal()
    with tempfile.TemporaryDirectory(prefix="highcard-") as folder:
        # A new file each time: the simulated server is new too, and it reuses its ids.
        client = Highcard(Settings(database_path=Path(folder, "practice.db")), pause=0)
        try:
            async with simcord.run(client, check_errors=False) as env:
                await _host(env, client, port, open_browser, stop)
        finally:
            await client.db.close()


async def _host(
    env: simcord.Env, client: Highcard, port: int | None, open_browser: bool, stop: asyncio.Event
) -> None:
    room = await furnish(env)
    # The page shows one channel. In a thread, a fight stays where it is started, and so in view.
    env.backend.create_thread(room.channel.id, "practice-table", room.gm.id)
    await env.settle()
    (thread,) = room.channel.threads
    await client.get_partial_messageable(thread.id).send(_WELCOME)
    await room.gm.slash(thread, "table gm")

    viewers = [room.gm, *room.players]
    async with env.preview(
        thread, viewers=viewers, layout="channel", assets=card_assets(client), port=port
    ) as page:
        print(f"The practice table is at {page.url}\nCtrl+C closes it.", flush=True)
        if open_browser:
            # A text browser would hold up the page it is trying to load.
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
        waits = [
            asyncio.create_task(stop.wait()),
            asyncio.create_task(page.wait_closed()),
            asyncio.create_task(run_typed_commands(env, page)),
        ]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
