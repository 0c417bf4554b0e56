"""A block of the fifth edition, in its 2014 layout or its 2024 one: a few rows, then named paragraphs."""

import re
from dataclasses import dataclass
from itertools import islice

from bot.rules.characters import ABILITIES, CONSTITUTION, DEXTERITY, WISDOM, ability_modifier
from bot.rules.parsing.printed import says_something
from bot.rules.stat_blocks import labels
from bot.rules.stat_blocks.figures import SAVES, BlockReading, bonus, without_entries
from bot.rules.stat_blocks.rows import Rows, split_rows, two_blocks

EDITION = "It is read as a 5e block: Constitution, Dexterity and Wisdom saves are Fortitude, Reflex and Will."
TRAITS, ACTIONS = "Traits", "Actions"

_MOST_ENTRIES = 80
_WIDEST_WRAPPED_LINE = 100
_SIGNS = re.compile(
    r"(?i)passive\sperception|(?:weapon|spell)\sattack[:.]\s?[-+]\s?\d++\sto[\s-]hit|attack\sroll:\s?[-+]\d"
)
_HIT_POINTS = re.compile(r"(?i)\b(?:hit\spoints|hp):?\s?\d")
_ANOTHER_BLOCK = re.compile(r"(?s)\b(?:Armor Class|AC):? \d.{0,80}?\b(?:Hit Points|HP):? \d++ \(\d++d\d")
# The 2024 layout prints each score with its modifier and its save.
_WITH_SAVES = re.compile(
    r"(?i)(?:(?:ability\s)?(?:score\s)?mod\ssave\s){0,3}"
    r"\b(str|dex|con|int|wis|cha)\s(\d{1,2})\s[-+]?\d{1,2}\s([-+]?\d{1,2})\b\s?"
)
_A_PLAYED_SAVE = re.compile(r"(?i)(?:con|dex|wis)[a-z]*+[:.]? ?[-+]? ?\d{1,3}")
_WORD = r"[A-Z][\w'-]{0,25}+"
_SECTION = r"(?i:traits|(?:(?:bonus|legendary|lair|mythic)\s)?actions|reactions|description)"
_ENTRY = re.compile(
    rf"(?:(?<=\n)|(?<=[.)]\s))(?=[A-Z])(?P<section>{_SECTION})(?=\n|\s[A-Z])"
    rf"|(?<=[a-z\d]\s)(?P<run_in>Actions|ACTIONS|Traits)(?=\s[A-Z])"
    rf"|(?:(?<=\n)|(?<=[.)]\s)|(?<=ctions\s)|(?<=CTIONS\s)|(?<=Traits\s))"
    rf"(?P<name>(?:\+\d\s)?{_WORD}(?:[ /](?:{_WORD}|of|the|and|or|with|in|from|to|on|for|a)){{0,5}}"
    r"|[A-Z][^.:()\n]{1,48}(?=(?: \([^()]{1,80}\))?[.:]\s(?:Melee|Ranged)[A-Za-z ]{1,20}Attack))"
    r"(?:\s?\((?P<limit>[^()]{1,80})\))?(?:\.(?=\s|$)|:(?=\s(?:Melee|Ranged))|(?<=[Aa]ttack):(?=\s[A-Z]))"
)
_ROW_WORDS = re.compile(r"(?:Languages|Senses|Speed|Gear|Skills|Immunities|Resistances|Damage Imm)\b")
_AN_ATTACK = re.compile(r"\s(?:Melee|Ranged)\s")
# A list of spells ends with no full stop.
_END_OF_A_PARAGRAPH = re.compile(r"(?i)(?:[.):]|(?:will|day|each|slots?)\)?:[^\n]*)\s$")


@dataclass(frozen=True)
class Feature:
    """A trait or an action."""

    section: str
    name: str
    limit: str  # what its brackets say: "Recharge 5-6"
    text: str

    @property
    def label(self) -> str:
        return f"{self.name} ({self.limit})" if self.limit else self.name


def is_fifth_edition(page: str) -> bool:
    return _SIGNS.search(page) is not None


def split_features(page: str) -> tuple[Rows, list[Feature]]:
    """Return the rows at the head of the block, and the paragraphs after them."""
    page = _saves_in_a_row(page)
    points = _HIT_POINTS.search(page)
    after_points = points.end() if points else 0
    if _ANOTHER_BLOCK.search(page, after_points):
        raise two_blocks()
    starts: list[re.Match[str]] = []
    for start in _ENTRY.finditer(page, after_points):
        if len(starts) < _MOST_ENTRIES and _starts_entry(start, starts[-1] if starts else None, page):
            starts.append(start)
    ends = [*(start.start() for start in starts), len(page)]
    features = []
    section = TRAITS
    for start, end in zip(starts, ends[1:], strict=True):
        text = " ".join(page[start.end() : end].split())
        if not start["name"]:
            section = " ".join(start[0].title().split())
        if start["name"] or says_something(text):
            name, limit = (
                " ".join(part.split()) for part in (start["name"] or section, start["limit"] or "")
            )
            features.append(Feature(section, name, limit, text))
    return split_rows(page[: ends[0]]), features


def _starts_entry(start: re.Match[str], previous: re.Match[str] | None, page: str) -> bool:
    """Return whether a name starts a paragraph. A wrapped sentence may leave "Cone." at the
    start of a line.
    """
    if not start["name"]:
        return True
    if _ROW_WORDS.match(start["name"]):
        return False
    if previous is None or not previous["name"] or start["name"] == "Multiattack":
        return True
    if _AN_ATTACK.match(page, start.end()):
        return True
    before = page[max(start.start() - 200, 0) : start.start()]
    around = before + page[start.start() : start.start() + 200]
    is_wrapped = max(map(len, around.split("\n"))) <= _WIDEST_WRAPPED_LINE
    return not is_wrapped or _END_OF_A_PARAGRAPH.search(before) is not None


def _saves_in_a_row(page: str) -> str:
    """Respell the 2024 table as a row of scores and a row of saves."""
    cells = list(islice(_WITH_SAVES.finditer(page), len(ABILITIES)))
    if len(cells) < len(ABILITIES):
        return page
    scores = ", ".join(f"{cell[1]} {cell[2]}" for cell in cells)
    saves = ", ".join(f"{cell[1]} {cell[3]}" for cell in cells)
    return f"{page[: cells[0].start()]}\n{scores}\nSaving Throws {saves}\n{page[cells[-1].end() :]}"


def initiative(reading: BlockReading, scores: dict[int, int | None]) -> int | None:
    """Return the printed initiative, or else the Dexterity modifier, which the 2014 layout leaves unsaid."""
    if reading.row(labels.INITIATIVE) or scores.get(DEXTERITY) is None:
        return bonus(reading, labels.INITIATIVE)
    return _modifier(scores, DEXTERITY)


def _modifier(scores: dict[int, int | None], ability: int) -> int | None:
    score = scores.get(ability)
    return None if score is None else ability_modifier(score)


def saves(reading: BlockReading, scores: dict[int, int | None]) -> list[int | None]:
    """Return the three saves. One that is not printed is its ability's modifier."""
    text = reading.row(labels.SAVES)
    reading.keep(labels.SAVES, without_entries(text, _A_PLAYED_SAVE.fullmatch))
    figures: list[int | None] = []
    for save, ability in zip(SAVES, (CONSTITUTION, DEXTERITY, WISDOM), strict=True):
        name = ABILITIES[ability]
        printed = re.search(rf"(?i)\b(?:{name}|{name[:3]})\b[:.]? ?((?:[-+] ?)?\d{{1,3}}\b)?", text)
        if printed:
            figures.append(int(printed[1].replace(" ", "")) if printed[1] else None)
        else:
            figures.append(_modifier(scores, ability))
        if figures[-1] is None:
            reading.lacks(save, text if printed else "")
    return figures
