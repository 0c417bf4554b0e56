"""Cutting a stat block into labelled rows, wherever its line breaks fall."""

import re
import string
from collections import Counter
from dataclasses import dataclass
from functools import cache

from bot.rules.errors import Ambiguous
from bot.rules.parsing.printed import HIDDEN, outside_brackets
from bot.rules.stat_blocks import labels
from bot.rules.stat_blocks.labels import FIGURES, TEXTS, UNLABELLED, WITH_COLON, spaced

HEADING = ""  # the label of whatever comes before the first
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # str.lower can change a length
_MOST_OTHER_LABELS = 40
_MOST_ROWS = 80
_OTHER_LABEL = re.compile(
    r"(?m)^(?!(?i:str|dex|con|int|wis|cha|fort|ref|will)[A-Za-z]* ?: ?[-+\d])"
    r"([A-Z][A-Za-z/' -]{1,28}?)(?: \((?:Ex|Su|Sp)\))? ?:"
)
_LAST_JOINT = re.compile(r"(?i)[,;.]?(?:\sor)?$")
_WORD_START = re.compile(r"(?<![A-Za-z])[A-Za-z]|(?<=[a-z])[A-Z]")
_PART_OF_A_NAME = re.compile(
    r"(?i)\b(?:(?:touch|footed)\s(?:ac|defen[sc]e)|(?:power|sneak|spring|flyby)\sattack|iron\swill):?$"
)
_REACHES = (labels.MELEE, labels.RANGED)
_ATTACKS = (labels.ATTACK, labels.FULL_ATTACK, *_REACHES)
_ALL_SAVES = re.compile(r"(?i)fort[a-z]*[\s.:]*[-+]?\s?\d++[\s,;/]*ref")


@dataclass(frozen=True)
class _LabelMark:
    """Where a label stands in the text, and whether a colon ends it."""

    label: str
    start: int
    end: int
    colon: bool


@cache
def _spellings() -> tuple[list[str], re.Pattern[str], re.Pattern[str]]:
    """Return the labels' names, a pattern with a group for each of those names, and a sieve.

    A label matches with a colon, or without one before what usually follows it. The sieve matches a
    label's word alone, and rules out most words much sooner than the pattern does.
    """
    figures = {name: spaced(word) for name, (word, _) in FIGURES.items()}
    texts = {name: spaced(word.lower()) for name, word in TEXTS.items()}
    choices = [
        *((name, rf"(?:{word})\.?\s?:") for name, word in (figures | texts | WITH_COLON).items()),
        *((name, rf"(?:{word})(?![a-z])\.?(?=\s?+{FIGURES[name][1]})") for name, word in figures.items()),
        *((name, rf"(?={start})") for name, start in UNLABELLED.items()),
        *((name, rf"(?:{word})(?=\s|$|\d)") for name, word in texts.items()),
    ]
    sieve = "|".join([*figures.values(), *texts.values(), *WITH_COLON.values(), *UNLABELLED.values()])
    pattern = "|".join(f"({source})" for _, source in choices)
    return [name for name, _ in choices], re.compile(pattern), re.compile(sieve)


def split_rows(text: str) -> dict[str, str]:
    """Return each row's text by its label. A repeated label becomes "Skills (2)", and is only text."""
    marks = _marks(text)
    in_play = _outside_prose(marks)
    _refuse_a_second_creature(marks, in_play)
    with_colon = {mark.label for mark in in_play if mark.colon}
    kept = {HEADING: _LabelMark(HEADING, start=0, end=0, colon=False)}
    further: dict[str, str] = {}
    for mark in in_play:
        follows = next(reversed(kept.values())).label
        if mark.label in _REACHES and mark.label in kept and follows in _REACHES:
            # Later books give each full attack a Melee or Ranged row of its own.
            key = f"{mark.label} at {mark.start}"
            further[key] = mark.label
            kept[key] = mark
        elif mark.colon and mark.label in kept and len(kept) < _MOST_ROWS:
            earlier = sum(other.label == mark.label for other in kept.values())
            kept[f"{mark.label} ({earlier + 1})"] = mark
        elif mark.colon or mark.label not in with_colon:
            kept.setdefault(mark.label, mark)
    starts = [mark.start for mark in kept.values()]
    ends = [*starts[1:], len(text)]
    rows = {label: text[kept[label].end : end].strip() for label, end in zip(kept, ends, strict=True)}
    for key, label in further.items():
        rows[label] = f"{_LAST_JOINT.sub('', rows[label])} or {rows.pop(key)}"
    return rows


def _marks(text: str) -> list[_LabelMark]:
    """Find every label in the text, in order."""
    names, pattern, sieve = _spellings()
    lower = text.translate(_LOWER)
    marks: list[_LabelMark] = []
    for word in _WORD_START.finditer(text):
        start = word.start()
        if marks and start < marks[-1].end:
            continue
        if sieve.match(lower, start) and (found := pattern.match(lower, start)):
            assert found.lastindex
            marks.append(
                _LabelMark(
                    names[found.lastindex - 1], found.start(), found.end(), colon=found[0].endswith(":")
                )
            )
    tabled = len({mark.label for mark in marks if mark.colon} & set(FIGURES)) >= 5
    bare = outside_brackets(text)
    marks = [mark for mark in marks if _is_label(mark, text, bare, tabled=tabled)]
    # A creature may be called Gear Golem.
    while marks and not marks[0].colon and marks[0].label in TEXTS and marks[0].label != labels.CR:
        del marks[0]
    if marks:
        taken = {place for mark in marks for place in range(mark.start, mark.end + 1)}
        others = [
            _LabelMark(labels.nearest_label(found[1]), found.start(), found.end(), colon=True)
            for found in list(_OTHER_LABEL.finditer(text, marks[0].end))[:_MOST_OTHER_LABELS]
            if taken.isdisjoint(range(*found.span())) and bare[found.start()] != HIDDEN
        ]
        marks = sorted(marks + others, key=lambda mark: mark.start)
    # "Saves: Fort +2" and "Armor Class: AC 15" have one label each.
    return [
        mark
        for before, mark in zip([None, *marks], marks, strict=False)
        if not (before and before.label == mark.label and mark.start <= before.end + 1)
    ]


def _is_label(mark: _LabelMark, text: str, bare: str, *, tabled: bool) -> bool:
    """Return whether a label's word is being used as a label here, and not as an ordinary word.

    `bare` is the text with its brackets hidden. A `tabled` block gives most of its labels colons.
    """
    before = text[max(mark.start - 20, 0) : mark.start]
    word = text[mark.start : mark.end]
    starts_line = before[-1:] in ("", "\n")
    starts_clause = starts_line or before.endswith("\t") or before.rstrip().endswith((";", "."))
    capital = word[:1].isupper()
    # A bracket that a book never closed must not hide the rows after it.
    if bare[mark.start] == HIDDEN and not (mark.colon and tabled and mark.label in FIGURES):
        return False
    if not (mark.colon and starts_line) and _PART_OF_A_NAME.search(before + (word or text[mark.start :][:4])):
        return tabled and mark.colon
    if mark.colon:
        return capital or not before[-1:].isalpha()
    if before[-1:].isalpha():
        return False
    if tabled and not word and (mark.label == labels.SCORES or _ALL_SAVES.match(text, mark.start)):
        return True
    if tabled:
        return (
            starts_line
            and (mark.label in FIGURES or text[mark.end : mark.end + 1] == "\t")
            and not (word.islower() or mark.label == labels.DR)
        )
    if mark.label == labels.DR:
        return starts_clause
    if mark.label in _REACHES and not capital:
        return starts_clause and not re.search(r"[-+]\d+\s$", before)
    if mark.label in (*_ATTACKS, labels.SKILLS, labels.DAMAGE):
        return capital or starts_clause or before.endswith(", ") or word.lower().endswith("atk")
    if mark.label in FIGURES:
        return True
    return (capital and not before.endswith(", ")) or (starts_clause and text.islower())


def _outside_prose(marks: list[_LabelMark]) -> list[_LabelMark]:
    """Leave out the figures that tactics and special abilities quote, which are not the everyday ones."""
    in_play: list[_LabelMark] = []
    in_prose = False
    for mark in marks:
        if mark.label in (labels.TACTICS, labels.SPECIAL_ABILITIES, "Base Statistics"):
            in_prose = not mark.colon
        elif mark.label == labels.STATISTICS:
            in_prose = False
        elif in_prose and mark.label in FIGURES:
            continue
        in_play.append(mark)
    return in_play


def _refuse_a_second_creature(marks: list[_LabelMark], in_play: list[_LabelMark]) -> None:
    anywhere = Counter(mark.label for mark in marks)
    played = Counter(mark.label for mark in in_play)
    twice = anywhere[labels.INITIATIVE] > 1 or played[labels.HP] > 1 or played[labels.HIT_DICE] > 1
    if twice and anywhere[labels.AC] > 1:
        raise Ambiguous("That holds more than one stat block, one after another. Paste one at a time.")
