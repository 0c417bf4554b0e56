"""Creatures that stand side by side in one table."""

import re

from bot.rules.errors import Ambiguous
from bot.rules.parsing.printed import HIDDEN, outside_brackets, says_something
from bot.rules.stat_blocks import labels
from bot.rules.stat_blocks.figures import REDUCTION
from bot.rules.stat_blocks.heading import SIZE_AND_TYPE
from bot.rules.stat_blocks.rows import HEADING

MAX_COLUMNS = 8
_IS_PLAYED = re.compile(rf"{REDUCTION.pattern}|resistance|immun|vulnerab|regenerat|fast heal|sneak attack|DC")
_HIT_POINTS = re.compile(r"(?i)\d\s?hp\s?\)(?!,?\s?or\b)")
_BONUSES_ALONE = re.compile(rf"(?>(?:[-+]\s?\d++[\s{HIDDEN}]*+)+)")


def split_columns(rows: dict[str, str]) -> list[dict[str, str]]:
    """Return the rows of each creature in the table. Most blocks hold only one."""
    initiative = outside_brackets(rows.get(labels.INITIATIVE, ""))
    count = max(
        len(_HIT_POINTS.findall(rows.get(labels.HIT_DICE, ""))),
        len(re.findall("[-+]", initiative)) if _BONUSES_ALONE.fullmatch(initiative) else 1,
    )
    if count == 1:
        return [rows]
    cells = {label: _cells(text, count) for label, text in rows.items()}
    cells[HEADING] = _headings(rows[HEADING], count)
    must_divide = [
        label for label, text in rows.items() if label in labels.FIGURES or _IS_PLAYED.search(text)
    ]
    if count > MAX_COLUMNS or any(len(cells[label]) != count for label in must_divide):
        raise Ambiguous(
            "That has several creatures side by side, and I can't tell their columns apart. "
            "Paste it into the form, which keeps tabs and line breaks, or paste one creature."
        )
    # Text that does not divide is kept whole for each.
    return [
        {label: cells[label][column] if len(cells[label]) == count else text for label, text in rows.items()}
        for column in range(count)
    ]


def _cells(text: str, count: int) -> list[str]:
    """Cut a row at its tabs if that gives `count` cells, and otherwise at its line breaks too."""
    cells = text.split("\t")
    return cells if len(cells) == count else re.split("[\t\n]", text)


def _headings(heading: str, count: int) -> list[str]:
    """Return each column's name and type, or blanks if the heading does not divide."""
    cells = [cell for cell in re.split("[\t\n]", heading) if says_something(cell) and cell[0] != "("]
    types = [cell for cell in cells[-count:] if SIZE_AND_TYPE.match(cell)]
    names = cells[: len(cells) - len(types)][-count:]
    if len(names) < count or len(types) not in (0, count):
        return [""] * count
    return [f"{name}\n{kind}" for name, kind in zip(names, types or [""] * count, strict=True)]
