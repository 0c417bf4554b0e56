"""What every cog is built on. It lives here because discord.py runs a cog's module again to load it."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar, cast

import discord
from discord.ext import commands

from bot.game.action import Play
from bot.relay.call import Show
from bot.relay.hub import Relay
from bot.relay.refused_forms import filled_in
from bot.rules.errors import Stale
from bot.ui.taps import TapName, read_id

T = TypeVar("T")
_Handler = TypeVar("_Handler", bound=Callable[..., Awaitable[None]])


class _HasRelay(Protocol):
    relay: Relay


def relay_of(client: discord.Client) -> Relay:
    return cast(_HasRelay, client).relay


def on_tap(*taps: TapName) -> Callable[[_Handler], _Handler]:
    """Mark the method that answers these buttons or menus. It is given the numbers in the id."""

    def mark(handler: _Handler) -> _Handler:
        vars(handler)["taps"] = taps
        return handler

    return mark


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def tapped(interaction: discord.Interaction) -> TapName:
    """Return which button or menu was tapped."""
    parsed = read_id(_data(interaction)["custom_id"])
    assert parsed is not None
    return parsed[0]


def chosen(interaction: discord.Interaction) -> list[str]:
    """Return the values that were picked in a menu."""
    return list(_data(interaction)["values"])


def typed(interaction: discord.Interaction) -> str:
    """Return the text of a form with one input."""
    return next(iter(filled_in(interaction).values()))


async def route_tap(interaction: discord.Interaction) -> None:
    """Pass a button, menu or form to the method that `on_tap` marked for it."""
    relay = relay_of(interaction.client)
    if parsed := read_id(_data(interaction).get("custom_id", "")):
        tap, numbers = parsed
        await relay.taps[tap](interaction, *numbers)
        return
    async with relay.call(interaction):
        raise Stale("This bot does not know that button. Run the command again.")


class TableCog(commands.Cog):
    def __init__(self, client: commands.AutoShardedBot) -> None:
        self.relay = relay_of(client)
        for name, member in vars(type(self)).items():
            for tap in getattr(member, "taps", ()):
                self.relay.taps[tap] = getattr(self, name)

    async def act(
        self,
        interaction: discord.Interaction,
        play: Play[T],
        show: Show[T] | None = None,
        *,
        private: bool = False,
        in_place: bool = False,
    ) -> None:
        """Play, commit, then reply. `private` says that even a deferral must not be seen by the table."""
        async with self.relay.call(interaction, private=private) as call:
            done = await call.act(play)
            reply = show(done.result, call.style_of(done)) if show else None
            await call.show(done, reply, in_place=in_place)

    async def read(
        self,
        interaction: discord.Interaction,
        play: Play[T],
        show: Show[T] | None = None,
        *,
        private: bool = False,
        in_place: bool = False,
        long: bool = False,
    ) -> None:
        """Play something that changes nothing, then reply. A `long` read has a thread of its own."""
        async with self.relay.call(interaction, private=private) as call:
            done = await call.read(play, long=long)
            reply = show(done.result, call.style_of(done)) if show else None
            await call.show(done, reply, in_place=in_place)
