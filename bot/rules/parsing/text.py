"""Names, and matching them whatever their case, accents or spacing."""

import heapq
import itertools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.wording import Wording

T = TypeVar("T")

MAX_NAME = 50
MAX_LINE = 200
MAX_LIST = 2000
# Autocomplete shows "name · detail", and Discord sends that whole text if the player edits the command.
DETAIL = " · "
# A slash that a player typed is followed by an invisible joiner, where it might be taken for a command.
TYPED_SLASH = "/\u2060"
_COMMAND_SLASH = re.compile(r"(?<![\w/<])/(?=[a-z])")
QUOTE_MARKS = "'\"`´‘’‚‛“”„‟«»‹›′″ʼʻ「」『』＂＇"

_MOST_GROWTH = 4  # normalising spells a Korean syllable with three letters, and one Arabic sign with 18
_MOST_LISTED = 6
# Finding the nearest name takes time that grows as the cube of its length.
_COMPARED_NAMES, _COMPARED_LETTERS = 6, 24

_SIGNS = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # the full-width forms
    | dict.fromkeys("‐‑‒–—―−﹣➖", "-")
    | dict.fromkeys("﹢➕", "+")
    | {"、": ",", "🔟": "10"}
)
_SYMBOLS = _SIGNS | str.maketrans(dict.fromkeys("×✕✖⨯❌", "x") | {"’": "'"})
_SYMBOL = re.compile(f"[{re.escape(''.join(map(chr, _SYMBOLS)))}]")
_DIGIT = re.compile(r"(\d)\ufe0f?\u20e3?")  # in any script, or as a keycap emoji
# Stat blocks mark footnotes so, and Unicode's own folding would turn 1d6² into 1d62.
_FOOTNOTES = re.compile("[¹²³⁰⁴-⁹]")
# Control characters, and the invisible ones that turn or hide the text around them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_QUOTE = re.compile(f"[{QUOTE_MARKS}]")
_ACCENTS = re.compile("[\u0300-\u036f\ufe0e\ufe0f]")


def mark_slashes(text: str) -> str:
    return _COMMAND_SLASH.sub(TYPED_SLASH, text) if "/" in text else text


def quoted(text: str) -> str:
    text = tidy(text)
    return f"“{mark_slashes(text if len(text) <= 60 else text[:59] + '…')}”"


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
    # Searching first is several times quicker than translating every letter.
    return tidy(_SYMBOL.sub(lambda found: found[0].translate(_SYMBOLS), bare.casefold()))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two names share if they are the same name."""
    plain = _plain(name)
    return plain.replace(" ", "").replace("-", "") or plain


@lru_cache(maxsize=2048)
def wording_of(name: str) -> Wording:
    return Wording.of(_plain(_QUOTE.sub("'", name))[: _MOST_GROWTH * MAX_NAME])


def unquoted(text: str) -> str:
    """Without the quote marks around the whole of it."""
    line = tidy(text)
    return line[1:-1] if len(line) > 2 and line[0] in QUOTE_MARKS and line[-1] in QUOTE_MARKS else line


def tidy_name(text: str) -> str:
    return mark_slashes(unicodedata.normalize("NFC", tidy(text)))


def read_name(text: str, what: str = "A name", limit: int = MAX_NAME) -> str:
    name = tidy_name(text)
    if len(name) > limit:
        raise Invalid(f"{what} can be at most {limit} characters long; that one has {len(name)}.")
    if not fold(name):
        raise Invalid(f"{what} can't be blank. Try something like Ada.")
    if len(fold(name)) > _MOST_GROWTH * limit:
        raise Invalid(
            f"{what} can be at most {_MOST_GROWTH * limit} letters long once its symbols are spelled out; "
            f"that one has {len(fold(name))}."
        )
    return name


def _fold_quotes(name: str) -> str:
    return fold(_QUOTE.sub("'", name))


def named(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The things with exactly this name."""
    candidates = list(things)
    # A phone ends the text with a full stop after two spaces.
    spellings = [each[:MAX_LINE] for each in (text, text.rpartition(DETAIL)[0], text.rstrip(". "))]
    for wanted in dict.fromkeys((*spellings, *map(unquoted, spellings))):
        # The very marks typed come first, since two stored names may differ in nothing else.
        for key_of in (fold, _fold_quotes) if _QUOTE.search(wanted) else (fold,):
            key = key_of(wanted)
            if key and (found := [thing for thing in candidates if key_of(name_of(thing)) == key]):
                return found
    return []


def fitting(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """The things with exactly this name, or else those that its words fit most closely."""
    candidates = list(things)
    if (found := named(text, candidates, name_of)) or len(text) > MAX_LINE:
        return found
    typed = wording_of(text)
    names = [wording_of(name_of(thing)) for thing in candidates]
    fits = [typed.fit(name) for name in names]
    if typed.numbers == ("1",) and text.rstrip(". " + QUOTE_MARKS)[-1:].isdigit() and not any(fits):
        # "Goblin 1" is the Goblin, unless there are numbered ones that it could be a slip for.
        bare = Wording(typed.words, ())
        if not any(name.numbers and name.words == bare.words for name in names):
            fits = [bare.fit(name) for name in names]
    best = min(filter(None, fits), default=None)
    return [thing for thing, fit in zip(candidates, fits, strict=True) if fit and fit == best]


def closest(word: str, among: Iterable[str], likeness: float) -> list[str]:
    """The one most like this word, if any is like enough."""
    return get_close_matches(word, among, 1, likeness)


def _nearest(key: str, keys: Sequence[str]) -> str | None:
    if holding := next((other for other in keys if key in other), None):
        return holding
    start = key[:_COMPARED_LETTERS]
    pairs = {start[at : at + 2] for at in range(len(start))}
    by_start = {other[:_COMPARED_LETTERS]: other for other in keys}
    likely = heapq.nlargest(
        _COMPARED_NAMES,
        by_start,
        lambda other: 2 * sum(map(other.__contains__, pairs)) - abs(len(other) - len(start)),
    )
    return next((by_start[near] for near in closest(start, likely, 0.7)), None)


def unknown(text: str, what: str, names: Iterable[str], hint: str = "") -> Invalid:
    """A refusal that suggests the nearest name."""
    by_key = {fold(name): name for name in names}
    key = fold(text[:MAX_NAME])
    near = key and _nearest(key, list(by_key))
    advice = f"Did you mean {quoted(by_key[near])}?" if near else hint
    return Invalid(f"There is no {what} called {quoted(text)} here. {advice}".strip())


def which(text: str, names: Sequence[str]) -> Ambiguous:
    """A refusal that lists the names that fit."""
    listed = [quoted(name) for name in names[:_MOST_LISTED]]
    if len(names) > _MOST_LISTED:
        listed.append(f"{len(names) - _MOST_LISTED} more")
    return Ambiguous(f"{quoted(text)} could be {', '.join(listed[:-1])} or {listed[-1]}. Say which.")


def pick(text: str, things: Iterable[T], name_of: Callable[[T], str], what: str, hint: str = "") -> T:
    candidates = list(things)
    found = fitting(text, candidates, name_of)
    if not found:
        raise unknown(text, what, map(name_of, candidates), hint)
    names = list(dict.fromkeys(map(name_of, found)))
    if len(names) > 1:
        raise which(text, names)
    if len(found) > 1:
        raise Ambiguous(f"More than one {what} is called {quoted(names[0])}. Pick one from the list.")
    return found[0]


def containing(text: str, things: Iterable[T], name_of: Callable[[T], str]) -> list[T]:
    """For autocomplete: the things whose names hold what has been typed so far."""
    key = fold(text[:MAX_LINE])
    return [thing for thing in things if key in fold(name_of(thing))]


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, or the first of "Name 2", "Name 3"… that is not taken."""
    keys = {fold(other) for other in taken}
    numbered = (f"{name[: MAX_NAME - len(str(n)) - 1].rstrip()} {n}" for n in itertools.count(2))
    return next(option for option in itertools.chain([name], numbered) if fold(option) not in keys)
