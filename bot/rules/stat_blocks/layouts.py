"""Bringing what web pages and character builders export to the rows that books print."""

import re

from bot.rules.characters import ABILITIES
from bot.rules.parsing.printed import as_printed

MAX_BLOCK = 12_000

_NAMES = tuple(ability[:3] for ability in ABILITIES)
_ANY_NAME = "|".join((*ABILITIES, *_NAMES))
_FEWEST_IN_A_COLUMN = 5

_BB_CODE = re.compile(r"(?i)\[/?(?:[biu]|size|spoiler|url|color)(?:=[^\[\]\n]{0,100})?\]")
# A dash that a word processor lost.
_RULED_SCORE = re.compile(rf"\b({'|'.join(_NAMES)}) ?_++(?=,)")
_MARKDOWN = re.compile(r"(?m)^(?:[#>•]++\s?|- (?=[A-Za-z])|[-:=\s]{3,}+$)|(?<=\n)(?>(?::?---++:?\s?)+)")
_RULE_AFTER_HEADING = re.compile(r"(?<=[a-z]) ---++(?=\n)")
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])(?!footed)")
# Copied from a PDF, a ligature often brings a space with it: "fi re", "Refl ex". No word ends so.
_SPACE_AFTER_LIGATURE = re.compile(r"(?<=[Ff][il]) (?=[a-z])")

_SCORE = r"(\d{1,3}+|-)(?:\s?\([-+]?\d{1,2}\))?"
_SCORES_UNDER_NAMES = re.compile(
    "(?i)\\b" + "".join(rf"{name}[a-z]*+\s" for name in _NAMES) + r"\s".join([_SCORE] * len(_NAMES))
)
_SCORE_IN_A_COLUMN = re.compile(
    rf"(?im)(?:^|(?<=\t))({_ANY_NAME})(?:\s(?:{_ANY_NAME}))?\b[.:]?\s?(\d{{1,3}}+|-(?!\d))(?![d/])"
    r"(?:\s?\([-+]?\d{1,2}\)|\s[-+]\d{1,2}\b)?(?![,;])"
)

# Pathfinder's second edition: "Melee jaws +9 (agile), Damage 1d8+4 piercing".
_STRIKE = re.compile(
    r"(?m)^(Melee|Ranged)\s(?:\([a-z -]{1,20}\)\s?|[^\w\s+]{1,3}\s?)?([^\n()]{1,60}?)\s([-+]\d{1,2})"
    r"(?:/[-+]\d{1,2}){0,2}(?:\s?\([^()]{0,200}\)){0,2},?\sDamage\s(\d[^\n]{1,120})"
)
_PERCEPTION = re.compile(r"(?m)^Perception ([-+]\d{1,2})")  # which is that edition's initiative
_WORD_AFTER_REACH = re.compile(r"(?m)^(Melee|Ranged) [Ww]eapon (?=[^\n:]{1,60}[-+]\d[^\n:]{0,30}\dd\d)")
_GRIP_AMONG_DICE = re.compile(r"(?i)(?<=\()\((?:one|two)[ -]handed\) ")
# PCGen's plain sheet gives each figure of a weapon a line, and its skills a table.
_WEAPON_IN_LINES = re.compile(
    r"(?im)^([^\n:]{1,50}):\nto hit:\s([-+/\d]{1,40})\ndamage:\s([^\n]{1,40})\ncritical:\s([^\n]{1,20})"
    r"(\nrange:)?"
)
_BONUS_ALONE = re.compile(r"(?im)^(?:melee|ranged) tohit:.*\n")
_SKILL_TABLE = re.compile(r"(?m)^(?:Skills\n)?Skill\tTotal\t.*\n((?>(?:[^\t\n]++\t[-+]?\d.*\n)+))")
_THREE_ACS = re.compile(r"(?i)Total / Touch / Flat[ -]Footed\nAC:\s(\d++)\s?/\s?(\d++)\s?/\s?(\d++)")


def as_page(text: str) -> str:
    """Return pasted text with plain signs and no markup, or refuse it as too long."""
    if len(text) <= MAX_BLOCK:
        text = _RULED_SCORE.sub(r"\1 -", _BB_CODE.sub("", text))
    page = _MARKDOWN.sub("", as_printed(text, "A stat block", MAX_BLOCK))
    page = _BROKEN_WORD.sub("", _RULE_AFTER_HEADING.sub("", page))
    page = _SPACE_AFTER_LIGATURE.sub("", page)
    return _SCORES_UNDER_NAMES.sub(_beside_names, re.sub(r"\n\s+", "\n", page))


def _beside_names(scores: re.Match[str]) -> str:
    """Respell a row of scores under a row of names as "Str 10, Dex 12…"."""
    return ", ".join(f"{name} {score}" for name, score in zip(_NAMES, scores.groups(), strict=True))


def as_a_book_prints(page: str) -> str:
    """Respell the rows that character builders lay out in their own ways."""
    page, strikes = _STRIKE.subn(r"\1 \2 \3 (\4)\nNotes: ", page)
    if strikes:
        page = _PERCEPTION.sub(r"Initiative \1; Senses \g<0>", page, count=1)
    page = _WORD_AFTER_REACH.sub(r"\1 ", page)
    page = _GRIP_AMONG_DICE.sub("", page)
    page = _THREE_ACS.sub(r"AC: \1, touch \2, flat-footed \3", page)
    page = _SKILL_TABLE.sub(_skills_in_a_row, page)
    page = _WEAPON_IN_LINES.sub(_weapon_in_a_row, _BONUS_ALONE.sub("", page))
    return _scores_in_a_row(page)


def _skills_in_a_row(table: re.Match[str]) -> str:
    cells = (line.split("\t") for line in table[1].splitlines())
    return f"Skills: {', '.join(f'{name} {total}' for name, total, *_ in cells)}\nNotes: "


def _weapon_in_a_row(weapon: re.Match[str]) -> str:
    name, bonus, damage, critical, has_range = weapon.groups()
    row = f"{name} {bonus} ({damage}/{critical})"
    return f"Ranged {row}\nRange:" if has_range else f"Melee {row}"


def _scores_in_a_row(page: str) -> str:
    """Gather scores that stand one to a line, perhaps beside other columns, into one row."""
    first: dict[str, re.Match[str]] = {}
    for found in _SCORE_IN_A_COLUMN.finditer(page):
        first.setdefault(found[1][:3].title(), found)
    if len(first) < _FEWEST_IN_A_COLUMN:
        return page
    row = ", ".join(f"{name} {first[name][2]}" for name in _NAMES if name in first)
    opening, *others = first.values()
    for found in reversed(others):
        page = page[: found.start()] + page[found.end() :]
    return re.sub(r"\n\s+", "\n", f"{page[: opening.start()]}{row}\n{page[opening.end() :]}")
