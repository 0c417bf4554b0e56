"""Keeping users' text as text, and messages within Discord's limits."""

import re
from collections.abc import Iterable, Sequence

# Of a description's 4,096, with room left for a shuffle's notice, and in the message's 6,000 for a turn.
ROOM = 3800

_MARKUP = re.compile(
    r"[\\*_~|`\[\]<@]"
    r"|^[#>]|^[-+](?=[ #])|(?<=^[0-9])[.](?= )|(?<=^[0-9]{2})[.](?= )"  # headings, quotes and lists
    r"|:(?=//|[\w+-]+:)|(?<=\w)[.](?=[^\W\d]{2})",  # links and :emoji:
    re.MULTILINE,
)
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_RTL_RUN = re.compile(f"[{_RTL}](?:[{_RTL} ]*[{_RTL}])?")


def plain(text: str) -> str:
    """For where Discord reads no markup. Right-to-left words are fenced, so they reorder nothing else."""
    return _RTL_RUN.sub("\u2068\\g<0>\u2069", text)


def safe(text: str) -> str:
    """For where Discord reads markup."""
    return plain(_MARKUP.sub(r"\\\g<0>", text))


def size(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def short(name: str, limit: int) -> str:
    """A name, safe, and cut in the middle so that "Bandit 12" keeps its number."""
    return safe(name if len(name) <= limit else f"{name[: limit - 4]}…{name[-3:]}")


def fit(versions: Iterable[Sequence[str]], room: int = ROOM) -> str:
    """The first version that fits, each a list of lines; failing that, the last one's first lines."""
    lines: list[str] = []
    for version in versions:
        lines = list(version)
        if size(text := "\n".join(lines)) <= room:
            return text
    kept: list[str] = []
    left = room - 30
    for line in lines:
        left -= size(line) + 1
        if left < 0:
            break
        kept.append(line)
    kept = kept or [clip(lines[0], room - 30)]
    return "\n".join(kept + ([f"…and {len(lines) - len(kept)} more"] if len(kept) < len(lines) else []))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' if number != 1 else ''}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
