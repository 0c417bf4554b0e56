"""The lines of a tracker, made to fit however crowded the fight is."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot.game.fights.tracker import Row, Tracker
from bot.rules.hands import RANK_NAMES
from bot.ui.card_style import CardStyle, card_text
from bot.ui.text import ROOM, clip, count, fit, safe, short

# Discord stops drawing a text's markup somewhere past this many pieces, and shows the rest raw.
MOST_MARKUP = 100
# How long names and the list of conditions may be, as the fight gets more crowded.
_SQUEEZES = ((50, 400), (30, 60), (18, 24), (11, 0), (6, 0))


class _Cards(Enum):
    AS_AT_THE_TABLE = auto()
    PLAIN = auto()  # text, with no markup
    NONE = auto()


@dataclass(frozen=True)
class _Layout:
    cards: _Cards
    bold: bool
    name_length: int
    condition_length: int


def markup_in(text: str) -> int:
    """Each emoji, escaped character, and bold or struck span."""
    bare, pieces = re.subn(r"\\.|<:\w+:\d+>", "", text)
    return pieces + (bare.count("**") + bare.count("~~")) // 2


def fit_markup(versions: Iterable[list[str]], room: int = ROOM) -> str:
    """As `fit`, but passing over any version with too much markup, unless it is the last."""

    def lean() -> Iterator[list[str]]:
        lines: list[str] = []
        for lines in versions:
            if markup_in("\n".join(lines)) < MOST_MARKUP:
                yield lines
        yield lines

    return fit(lean(), room)


def _line(row: Row, style: CardStyle, layout: _Layout) -> str:
    name = short(row.name, layout.name_length)
    if row.is_up:
        name = f"▶ **{name}**"
    elif row.is_out or layout.bold:
        name = f"~~{name}~~" if row.is_out else f"**{name}**"
    parts = [name, row.health]
    if row.conditions:
        listed = clip(safe(", ".join(row.conditions)), layout.condition_length or 2)
        parts.append(listed if layout.condition_length else count(len(row.conditions), "condition"))
    marks = {
        "refocused": row.refocused,
        "refocusing": row.refocusing,
        "delaying": row.delaying,
        "stepping in": row.stepping_in,
    }
    line, hand = " · ".join([*parts, *(mark for mark, applies in marks.items() if applies)]), row.hand
    if hand is None:
        return line
    if layout.cards is _Cards.NONE:
        return f"{line} · {RANK_NAMES[hand.rank]}"
    cards = " ".join(map(card_text, hand.cards)) if layout.cards is _Cards.PLAIN else style.cards(hand.cards)
    lowered = f", counts as {RANK_NAMES[hand.rank]}" if hand.rank < hand.dealt_rank else ""
    return f"{line}\n{cards} {RANK_NAMES[hand.dealt_rank]}{lowered}"


def order_text(tracker: Tracker, style: CardStyle, room: int) -> str:
    layouts = [_Layout(_Cards.NONE, bold, *squeeze) for squeeze in _SQUEEZES for bold in (True, False)]
    if tracker.with_cards:
        layouts[:0] = [
            _Layout(_Cards.AS_AT_THE_TABLE, True, *_SQUEEZES[0]),
            *(_Layout(_Cards.PLAIN, bold, *squeeze) for squeeze in _SQUEEZES[:3] for bold in (True, False)),
        ]
    return fit_markup(([_line(row, style, layout) for row in tracker.rows] for layout in layouts), room)
