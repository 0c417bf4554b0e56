"""What stands above a block's figures: the creature's name, its size and type, and any class levels."""

import re

from bot.rules.parsing.printed import HIDDEN, outside_brackets, says_something, trimmed
from bot.rules.parsing.tidying import MAX_NAME

_SIZE = "(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)"
SIZE_AND_TYPE = re.compile(
    rf"""(?:\b(?-i:[LNC][GNE]|N)\s)?{_SIZE}(?:\sor\s{_SIZE})?(?:-?\s?sized?)?\s
    (?:aberration|animal|beast|celestial|construct|dragon|elemental|fey|fiend|giant|human|humanoid
    |magical(?:\sbeast)?|monstrosity|monstrous\shumanoid|ooze|outsider|plant|shapechanger|swarm\sof\s{_SIZE}
    |undead|vermin)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# A line that says what the creature is: "Female elf", "Class: Fighter 2", "Rare CE Small Goblin".
_DESCRIBES = re.compile(
    rf"(?i)(?:fe)?male\b|(?:(?:un)?common\s|rare\s|unique\s)?(?-i:[LNC][GNE]|N)\s{_SIZE}\b|[a-z "
    rf"]{{2,20}}:\s\S"
    r"|(?:languages|perception|skills|xp)\s"
)
_AFTER_NAME = re.compile(r"(?i):|;|,? \(?(?:fe)?male\b| \(\d+\)|\t| creature -?\d")
# A name and its class levels may be wrapped, as may anything in brackets.
_WRAPPED = re.compile(r"(?i)(?<=,)\n|\n(?=\(|\d{1,2}(?:\n|$|/)|[a-z]++ ?\d{1,2}\b(?:\n|$|/))")
_MORE_OF_A_NAME = re.compile(r" [A-Z][a-z]")
_CLASS_LEVEL = re.compile(
    r"""(?ix)\b(?:barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|wizard|adept|expert
    |aristocrat|commoner|warrior|hero|ordinary|gunslinger|huckster|blessed|shaman|scientist|maverick|rowdy
    |alchemist|cavalier|champion|inquisitor|magus|oracle|summoner|warlock|witch
    |scout|brave|bbn|brd|clr|drd|ftr|mnk|pal|rgr|rog|sor|wiz|adp|ari|com|exp|war)\s?(\d{1,2})\b
    |\b(\d{1,2})(?:st|nd|rd|th)[-\s]level"""
)
_FULL_CASTER = re.compile(r"(?i)adept|adp|bard|brd|cleric|clr|druid|drd|sor|wiz")


def split_heading(heading: str) -> tuple[str | None, str]:
    """Return the creature's name, or None, and the rest of the heading."""
    types = list(SIZE_AND_TYPE.finditer(heading))
    above = heading[: types[-1].start()] if types else heading
    if not says_something(above) and types and _MORE_OF_A_NAME.match(heading, types[-1].end()):
        above = heading  # a Large Giant Grub
    if above.rstrip().endswith(":") and _AFTER_NAME.search(above.partition("\n")[0]):
        above = " ".join(above.split())  # a paragraph's opening, which may have been wrapped
    bare = outside_brackets(above)
    # A line break inside brackets is only wrapping.
    above = re.sub("\n", lambda found: " " if bare[found.start()] == HIDDEN else "\n", above)
    above = _WRAPPED.sub(" ", above)
    lines = [line.strip() for line in above.split("\n") if says_something(line)]
    # A web page may put a sentence of description above the name, or between it and the figures.
    lines = [line for line in lines if not line.endswith(".")] if len(lines) > 1 else lines
    named = [line for line in lines[1:] if not (_DESCRIBES.match(line) or _CLASS_LEVEL.search(line))]
    for line in reversed(lines[:1] + named):
        name = trimmed(_AFTER_NAME.split(line)[0])
        before, _, in_brackets = name.partition(" (")
        if _CLASS_LEVEL.search(in_brackets):
            name = before  # players see an NPC's name, and are not to learn its levels from it
        if says_something(name) and len(name) <= MAX_NAME:
            return name, trimmed(" ".join(heading.split()).replace(name, "", 1))
    return None, trimmed(heading)


def caster_level(text: str) -> int | None:
    """Return the level in text such as "Wiz5", where the only class is one that casts at its full level."""
    found = list(_CLASS_LEVEL.finditer(text))
    if len(found) == 1 and _FULL_CASTER.match(found[0][0]):
        return int(found[0][1])
    return None


def class_levels(text: str) -> int | None:
    """Add up the class levels in text such as "Rog2/Ftr1", or return None if it has none."""
    return sum(int(after or before) for after, before in _CLASS_LEVEL.findall(text)) or None
