"""Finding the words that are used as labels in a stat block, wherever its line breaks fall."""

import re
import string
from dataclasses import dataclass
from functools import cache
from itertools import islice

from bot.rules.parsing.printed import HIDDEN, outside_brackets
from bot.rules.stat_blocks import labels
from bot.rules.stat_blocks.labels import FIGURES, TEXTS, UNLABELLED, WITH_COLON, spaced

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)  # str.lower can change a length
_MOST_OTHER_LABELS = 40
_FEWEST_IN_A_TABLE = 5
_OTHER_LABEL = re.compile(
    r"(?m)^(?!(?i:str|dex|con|int|wis|cha|fort|ref|will)[A-Za-z]* ?(?:[Ss]ave)?: ?[-+\d])"
    r"([A-Z][A-Za-z/' -]{1,28}?) ?:"
)
# "Poison (Ex)" heads an ability's own paragraph.
_ABILITY = re.compile(
    r"(?:(?<=\n)|(?<=[.)] )|(?<=ABILITIES )|(?<=Abilities )|(?<=COMBAT ))(?!SPECIAL |COMBAT |Special Abil)"
    r"([A-Z][A-Za-z'/, -]{1,40}?\s\((?:Ex|Su|Sp|Ps)(?:(?:,| or| and|/) ?(?:Ex|Su|Sp))?\)):?(?=\s[^a-z]|$)"
)
_WORD_START = re.compile(r"(?<![A-Za-z])[A-Za-z]|(?<=[a-z])[A-Z]")
_PART_OF_A_NAME = re.compile(
    r"(?i)\b(?:(?:touch|footed)\s(?:ac|defen[sc]e)|(?:power|sneak|spring|flyby)\sattack|iron\swill):?$"
)
_ALL_SAVES = re.compile(r"(?i)fort[a-z]*[\s.:]*[-+]?\s?\d++[\s,;/]*ref")
_CASTER = re.compile(r"(?<=\n)(?:[A-Z][a-z]++ ){1,3}$")  # of "Sorcerer Spells Known"
_WEAPON_NAME = re.compile(r"\s?(?!(?i:none)\b)(?:[-+]\d\s)?[A-Za-z][A-Za-z'\s-]*$|\s?(?:[-+]\d\s)?$")


@dataclass(frozen=True)
class Mark:
    """Where a label stands in the text, and how it is set off."""

    label: str
    start: int
    end: int
    colon: bool
    starts_line: bool
    starts_clause: bool


def mark_at(text: str, label: str, start: int, end: int) -> Mark:
    """Return the mark of a label that stands at this place in the text."""
    before = text[max(start - 2, 0) : start]
    starts_line = before[-1:] in ("", "\n")
    return Mark(
        label,
        start,
        end,
        colon=text[start:end].endswith(":"),
        starts_line=starts_line,
        starts_clause=starts_line or before.endswith("\t") or before.rstrip().endswith((";", ".")),
    )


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


def find_marks(text: str) -> list[Mark]:
    """Find every label in the text, in order."""
    known = _known_words(text)
    tabled = _is_tabled(known, text)
    bare = outside_brackets(text)
    marks: list[Mark] = []
    for mark in known:
        in_a_name = bool(marks) and _is_in_a_weapons_name(mark, marks[-1], text)
        if not in_a_name and _is_label(mark, text, bare, tabled=tabled):
            marks.append(mark)
    # A creature may be called Gear Golem.
    first = next((index for index, mark in enumerate(marks) if _can_open_a_block(mark)), len(marks))
    marks = _with_other_labels(marks[first:], text, bare) if marks[first:] else []
    # "Saves: Fort +2" and "Armor Class: AC 15" have one label each.
    return [
        mark
        for before, mark in zip([None, *marks], marks, strict=False)
        if not (before and before.label == mark.label and mark.start <= before.end + 1)
    ]


def _known_words(text: str) -> list[Mark]:
    """Find every word that could be one of the known labels."""
    names, pattern, sieve = _spellings()
    lower = text.translate(_LOWER)
    marks: list[Mark] = []
    for word in _WORD_START.finditer(text):
        start = word.start()
        if marks and start < marks[-1].end:
            continue
        if sieve.match(lower, start) and (found := pattern.match(lower, start)):
            assert found.lastindex
            label = names[found.lastindex - 1]
            if label in labels.SPELL_LISTS and (caster := _CASTER.search(text, max(start - 40, 0), start)):
                start = caster.start() if not marks or marks[-1].end < caster.start() else start
            marks.append(mark_at(text, label, start, found.end()))
    return marks


def _is_tabled(marks: list[Mark], text: str) -> bool:
    """Return whether the block gives its labels colons. Any text after it has no say in that."""
    first: dict[str, bool] = {}
    for mark in marks:
        if mark.label in FIGURES and (mark.colon or mark.starts_clause or text[mark.start].isupper()):
            first.setdefault(mark.label, mark.colon)
    with_colon = sum(first.values())
    opening = list(first.values())[:_FEWEST_IN_A_TABLE]
    return with_colon >= _FEWEST_IN_A_TABLE and 2 * sum(opening) > len(opening)


def _can_open_a_block(mark: Mark) -> bool:
    return mark.colon or mark.label not in TEXTS or mark.label == labels.CR


def _with_other_labels(marks: list[Mark], text: str, bare: str) -> list[Mark]:
    """Add the unknown labels: the names of abilities, and any "Haunts:" that starts a line."""
    abilities = [
        mark_at(text, " ".join(found[1].split()), *found.span())
        for found in islice(_ABILITY.finditer(text, marks[0].end), _MOST_OTHER_LABELS)
    ]
    # An ability may be called Gear Grinder.
    in_a_name = {place for mark in abilities for place in range(mark.start, mark.end)}
    marks = [mark for mark in marks if mark.start not in in_a_name] + abilities
    taken = {place for mark in marks for place in range(mark.start, mark.end + 1)}
    others = [
        mark_at(text, labels.nearest_label(found[1]), *found.span())
        for found in islice(_OTHER_LABEL.finditer(text, marks[0].end), _MOST_OTHER_LABELS)
        if taken.isdisjoint(range(*found.span())) and bare[found.start()] != HIDDEN
    ]
    return sorted(marks + others, key=lambda mark: mark.start)


def _is_in_a_weapons_name(mark: Mark, previous: Mark, text: str) -> bool:
    """Return whether this is the Reach of "Melee Frost's Reach +5", or the like."""
    if previous.label not in labels.ATTACKS or mark.colon or mark.label in FIGURES:
        return False
    return mark.start - previous.end < 60 and _WEAPON_NAME.match(text[previous.end : mark.start]) is not None


def _is_label(mark: Mark, text: str, bare: str, *, tabled: bool) -> bool:
    """Return whether a label's word is being used as a label here, and not as an ordinary word.

    `bare` is the text with its brackets hidden. A `tabled` block gives most of its labels colons.
    """
    before = text[max(mark.start - 20, 0) : mark.start]
    word = text[mark.start : mark.end]
    capital = word[:1].isupper()
    # A bracket that a book never closed must not hide the rows after it.
    if bare[mark.start] == HIDDEN and not (mark.colon and tabled and mark.label in FIGURES):
        return False
    in_a_name = _PART_OF_A_NAME.search(before + (word or text[mark.start : mark.start + 4]))
    if in_a_name and not (mark.colon and mark.starts_line):
        return tabled and mark.colon and not re.search(r"(?i)(?:touch|footed|sneak) $", before)
    if mark.colon and mark.label in (labels.STATISTICS, *labels.SECTIONS):
        return mark.starts_clause  # and not the end of "it has these statistics:"
    if mark.colon:
        return capital or not before[-1:].isalpha()
    if before[-1:].isalpha():
        return False
    if tabled and not word:
        return mark.label == labels.SCORES or mark.starts_line or bool(_ALL_SAVES.match(text, mark.start))
    if tabled:
        after = text[mark.end : mark.end + 1]
        is_row = mark.label in FIGURES or after == "\t" or (mark.label in labels.SECTIONS and after == "\n")
        return mark.starts_line and is_row and not (word.islower() or mark.label == labels.DR)
    if mark.label == labels.DR:
        return mark.starts_clause
    if mark.label in labels.SECTIONS:
        alone = mark.starts_line and text[mark.end : mark.end + 1] == "\n"
        return word.isupper() or (capital and (alone or mark.label not in labels.COMMON_WORDS))
    if mark.label in labels.REACHES and not capital:
        return mark.starts_clause and not re.search(r"[-+]\d+\s$", before)
    if mark.label in (*labels.ATTACKS, labels.SKILLS, labels.DAMAGE):
        return capital or mark.starts_clause or before.endswith(", ") or word.lower().endswith("atk")
    if mark.label in FIGURES:
        return True
    return (capital and not before.endswith(", ")) or (mark.starts_clause and text.islower())
