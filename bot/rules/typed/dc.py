"""A DC or AC, as a number or a hand's name."""

import re

from bot.rules.checks import DC_PER_RANK, MAX_DC
from bot.rules.errors import Invalid
from bot.rules.hands import RANK_NAMES
from bot.rules.typed.text import DETAIL, normal, quoted

_SLANG = {
    1: ("high", "hi card", "no pair"),
    2: ("one pair",),
    4: ("trips", "set", "triple", "triplet", "three kind", "three oak", "toak"),
    5: ("strait", "run", "wheel", "broadway"),
    7: ("boat", "full boat", "full"),
    8: ("quads", "four kind", "four oak"),
    9: ("royal flush", "royal", "strait flush", "steel wheel"),
    10: ("quints", "five kind", "five oak"),
}
_DIGITS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five"}


def _key(text: str) -> str:
    words = re.sub(r"[1-5]", lambda digit: _DIGITS[digit[0]], text)
    return re.sub(r"[\s\-_]", "", words).removesuffix("s")


_RANKS = {
    _key(article + name): rank
    for rank in range(1, len(RANK_NAMES))
    for name in (RANK_NAMES[rank], *_SLANG.get(rank, ()))
    for article in ("", "a")
}


def find_dc(text: str, what: str = "DC") -> int | None:
    """The DC in the text, or None if it is not one. A number past the limit is refused."""
    bare = normal(text.partition(DETAIL)[0], f"A {what}").strip("()[]\"'“”.! ")
    bare = re.sub(r"^[ad] ?c(?![a-z])[ :=-]*| ?(?<![a-z])[ad]c$", "", bare)
    if re.fullmatch(r"\+? ?[0-9]+\+?", bare):
        number = int(bare.strip("+ "))
        if not 1 <= number <= MAX_DC:
            raise Invalid(f"The {what} must be from 1 to {MAX_DC}. Try 15, or two pair.")
        return number
    rank = _RANKS.get(_key(bare)) or _RANKS.get(_key(re.sub("^[ad]c", "", bare)))
    return rank * DC_PER_RANK if rank else None


def read_dc(text: str, what: str = "DC") -> int:
    dc = find_dc(text, what)
    if dc is None:
        raise Invalid(
            f"I can't read {quoted(text)} as the {what}. Give a number from 1 to {MAX_DC} or a hand: "
            "15, or two pair."
        )
    return dc
