"""What stands above a block's figures: the creature's name, its size and type, and any class levels."""

import re

from bot.rules.parsing.printed import HIDDEN, outside_brackets, says_something, trimmed
from bot.rules.parsing.tidying import MAX_NAME

SIZE_AND_TYPE = re.compile(
    r"""(?:\b(?-i:[LNC][GNE]|N)\s)?(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)
    (?:-?\s?sized?)?\s(?:aberration|animal|beast|construct|dragon|elemental|fey|giant|human|humanoid|magical
    |monstrous\shumanoid|ooze|outsider|plant|shapechanger|undead|vermin)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_AFTER_NAME = re.compile(r"(?i):|;|,? \(?(?:fe)?male\b| \(\d+\)")
# A name and its class levels may be wrapped, as may anything in brackets.
_WRAPPED = re.compile(r"(?i)(?<=,)\n|\n(?=\(|\d{1,2}(?:\n|$|/)|[a-z]++ ?\d{1,2}\b(?:\n|$|/))")
_CLASS_LEVEL = re.compile(
    r"""(?ix)\b(?:barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|wizard|adept|expert
    |aristocrat|commoner|warrior|hero|ordinary|gunslinger|huckster|blessed|shaman|scientist|maverick|rowdy
    |scout|brave|bbn|brd|clr|drd|ftr|mnk|pal|rgr|rog|sor|wiz|adp|ari|com|exp|war)\s?(\d{1,2})\b
    |\b(\d{1,2})(?:st|nd|rd|th)[-\s]level"""
)


def split_heading(heading: str) -> tuple[str | None, str]:
    """Return the creature's name, or None, and the rest of the heading."""
    types = list(SIZE_AND_TYPE.finditer(heading))
    above = heading[: types[-1].start()] if types else heading
    if above.rstrip().endswith(":") and _AFTER_NAME.search(above.partition("\n")[0]):
        above = " ".join(above.split())  # a paragraph's opening, which may have been wrapped
    bare = outside_brackets(above)
    # A line break inside brackets is only wrapping.
    above = re.sub("\n", lambda found: " " if bare[found.start()] == HIDDEN else "\n", above)
    above = _WRAPPED.sub(" ", above)
    lines = [line.strip() for line in above.split("\n") if says_something(line)]
    # A web page may put a sentence of description above the name, or between it and the figures.
    for line in reversed(lines):
        name = trimmed(_AFTER_NAME.split(line)[0])
        describes = len(lines) > 1 and (line.endswith(".") or re.match(r"(?i)(?:fe)?male\b", line))
        if says_something(name) and len(name) <= MAX_NAME and not describes:
            return name, trimmed(" ".join(heading.split()).replace(name, "", 1))
    return None, trimmed(heading)


def class_levels(text: str) -> int | None:
    """Add up the class levels in text such as "Rog2/Ftr1", or return None if it has none."""
    return sum(int(after or before) for after, before in _CLASS_LEVEL.findall(text)) or None
