"""Telling a block's own rows from the prose around them, which may quote other figures."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice, takewhile

from bot.rules.errors import Ambiguous
from bot.rules.stat_blocks import labels
from bot.rules.stat_blocks.marks import Mark, find_marks, mark_at

HEADING = ""  # the label of whatever comes before the first
_MOST_ROWS = 120
_LAST_JOINT = re.compile(r"(?i)[,;.]?(?:\s(or|and))?$")
# What brings in a second set of figures: "When not raging, she has…", "Raging: hp 45; AC 13".
_SECOND_FIGURES = re.compile(
    r"(?:^|(?<=\n)|(?<=\. ))(?=(?:When|While|Without|Unless|If|In|With)\s[^.:;]{0,120}?"
    r"(?:\brag(?:e|ing)\b|\b(?:statistics|stats|figures)\b)|(?:Not )?Rag(?:e|ing)[^.:;\n]{0,20}:)"
)
# "Base Attack/Grapple: +7/+16" is two rows in one, in each column of a table.
_BEFORE_GRAPPLE = re.compile(r"(?:^|(?<=\s))([-+]?\d{1,3}(?:/\+\d{1,2}){0,3}|-) ?/\s?([-+]?\d{1,3}|-)")
_ROWS_IN_A_HEAD = 12
_A_FIGURE = re.compile(r"\s?[-+(]?\d")
_ONE_OF_EACH = (labels.INITIATIVE, labels.AC, labels.HP, labels.HIT_DICE)


@dataclass
class Rows:
    """A block's text, by label."""

    own: dict[str, str]  # the only rows that figures are read from
    prose: dict[str, str] = field(default_factory=dict)


class _Place(Enum):
    """Where in a block a label stands."""

    ROWS = auto()
    ASIDE = auto()  # prose, after which the rows may go on
    SECTION = auto()  # prose under a heading, which holds no rows


def split_rows(text: str) -> Rows:
    """Cut a block into its own rows and its prose. A repeated label becomes "Skills (2)", and is prose."""
    marks = find_marks(text)
    openers = islice(_SECOND_FIGURES.finditer(text, marks[0].end), _MOST_ROWS) if marks else ()
    marks += [mark_at(text, labels.OTHER_FIGURES, *found.span()) for found in openers]
    marks.sort(key=lambda mark: mark.start)
    own, prose = _sort_marks(marks)
    _refuse_a_second_creature(marks, text)
    kept = sorted([mark_at(text, HEADING, 0, 0), *own, *prose], key=lambda mark: mark.start)
    ends = [*(mark.start for mark in kept[1:]), len(text)]
    in_prose = set(prose)
    rows = Rows({})
    counts = Counter(mark.label for mark in own)
    for mark, end in zip(kept, ends, strict=True):
        row = text[mark.end : end].strip()
        if mark in in_prose:
            counts[mark.label] += 1
            repeat = f" ({counts[mark.label]})" if counts[mark.label] > 1 else ""
            rows.prose[mark.label + repeat] = row
        elif mark.label in rows.own:
            rows.own[mark.label] = _joined(rows.own[mark.label], row, mark.label)
        elif mark.label == labels.BASE_ATTACK and "/" in text[mark.start : mark.end]:
            rows.own[mark.label] = _BEFORE_GRAPPLE.sub(r"\1", row)
            rows.own[labels.GRAPPLE] = _BEFORE_GRAPPLE.sub(r"\2", row) if "/" in row else ""
        else:
            rows.own[mark.label] = row
    return rows


def _joined(first: str, second: str, label: str) -> str:
    """Join two rows of one label. Each further Melee row is another full attack, unless "and" leads to it."""
    if label not in labels.REACHES:
        return f"{first}\n{second}"
    joint = _LAST_JOINT.search(first, max(len(first) - 6, 0))
    assert joint
    return f"{first[: joint.start()]} {joint[1] or 'or'} {second}"


def _sort_marks(marks: list[Mark]) -> tuple[list[Mark], list[Mark]]:
    """Return the labels of the block's own rows, and those of its prose. Any others are only words."""
    above_prose = takewhile(lambda mark: not labels.opens_prose(mark.label), marks)
    with_colon = {mark.label for mark in above_prose if mark.colon}
    resumes = max((mark.start for mark in marks if mark.label == labels.STATISTICS), default=0)
    own: list[Mark] = []
    prose: list[Mark] = []
    seen: set[str] = set()
    place = _Place.ROWS
    for mark in marks:
        if len(own) + len(prose) >= _MOST_ROWS:
            break
        has_begun = labels.AC in seen and not seen.isdisjoint((labels.HP, labels.HIT_DICE))
        if mark.label == labels.STATISTICS and labels.SCORES not in seen:
            place = _Place.ROWS
        elif has_begun and labels.opens_prose(mark.label):
            closed = mark.label in labels.SECTIONS and labels.SCORES in seen
            if closed or (mark.label in labels.TACTICS and mark.start < resumes):
                place = _Place.SECTION
            elif place is _Place.ROWS:
                place = _Place.ASIDE
            if mark.label != labels.OTHER_FIGURES or not prose or mark.start > prose[-1].end + 1:
                prose.append(mark)
            continue
        if _is_own(mark, place, own, seen, with_colon):
            own.append(mark)
            seen.add(mark.label)
        elif mark.colon and (place is _Place.ROWS or mark.starts_line):
            prose.append(mark)
    return own, prose


def _is_own(mark: Mark, place: _Place, own: list[Mark], seen: set[str], with_colon: set[str]) -> bool:
    """Return whether a label starts one of the block's own rows. `own` and `seen` are those before it."""
    if mark.label == labels.OTHER_FIGURES or place is _Place.SECTION:
        return False
    set_off = mark.starts_line or (mark.colon and mark.starts_clause)
    if place is _Place.ASIDE:
        is_second = mark.label in seen or (mark.label in labels.ATTACKS and bool(seen & set(labels.ATTACKS)))
        return set_off and not is_second and mark.label != labels.DR
    if mark.label in labels.REACHES and mark.label in seen:
        return mark.starts_line or own[-1].label in labels.REACHES
    if mark.label in seen:
        return mark.label in labels.SPELL_LISTS
    if mark.label in labels.ATTACKS:
        # A block lists its attacks under Melee and Ranged, or under Attack. The other word is then prose.
        other = labels.LISTED if mark.label in labels.REACHES else labels.REACHES
        if not seen.isdisjoint(other) and not set_off and own[-1].label not in labels.ATTACKS:
            return False
    return mark.colon or mark.starts_clause or mark.label not in with_colon


def _refuse_a_second_creature(marks: list[Mark], text: str) -> None:
    """Refuse text in which the figures that a creature has once come again, unless prose only quotes them."""
    counts: Counter[str] = Counter()
    in_prose = second_set = False
    for index, mark in enumerate(marks):
        coming = {later.label for later in marks[index + 1 : index + _ROWS_IN_A_HEAD]}
        is_a_head = mark.label in (labels.CR, labels.NAME) and {labels.INITIATIVE, labels.AC} <= coming
        if is_a_head or mark.label == labels.STATISTICS:
            in_prose = second_set = False
        elif labels.opens_prose(mark.label) and counts[labels.AC]:
            in_prose = True
            second_set = mark.label in (labels.OTHER_FIGURES, *labels.TACTICS) or "Rage" in mark.label
        elif mark.label in _ONE_OF_EACH and _A_FIGURE.match(text, mark.end) and not second_set:
            counts[mark.label] += mark.starts_line or not in_prose
    if counts[labels.AC] > 1 and any(counts[label] > 1 for label in _ONE_OF_EACH if label != labels.AC):
        raise two_blocks()


def two_blocks() -> Ambiguous:
    return Ambiguous("That holds more than one stat block, one after another. Paste one at a time.")
