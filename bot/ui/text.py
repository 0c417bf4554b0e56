"""Keeping users' text as text, and messages within Discord's limits."""

import re
from collections.abc import Iterable, Sequence

from bot.rules.parsing.tidying import TYPED_SLASH, mark_slashes

# Of a description's 4,096, with room left for a shuffle's notice, and in the message's 6,000 for a turn.
ROOM = 3800
# Discord's apps stop drawing a message somewhere past this many emoji, mentions and styled spans.
PIECES = 100

_MARKUP = re.compile(
    r"[\\*_~|`\[\]<@]"
    r"|^[#>]|^[-+](?=[ #])|(?<=^[0-9])[.](?= )|(?<=^[0-9]{2})[.](?= )"  # headings, quotes and lists
    r"|:(?=//|[\w+-]+:)|(?<=\w)[.](?=[^\W\d]{2})",  # links and :emoji:
    re.MULTILINE,
)
_PIECE = re.compile(
    r"\\.|(<[:@#/t][^<>\n]*>|```(?s:.*?)```|`[^`\n]+`|^(?:-#|#{1,3}) )|(\*\*|\*|~~|__)", re.MULTILINE
)
_BOLD = re.compile(r"(\\.)|\*\*")
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RTL_RUN = re.compile(f"[{_RTL}](?:[{_RTL} ]*[{_RTL}])?")


def plain(text: str) -> str:
    """Prepare text for where Discord reads no markup. Right-to-left words are fenced off from the rest."""
    if text.isascii():
        return text
    return _RTL_RUN.sub("\u2068\\g<0>\u2069", text.replace(TYPED_SLASH, "/"))


def safe(text: str) -> str:
    """Escape users' text for where Discord reads markup. None of it will become a command's mention."""
    return safe_prose(mark_slashes(text))


def safe_prose(text: str) -> str:
    """Escape the bot's own sentences, whose commands still become mentions.

    Any slash in a name that they hold was marked when it was typed.
    """
    return plain(_MARKUP.sub(r"\\\g<0>", text).replace(TYPED_SLASH, "\\/"))


def size(text: str) -> int:
    """Return a text's length in UTF-16 units, the stricter of the ways to count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    """Cut a text to a length, with an ellipsis, and never through a character or an escape."""
    if 2 * len(text) <= limit or size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def short(name: str, limit: int) -> str:
    """Escape a name, and cut it in the middle if need be, so that "Bandit 12" keeps its number."""
    return safe(name if len(name) <= limit else f"{name[: limit - 4]}…{name[-3:]}")


def pieces(text: str) -> int:
    """Count the emoji, mentions and styled spans in a text. A styled span has two marks."""
    found = _PIECE.findall(text)
    return sum(bool(whole) for whole, _ in found) + sum(bool(mark) for _, mark in found) // 2


def fit(versions: Iterable[Sequence[str]], room: int = ROOM, markup: int = PIECES) -> str:
    """Join the lines of the first version that fits a message.

    If none does, the last version loses its bold type, and then its last lines.
    """

    def fits(lines: Sequence[str]) -> bool:
        text = "\n".join(lines)
        return size(text) <= room and pieces(text) <= markup

    lines: Sequence[str] = []
    for lines in versions:
        if fits(lines):
            return "\n".join(lines)
    if pieces("\n".join(lines)) > markup:
        lines = [_BOLD.sub(r"\1", line) for line in lines]
        if fits(lines):
            return "\n".join(lines)
    return _first_lines(lines, room, markup)


def _first_lines(lines: Sequence[str], room: int, markup: int) -> str:
    """Join as many lines as fit, and say how many more there were."""
    room -= 30  # for saying so
    room_left = room
    kept = []
    for line in lines:
        room_left -= size(line) + 1
        markup -= pieces(line)
        if room_left < 0 or markup < 0:
            break
        kept.append(line)
    if not kept:
        kept.append(clip(lines[0], room))
    if len(kept) < len(lines):
        kept.append(f"…and {len(lines) - len(kept)} more")
    return "\n".join(kept)


def small_print(*parts: str) -> list[str]:
    """Return one line of subtext that joins the parts, or no line if they are all empty."""
    text = " · ".join(filter(None, parts))
    return [f"-# {text}"] if text else []


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' if number != 1 else ''}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def channels_words(channel_ids: Sequence[int]) -> str:
    return ", ".join(f"<#{channel_id}>" for channel_id in channel_ids)
