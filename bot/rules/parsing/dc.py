"""A DC or AC, as a number or a hand's name."""

import re

from bot.rules.checks import DC_PER_RANK, MAX_DC
from bot.rules.errors import Invalid
from bot.rules.hands import RANK_NAMES
from bot.rules.parsing.skill_names import is_usual, without_check
from bot.rules.parsing.tidying import DETAIL, normal, plain_figures, quoted, tidy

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
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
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
_IN_A_PHRASE = re.compile(
    r"(?:\b(?:vs\.?|versus|against|at) )?[(\[]?\b(?:d\.?c\.?|tn)(?![a-z])", re.IGNORECASE
)


def _key(text: str) -> str:
    """Return the spelling by which a hand is looked up: "twopair" for "2 pair"."""
    words = re.sub(r"[1-5]", lambda digit: _UNITS[int(digit[0])], text)
    return re.sub(r"[\s\-_]", "", words)


_RANKS = {
    _key(article + name.removesuffix("s") + plural): rank
    for rank in range(1, len(RANK_NAMES))
    for name in (RANK_NAMES[rank], *_SLANG.get(rank, ()))
    for article in ("", "a", "any")
    for plural in ("", "s")
}


def _without_labels(line: str) -> str:
    """Strip what may surround a DC, such as "vs. DC" before it and "or better" after it."""
    unlabelled = _BEFORE.sub("", line.rstrip(".").strip(_WRAPPING))
    return _AFTER.sub("", unlabelled).strip(_WRAPPING)


def _figure(bare: str) -> int | None:
    """Return the DC for a bare number or a hand's name, or None for anything else."""
    if re.fullmatch(r"\+? ?[0-9]+", bare):
        return int(bare.lstrip("+ "))
    rank = _RANKS.get(_key(bare))
    return rank * DC_PER_RANK if rank else None


def _figure_text(text: str, what: str) -> str:
    return _without_labels(normal(text.partition(DETAIL)[0], f"The {what}"))


def find_dc(text: str, what: str = "DC") -> int | None:
    """Return the DC in the text, or None if it is not one. A number past the limit is refused."""
    bare = _figure_text(text, what)
    twice = _SAID_TWICE.fullmatch(bare)
    figures = {_figure(_without_labels(part)) for part in twice.groups()} if twice else {_figure(bare)}
    dc = figures.pop() if len(figures) == 1 else None
    if dc is not None and not 1 <= dc <= MAX_DC:
        raise Invalid(f"The {what} must be from 1 to {MAX_DC}. Try 15, or two pair.")
    return dc


def _dc_with_using(text: str, what: str) -> tuple[int, str] | None:
    """Return the DC in "Reflex DC 15" or "DC 15 Will save", and the ability, save or skill beside it."""
    line = tidy(plain_figures(text.partition(DETAIL)[0]))
    label = _IN_A_PHRASE.search(line)
    if label is None:
        return None
    words = line[label.start() :].replace(",", " ").split()
    # The longest reading wins, or "DC straight flush" would be a straight.
    for end in range(len(words), 0, -1):
        figure = " ".join(words[:end]).rstrip(":;")
        if (dc := find_dc(figure, what)) is None:
            continue
        after = " ".join(words[end:])
        using = without_check(f"{line[: label.start()]} {after}".strip(" ,.:;-"))
        if re.search(r"[0-9]", using) or find_dc(using) or (using and not using[0].isalpha()):
            return None
        # After a hand, an odd word is more likely the rest of its name, misspelt.
        is_slip = after and using and not re.search(r"[0-9]\W*$", figure) and not is_usual(using)
        return None if is_slip else (dc, using)
    return None


def _dc_alone(text: str, what: str) -> int | None:
    # Only here can a number be a word: in a list of targets, "Guard Two" is a name.
    return find_dc(text, what) or _NUMBERS.get(re.sub("[ -]", "", _figure_text(text, what)))


def using_in_dc(text: str) -> str | None:
    """Return what the check is made with, if that was typed beside its DC: "Will" for "DC 15 Will save"."""
    if _dc_alone(text, "DC"):
        return None
    _, using = _dc_with_using(text, "DC") or (None, "")
    return using or None


def read_dc(text: str, what: str = "DC") -> int:
    """Return the DC in the text, or refuse it. `what` is its name in a refusal, such as "AC"."""
    dc = _dc_alone(text, what)
    if dc is None and what != "AC" and (found := _dc_with_using(text, what)):
        dc = found[0]
    if dc is None:
        raise Invalid(
            f"I can't read {quoted(text)} as the {what}. Give a number from 1 to {MAX_DC} or a hand: "
            "15, or two pair."
        )
    return dc
