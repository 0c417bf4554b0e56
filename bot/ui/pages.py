"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.ui.reply import Reply, button, embed
from bot.ui.taps import TapName
from bot.ui.text import fit

T = TypeVar("T")
_PER_PAGE = 12


def paged(
    title: str, things: Sequence[T], line: Callable[[T], str], tap: TapName, page: int, empty: str
) -> Reply:
    last = max((len(things) - 1) // _PER_PAGE, 0)
    page = min(page, last)
    lines = [line(thing) for thing in things[page * _PER_PAGE : (page + 1) * _PER_PAGE]]
    reply = Reply([embed(f"{title} ({len(things):,})", fit([lines or [empty]]))], private=True)
    if last:
        reply.embeds[0].set_footer(text=f"Page {page + 1} of {last + 1}")
        earlier = button("Previous", tap.id(max(page - 1, 0)), enabled=page > 0)
        reply.rows = [[earlier, button("Next page", tap.id(page + 1), enabled=page < last)]]
    return reply
