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
    """For where Discord reads no markup. Right-to-left words are fenced, so they reorder nothing else."""
    if text.isascii():
        return text
    return _RTL_RUN.sub("\u2068\\g<0>\u2069", text.replace(TYPED_SLASH, "/"))


def safe(text: str) -> str:
    """For where Discord reads markup. Nothing in it will become a command's mention."""
    return safe_prose(mark_slashes(text))


def safe_prose(text: str) -> str:
    """For the bot's own sentences, whose commands become mentions. Names in them come ready marked."""
    return plain(_MARKUP.sub(r"\\\g<0>", text).replace(TYPED_SLASH, "\\/"))


def size(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if 2 * len(text) <= limit or size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def short(name: str, limit: int) -> str:
    """A name, safe, and cut in the middle so that "Bandit 12" keeps its number."""
    return safe(name if len(name) <= limit else f"{name[: limit - 4]}…{name[-3:]}")


def pieces(text: str) -> int:
    """How much markup it holds. A styled span has two marks."""
    found = _PIECE.findall(text)
    return sum(bool(whole) for whole, _ in found) + sum(bool(mark) for _, mark in found) // 2


def fit(versions: Iterable[Sequence[str]], room: int = ROOM, markup: int = PIECES) -> str:
    """The first version that fits, each a list of lines. Failing that, the last one loses its bold type,
    and then its last lines."""
    lines: list[str] = []
    for version in versions:
        lines = list(version)
        if size(text := "\n".join(lines)) <= room and pieces(text) <= markup:
            return text
    if pieces("\n".join(lines)) > markup:
        lines = [_BOLD.sub(r"\1", line) for line in lines]
        if size(text := "\n".join(lines)) <= room and pieces(text) <= markup:
            return text
    kept: list[str] = []
    left = room - 30
    for line in lines:
        left, markup = left - size(line) - 1, markup - pieces(line)
        if left < 0 or markup < 0:
            break
        kept.append(line)
    kept = kept or [clip(lines[0], room - 30)]
    return "\n".join(kept + ([f"…and {len(lines) - len(kept)} more"] if len(kept) < len(lines) else []))


def small_print(*parts: str) -> list[str]:
    """One line of subtext, for the working; or no line, if there is none."""
    text = " · ".join(filter(None, parts))
    return [f"-# {text}"] if text else []


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' if number != 1 else ''}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
