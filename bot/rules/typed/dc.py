"""A DC or AC, as a number or a hand's name."""

import re
from functools import lru_cache

from bot.rules.checks import DC_PER_RANK, MAX_DC
from bot.rules.errors import Invalid
from bot.rules.hands import RANK_NAMES
from bot.rules.typed.text import DETAIL, normal, quoted

_SLANG = {
    1: ("high", "hi card", "no pair"),
    2: ("one pair", "one pr", "two of a kind"),
    3: ("two pr", "two p", "double pair"),
    4: ("trips", "set", "triple", "triplet", "three kind", "three oak", "toak"),
    5: ("strait", "str8", "run", "wheel", "broadway"),
    7: ("boat", "full boat", "full", "fh"),
    8: ("quads", "four kind", "four oak"),
    9: ("royal flush", "royal", "royal straight flush", "strait flush", "str8 flush", "steel wheel"),
    10: ("quints", "five kind", "five oak"),
}
_UNITS = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = (
    *("ten", "eleven", "twelve", "thirteen", "fourteen"),
    *("fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_COUNTING = (*_UNITS[1:], *_TEENS, *(ten + unit for ten in _TENS for unit in _UNITS), "onehundred")
_NUMBERS = {word: number for number, word in enumerate(_COUNTING, 1)}

_LABEL = r"(?:[ad]\.? ?c\.?|tn|armou?r ?class|difficulty(?: ?class)?)"
# A dash that hugs only the number is its sign: "DC-15" and "DC - 15" are 15, but "DC -15" is not.
_BEFORE = re.compile(rf"^(?:(?:vs\.?|versus|against|at least) ?)?(?:{_LABEL}(?: ?[:=]| - |-| of )?)?")
_AFTER = re.compile(rf"(?:\+|or (?:better|higher|more)|(?<![a-z]){_LABEL})$")
_WRAPPING = "()[]\"'“”*`! "
_SAID_TWICE = re.compile(r"([^(]+)\(([^(]+)")  # "two pair (15)"


def _key(text: str) -> str:
    words = re.sub(r"[1-5]", lambda digit: _UNITS[int(digit[0])], text)
    return re.sub(r"[\s\-_]", "", words)


_RANKS = {
    _key(article + name.removesuffix("s") + plural): rank
    for rank in range(1, len(RANK_NAMES))
    for name in (RANK_NAMES[rank], *_SLANG.get(rank, ()))
    for article in ("", "a", "any")
    for plural in ("", "s")
}


def _bare(line: str) -> str:
    unlabelled = _BEFORE.sub("", line.rstrip(".").strip(_WRAPPING))
    return _AFTER.sub("", unlabelled).strip(_WRAPPING)


def _figure(bare: str) -> int | None:
    if re.fullmatch(r"\+? ?[0-9]+", bare):
        return int(bare.lstrip("+ "))
    rank = _RANKS.get(_key(bare))
    return rank * DC_PER_RANK if rank else None


def _line(text: str, what: str) -> str:
    return _bare(normal(text.partition(DETAIL)[0], f"The {what}"))


def find_dc(text: str, what: str = "DC") -> int | None:
    """The DC in the text, or None if it is not one. A number past the limit is refused."""
    bare = _line(text, what)
    twice = _SAID_TWICE.fullmatch(bare)
    figures = {_figure(_bare(part)) for part in twice.groups()} if twice else {_figure(bare)}
    dc = figures.pop() if len(figures) == 1 else None
    if dc is not None and not 1 <= dc <= MAX_DC:
        raise Invalid(f"The {what} must be from 1 to {MAX_DC}. Try 15, or two pair.")
    return dc


@lru_cache(maxsize=128)
def read_dc(text: str, what: str = "DC") -> int:
    # Only here can a number be a word: in a list of targets, "Guard Two" is a name.
    dc = find_dc(text, what) or _NUMBERS.get(re.sub("[ -]", "", _line(text, what)))
    if dc is None:
        raise Invalid(
            f"I can't read {quoted(text)} as the {what}. Give a number from 1 to {MAX_DC} or a hand: "
            "15, or two pair."
        )
    return dc
