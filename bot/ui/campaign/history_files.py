"""The history as a Markdown or CSV file."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

from bot.game.campaign.export_format import MAX_FILE_BYTES
from bot.game.campaign.history import MAX_EXPORTED, HistoryFile
from bot.store.log import Entry
from bot.store.slices import Work

_FORMULA = re.compile(r"(?:^|[;\t\n])(?=[\s\"]*[=+\-@＝＋－＠])")
_COLUMNS = ("time", "player", "kind", "summary", "cards", "shuffles", "secret", "undone", "link")


def _time(entry: Entry) -> str:
    return datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%d %H:%M:%S")


def _text(text: str) -> str:
    """Escape text for any Markdown viewer, which also reads HTML and entities."""
    return re.sub(r"[\\*_~|`\[\]<>&#!@$]|:(?=//)|(?<=www)[.]", r"\\\g<0>", " ".join(text.split()))


def _markdown(entry: Entry) -> str:
    marks = (" *(secret)*" if entry.secret else "") + (" *(undone)*" if entry.undone else "")
    link = f" ([message]({entry.link}))" if entry.link else ""
    lines = [f"- **{_time(entry)}** {_text(entry.summary)}{marks}{link}"]
    lines += [f"  - Cards for {_text(whose)}: `{codes}`" for whose, codes in entry.hands]
    if entry.shuffles:
        lines.append(f"  - Shuffle: `{entry.shuffles}`")
    return "\n".join(lines) + "\n"


def _csv_row(cells: Sequence[str]) -> str:
    line = io.StringIO()
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    # Some split on semicolons whatever the file uses, so every cell is quoted.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(_FORMULA.sub(r"\g<0>'", cell) for cell in cells)
    return line.getvalue()


def _csv(entry: Entry) -> str:
    cards = "; ".join(f"{whose}: {codes}" for whose, codes in entry.hands)
    # The word keeps a spreadsheet from reading a fingerprint such as 12345e678… as a number.
    shuffles = f"shuffle {entry.shuffles}" if entry.shuffles else ""
    marks = ["yes" if mark else "no" for mark in (entry.secret, entry.undone)]
    return _csv_row(
        [_time(entry), entry.user_name, entry.kind, entry.summary, cards, shuffles, *marks, entry.link or ""]
    )


_FORMATS: dict[str, tuple[str, str, Callable[[Entry], str]]] = {
    "markdown": ("highcard-history.md", "# Table history\n\nTimes are UTC.\n\n", _markdown),
    # The byte-order mark tells Excel that the file is UTF-8.
    "csv": ("highcard-history.csv", "\ufeff" + _csv_row(_COLUMNS), _csv),
}


def writing(
    newest_first: Iterable[Entry | None], file_format: str, unviewable: tuple[int, ...]
) -> Work[HistoryFile]:
    """Write as many of the newest entries as fit in a file, oldest first."""
    filename, heading, write = _FORMATS[file_format]
    pieces: list[bytes] = []
    room = MAX_FILE_BYTES - 1000  # the rest is for the heading
    whole = True
    for entry in newest_first:
        if entry:
            piece = write(entry).encode()
            room -= len(piece)
            if room < 0 or len(pieces) >= MAX_EXPORTED:
                whole = False
                break
            pieces.append(piece)
        yield max(len(pieces) / MAX_EXPORTED, 1 - room / MAX_FILE_BYTES)
    return HistoryFile(
        filename, heading.encode() + b"".join(reversed(pieces)), len(pieces), whole, unviewable
    )
