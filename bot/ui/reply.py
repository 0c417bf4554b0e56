"""A message that is ready to send, and the parts it is built from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import discord

from bot.game.core.options import MAX_OPTIONS, Option
from bot.ui.taps import TapName
from bot.ui.text import clip, fit, plain, safe

GREEN, RED, GOLD, BLUE, GREY = 0x3BA55D, 0xED4245, 0xF0B232, 0x5B8DEF, 0x80848E
PRIMARY, DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.danger

_PER_PAGE = 12

T = TypeVar("T")
Row = Sequence[discord.ui.Item[Any]]


@dataclass
class Reply:
    embeds: list[discord.Embed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    content: str | None = None
    private: bool = False
    ping: int | None = None
    file: tuple[str, bytes] | None = None
    stands_alone: bool = False  # it may be an edit far up the thread, where no turn should begin
    revealable: bool = False  # if it was drawn in secret
    aside: "Reply | None" = None  # for the caller alone, and sent first
    repeatable: bool = False  # a check, which anyone can make again

    def call_on(self, user_id: int, words: str) -> None:
        """Lead with these words, and ping the person to whom they are said."""
        self.content, self.ping = f"<@{user_id}>, {words}", user_id


def embed(
    title: str | None, description: str = "", *, author: str | None = None, colour: int = BLUE
) -> discord.Embed:
    """Make an embed. `title` and `author` are plain text; `description` is markup."""
    made = discord.Embed(title=title and clip(safe(title), 256), description=description, colour=colour)
    return made.set_author(name=clip(plain(author), 256)) if author else made


def button(
    label: str,
    custom_id: str,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=clip(plain(label), 80), custom_id=custom_id, style=style, disabled=not enabled
    )


def _choice(option: Option) -> discord.SelectOption:
    detail = clip(plain(option.detail), 100) or None
    return discord.SelectOption(label=clip(plain(option.name), 100), value=option.value, description=detail)


def make_select(prompt: str, custom_id: str, options: Iterable[Option]) -> discord.ui.Select[Any]:
    choices = [_choice(option) for option in list(options)[:MAX_OPTIONS]]
    return discord.ui.Select(placeholder=clip(plain(prompt), 150), custom_id=custom_id, options=choices)


def menu(prompt: str, custom_id: str, options: Iterable[Option], *, several: bool = False) -> Row:
    """Return a row that holds one menu."""
    select = make_select(prompt, custom_id, options)
    if several:
        select.max_values = len(select.options)
    return [select]


def in_rows(buttons: Sequence[discord.ui.Button[Any]], width: int = 5) -> list[Row]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def view_of(rows: Sequence[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(row for row in rows if row):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # taps are routed by their ids, so discord.py must not keep it
    return view


def without_embeds(reply: Reply) -> Reply:
    """Return the same reply as plain text, for a channel where the bot lacks Embed Links."""
    lines = [reply.content]
    for shown in reply.embeds:
        lines += [shown.title and f"**{shown.title}**", shown.description, shown.footer.text]
    return Reply([], reply.rows, clip("\n".join(filter(None, lines)), 2000), ping=reply.ping)


def paged(
    title: str, things: Sequence[T], line: Callable[[T], str], tap: TapName, page: int, empty: str
) -> Reply:
    """Show one page of a long list, with buttons to the others. `empty` stands for a list of nothing."""
    last = max((len(things) - 1) // _PER_PAGE, 0)
    page = min(page, last)
    lines = [line(thing) for thing in things[page * _PER_PAGE : (page + 1) * _PER_PAGE]]
    reply = Reply([embed(f"{title} ({len(things):,})", fit([lines or [empty]]))], private=True)
    if last:
        reply.embeds[0].set_footer(text=f"Page {page + 1} of {last + 1}")
        earlier = button("Previous", tap.id(max(page - 1, 0)), enabled=page > 0)
        reply.rows = [[earlier, button("Next page", tap.id(page + 1), enabled=page < last)]]
    return reply
