"""Names, and matching them whatever their case, accents or spacing."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from bot.rules.errors import Ambiguous, Invalid

T = TypeVar("T")

MAX_NAME = 50
MAX_LINE = 200
MAX_LIST = 2000
# Autocomplete shows "name · detail", and Discord sends that whole text if the player edits the command.
DETAIL = " · "

_SIGNS = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # the full-width forms
    | dict.fromkeys("‐‑‒–—―−﹣➖", "-")
    | dict.fromkeys("﹢➕", "+")
    | {"、": ",", "🔟": "10"}
)
_SYMBOLS = _SIGNS | str.maketrans(dict.fromkeys("×✕✖⨯❌", "x") | {"’": "'"})
_DIGIT = re.compile(r"(\d)\ufe0f?\u20e3?")  # in any script, or as a keycap emoji
# Stat blocks mark footnotes so, and Unicode's own folding would turn 1d6² into 1d62.
_FOOTNOTES = re.compile("[¹²³⁰⁴-⁹]")
# Control characters, and the invisible ones that turn or hide the text around them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_ACCENTS = re.compile("[\u0300-\u036f\ufe0e\ufe0f]")


def quoted(text: str) -> str:
    text = tidy(text)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def tidy(text: str) -> str:
    """One line of visible text."""
    return " ".join(_INVISIBLE.sub("", text).split())


def plain_figures(text: str) -> str:
    """ASCII digits, signs and punctuation, with the case and accents of any names kept."""
    return _DIGIT.sub(lambda digit: str(int(digit[1])), text).translate(_SIGNS)


def normal(text: str, what: str, limit: int = MAX_LINE) -> str:
    """Lower-case text with one kind of dash, digit and space, for a parser to read."""
    if len(text) > limit:
        raise Invalid(f"{what} can be at most {limit:,} characters long.")
    return _plain(plain_figures(_FOOTNOTES.sub(" ", text)))


def _plain(text: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return tidy(bare.casefold().translate(_SYMBOLS))


@lru_cache(maxsize=2048)
def fold(name: str) -> str:
    """What two names share if they are the same name."""
    plain = _plain(name)
    return re.sub(r"[\s-]", "", plain) or plain


def tidy_name(text: str) -> str:
    return unicodedata.normalize("NFC", tidy(text))


def read_name(text: str, what: str = "A name", limit: int = MAX_NAME) -> str:
    name = tidy_name(text)
    if not fold(name):
        raise Invalid(f"{what} can't be blank. Try something like Ada.")
    if len(name) > limit:
        raise Invalid(f"{what} can be at most {limit} characters long; that one has {len(name)}.")
    return name


def named(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The things with exactly this name."""
    candidates = list(things)
    # A phone ends the text with a full stop after two spaces.
    for wanted in (text, text.rpartition(DETAIL)[0], text.rstrip(". ")):
        key = fold(wanted[:MAX_LINE])
        if key and (found := [thing for thing in candidates if fold(name_of(thing)) == key]):
            return found
    return []


def unknown(text: str, what: str, names: Iterable[str], hint: str = "") -> Invalid:
    """A refusal that suggests the nearest name."""
    by_key = {fold(name): name for name in names}
    key = fold(text[:MAX_NAME])
    near = [k for k in by_key if key and key in k] or difflib.get_close_matches(key, by_key, 1, 0.7)
    advice = f"Did you mean {quoted(by_key[near[0]])}?" if near else hint
    return Invalid(f"There is no {what} called {quoted(text)} here. {advice}".strip())


def pick(text: str, things: Iterable[T], name_of: Callable[[T], str], what: str, hint: str = "") -> T:
    candidates = list(things)
    found = named(text, candidates, name_of)
    if len(found) > 1:
        raise Ambiguous(f"More than one {what} is called {quoted(text)}. Pick one from the list.")
    if not found:
        raise unknown(text, what, map(name_of, candidates), hint)
    return found[0]


def containing(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """For autocomplete: the things whose names hold what has been typed so far."""
    key = fold(text[:MAX_LINE])
    return [thing for thing in things if key in fold(name_of(thing))]
