"""The figures of a damage line: dice, flat terms, a threat range and a multiplier.

The first dice split the line. Before them is a label. After them every number must be accounted for,
so that none is dropped or taken for something it is not.
"""

import re
from dataclasses import dataclass, field

from bot.rules.damage import DamageLine
from bot.rules.errors import Ambiguous, Invalid, within

_LOWEST_BARE_THREAT = 15  # a keen rapier's; a lower number on its own is more likely something else
_MOST_SPACED_DICE = 10  # "Revolver 2 d6" has two dice, but "Colt 45 d6" has not forty-five

_DICE = r"(?:(?P<count>\d+)(?P<gap>\ ?)|(?<![a-z]))d\ ?(?P<sides>\d+)"
_TIMES = r"(?:(?<![a-z])x|\*)\ ?(?P<times>\d+)"
_FIRST_DICE = re.compile(_DICE)

# Other ways to write the same thing, brought to one in this order.
_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"(?<![a-z])plus(?![a-z])", "+"),
        (r"(?<![a-z])minus(?![a-z])|\+ ?-", "-"),
        (r"(?<![a-z])times(?![a-z])", "x"),
        (r"(?<![a-z])x ?(?=1\d ?- ?20\b)", ""),
        (r"(?<![a-z])d ?%", "d100"),
        (r"(?<=[-+])( ?1),(000)\b", r"\1\2"),
        (r"(?<![a-z])(?:crit(?:ical)?s?|threat)(?: ?(?:range|on an?|on))?[ .:=]*", " crit "),
        (r"(?<=\d) ?(?:to|through|~|\.\.+) ?20\b", "-20"),
        (r"(?<![-+\dd])(?<![-+d] )19 ?(?:/|,|or) ?20\b", "19-20"),
    )
]
_TERM = re.compile(
    rf"""
      (?:(?P<sign>[-+])\ ?)?
      (?:
          {_DICE}
        | (?P<low>\d++)\ ?-\ ?(?P<high>20)(?!\d|\ ?d\ ?\d)      # 19-20
          (?:\ ?/\ ?(?P<after_slash>\d++)(?!\ ?[-dx]))?         # 19-20/2
        | (?P<x_after>\d++)\ ?x(?![a-z]|\ ?\d)                  # 3x
        | (?P<number>\d++)
      )
    | {_TIMES}
    """,
    re.VERBOSE,
)
_CRITICAL_IN_LABEL = re.compile(
    rf"crit\ +(?P<named>\d++)(?!\ ?-)|(?<![\d.])(?P<low>1\d)\ ?-\ ?20\b|(?<!\d){_TIMES}"
)
_FLAT_BEFORE_DICE = re.compile(r"(?:^|(?<=[ (:]))([-+]?\d+) ?\+ ?$")
_FRACTION = re.compile(r"\d[.⁄]\d")
_UNFINISHED_SUM = re.compile(
    r"""[-+]\ ?(?:str(?:ength)?|dex(?:terity)?|con|int|wis|cha|mod(?:ifier)?|prof|level|bonus|half
    |one|two|three|four|five|six|seven|eight|nine|ten)\b(?!-)""",
    re.VERBOSE,
)


@dataclass
class _Figures:
    """What has been read so far, besides the first dice."""

    bonus: int = 0
    threats: set[int] = field(default_factory=set)
    multipliers: set[int] = field(default_factory=set)


def read_figures(text: str) -> tuple[DamageLine, str]:
    """Return the damage line in the text, and the words after its dice that were no part of it."""
    line = _respelt(text)
    first = _FIRST_DICE.search(line)
    if first is None:
        raise Invalid("I can't find any dice.")
    figures = _read_label(line[: first.start()], first)
    rest = line[first.end() :]
    _read_terms(rest, figures)
    if len(figures.threats) > 1 or len(figures.multipliers) > 1:
        raise Ambiguous("That has more than one threat range or multiplier.")
    dice, sides = _dice(first)
    threat = min(figures.threats, default=20)
    multiplier = min(figures.multipliers, default=2)
    return DamageLine(dice, sides, figures.bonus, threat, multiplier), _TERM.sub(" ", rest)


def _respelt(text: str) -> str:
    line = " ".join(text.lower().split())
    for pattern, spelling in _RESPELLINGS:
        line = pattern.sub(spelling, line)
    return line


def _dice(term: re.Match[str]) -> tuple[int, int]:
    return within("The number of dice", int(term["count"] or 1), 1, 100), int(term["sides"])


def _read_label(label: str, first: re.Match[str]) -> _Figures:
    """Read the text before the first dice.

    It may hold any number ("+1 Colt .45"), so only what is plainly a figure counts.
    """
    if re.search(r"^- ?$|(?:^|\d)\.$|\d ?[x*⁄] ?\(?$|^\d+[-,]$", label):
        raise Invalid("A weapon starts with a whole number of dice.")
    if label and first["gap"] and (_dice(first)[0] > _MOST_SPACED_DICE or re.search("[-+#a-z]$", label)):
        raise Ambiguous(f"I can't tell whether {first['count']} is part of the name or the number of dice.")
    flat = _FLAT_BEFORE_DICE.search(label)
    figures = _Figures(int(flat[1]) if flat else 0)
    for term in _CRITICAL_IN_LABEL.finditer(label):
        if term["low"]:
            figures.threats.add(int(term["low"]))
        elif term["named"]:
            figures.threats.add(_lone_threat(int(term["named"]), "crit", label[term.end() :]))
        elif figures.threats or "crit" in label:
            figures.multipliers.add(int(term["times"]))
        else:
            raise Ambiguous(f"I can't tell whether x{term['times']} is a multiplier or how many there are.")
    return figures


def _read_terms(rest: str, figures: _Figures) -> None:
    """Add every number after the first dice to `figures`, or refuse the line."""
    if _FRACTION.search("0" + rest):
        raise Invalid("A weapon's figures are whole numbers.")
    if _UNFINISHED_SUM.search(rest):
        raise Invalid("Give the bonus in digits.")
    for term in _TERM.finditer(rest):
        before = rest[: term.start()].rstrip()
        after = rest[term.end() :].lstrip()
        if term["sides"]:
            figures.bonus += _extra_dice(term)
        elif term["low"]:
            # A dash may only set the range off, as in "2d6 - 19-20".
            if term["sign"] == "+" or (term["sign"] and int(term["low"]) < _LOWEST_BARE_THREAT):
                raise Ambiguous("The bonus runs into the threat range.")
            figures.threats.add(int(term["low"]))
        elif term["x_after"] and term["sign"]:
            raise Ambiguous("The bonus runs into the multiplier.")
        elif term["number"] and term["sign"]:
            figures.bonus += int(term["sign"] + term["number"])
        elif term["number"]:
            figures.threats.add(_lone_threat(int(term["number"]), before, after))
        if times := term["times"] or term["x_after"] or term["after_slash"]:
            figures.multipliers.add(int(times))
    # "crit 19+" is whole, but "1d8+" has lost something.
    if re.search(r"(?<!1[5-9])(?<!20) ?\+$", rest):
        raise Invalid("Something is missing after the plus.")


def _extra_dice(term: re.Match[str]) -> int:
    """Return what a second set of dice adds as a flat bonus: half its sides for each die."""
    if not term["sign"]:
        raise Ambiguous("That has two sets of dice. Keep one, or join them with a plus, as in 1d8+1d6.")
    extra = DamageLine(*_dice(term))
    bonus = extra.dice * (extra.sides // 2)
    return -bonus if term["sign"] == "-" else bonus


def _lone_threat(number: int, before: str, after: str) -> int:
    """Return a number with no sign or range as a threat number, if it can hardly be anything else.

    Otherwise refuse it. `before` and `after` are the text on either side of it.
    """
    if re.match(r"- ?\d", after):
        raise Invalid("A threat range ends at 20.")
    if re.match(r"\+ ?\d", after) and not before.endswith("crit"):
        raise Ambiguous(f"I can't tell whether {number} is a bonus or a threat number.")
    named = before.endswith("crit") and number > 10  # "crit 3" may well mean x3
    # Not "16 gauge". A 20 is the default, so it can do no harm.
    alone = number == 20 or (_LOWEST_BARE_THREAT <= number < 20 and not after[:1].isalpha())
    if named or alone or re.match(r"/? ?[x*] ?\d", after):
        return number
    raise Ambiguous(
        f"I can't tell what the {number} is. Write a bonus as +2, a threat range as 19-20 "
        "and a multiplier as x3, and leave other numbers out."
    )
