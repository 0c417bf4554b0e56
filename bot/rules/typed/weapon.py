"""A weapon's damage line, as d20 stat blocks print it."""

import re

from bot.rules.damage import DamageLine
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.typed.text import normal, quoted

_EXAMPLE = "Try 2d6+1 19-20/x2."
_DICE = r"(?:(?P<count>[0-9]+) ?|(?<![a-z]))d ?(?P<sides>[0-9]+)"
_FIRST_DICE = re.compile(_DICE)
_DISTANCE = re.compile(
    r"(?<!threat )(?<!crit )(?<!critical )\b(?:range|rng)(?: inc[a-z.]*)?:? ?[0-9]++(?! ?- ?20)"
    r"|(?<![0-9d])[0-9]+ ?(?:ft|feet|yds?|yards?|lbs?)\b"
)
_TERM = re.compile(
    rf"(?P<sign>[+-])? ?(?:{_DICE}|(?P<low>[0-9]+) ?- ?(?P<high>20)(?![0-9]| ?d ?[0-9])|(?P<number>[0-9]+))"
    r"|(?:(?<![a-z])x|(?<=crit)x|\*) ?(?P<times>[0-9]+)"
)


def has_dice(text: str) -> bool:
    return _FIRST_DICE.search(normal(text, "A weapon")) is not None


def read_damage_line(text: str) -> DamageLine:
    line = normal(text, "A weapon").replace("plus", "+").replace("minus", "-")
    first = _FIRST_DICE.search(line)
    if first is None:
        raise Invalid(f"I can't find any dice in {quoted(text)}. {_EXAMPLE}")
    if re.search(r"[0-9][.][0-9]|[0-9],[0-9]{3}", line[first.start() :]) or re.fullmatch(
        r"- ?|[0-9]*[.]", line[: first.start()]
    ):
        raise Invalid(f"A weapon's figures are whole numbers, with dice first. {_EXAMPLE}")

    # Whatever stands before the dice is a label, but for the flat term of "2+1d6".
    leading = re.fullmatch(r"\(?([0-9]+) ?\+ ?", line[: first.start()])
    bonus = int(leading[1]) if leading else 0
    threats: list[int] = []
    multipliers: list[int] = []
    rest = _DISTANCE.sub(" ", line[first.end() :])
    rest = re.sub(r"\+ ?-", "-", re.sub(r"(?<![0-9+-])(?<![+-] )([0-9]+) ?x(?![a-z]| ?[0-9])", r"x\1", rest))
    for term in _TERM.finditer(rest):
        sign = {"+": 1, "-": -1}.get(term["sign"], 0)
        if term["times"]:
            multipliers.append(int(term["times"]))
        elif term["sides"] and sign:
            extra = _checked(int(term["count"] or 1), int(term["sides"]))
            bonus += sign * extra.dice * (extra.sides // 2)
        elif term["sides"]:
            raise Ambiguous(f"{quoted(text)} has two sets of dice. Join them with a plus, as in 1d8+1d6.")
        elif term["low"] and sign:
            raise Ambiguous(f"In {quoted(text)} the bonus runs into the threat range. {_EXAMPLE}")
        elif sign:
            bonus += sign * int(term["number"])
        else:
            threats.append(int(term["low"] or term["number"]))
            if rest[term.end() :].lstrip().startswith("-"):
                raise Invalid(f"A threat range ends at 20. {_EXAMPLE}")
    if len(threats) > 1 or len(multipliers) > 1:
        raise Ambiguous(f"{quoted(text)} has more than one threat range or multiplier. {_EXAMPLE}")
    dice, sides = int(first["count"] or 1), int(first["sides"])
    return _checked(dice, sides, bonus, *(threats or [20]), *(multipliers or [2]))


def _checked(*figures: int) -> DamageLine:
    try:
        return DamageLine(*figures)
    except Invalid as refusal:
        raise Invalid(f"{refusal} {_EXAMPLE}") from None
