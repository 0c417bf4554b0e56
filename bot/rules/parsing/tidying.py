"""Typed text and names, brought to one spelling whatever their case, accents or spacing."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.rules.errors import Invalid

MAX_NAME = 50
MAX_LINE = 200
MAX_LIST = 2000
# Autocomplete shows "name · detail", and Discord sends that whole text if the player edits the command.
DETAIL = " · "
# A slash that a player typed is followed by an invisible joiner, where it might be taken for a command.
TYPED_SLASH = "/\u2060"
_COMMAND_SLASH = re.compile(r"(?<![\w/<])/(?=[a-z])")
QUOTE_MARKS = "'\"`´‘’‚‛“”„‟«»‹›′″ʼʻ「」『』＂＇"

MOST_GROWTH = 4  # normalising spells a Korean syllable with three letters, and one Arabic sign with 18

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


def mark_slashes(text: str) -> str:
    """Mark each slash that could pass for the start of a command, so that it is never shown as one."""
    return _COMMAND_SLASH.sub(TYPED_SLASH, text)


def quoted(text: str) -> str:
    """Return typed text in quote marks, on one line and cut short, for use in a message."""
    text = tidy(text)
    return f"“{mark_slashes(text if len(text) <= 60 else text[:59] + '…')}”"


def tidy(text: str) -> str:
    """Return the text as one line, with single spaces and no invisible characters."""
    return " ".join(_INVISIBLE.sub("", text).split())


def plain_figures(text: str) -> str:
    """Return the text with ASCII digits, signs and punctuation. Its case and accents are kept."""
    return _DIGIT.sub(lambda digit: str(int(digit[1])), text).translate(_SIGNS)


def normal(text: str, what: str, limit: int = MAX_LINE) -> str:
    """Return lower-case text with one kind of dash, digit and space, for a parser to read.

    Text over the limit is refused, in a message that starts with `what`.
    """
    if len(text) > limit:
        raise Invalid(f"{what} can be at most {limit:,} characters long.")
    return plain_lower(plain_figures(_FOOTNOTES.sub(" ", text)))


def plain_lower(text: str) -> str:
    """Return the text tidied, in lower case, with no accents and with ASCII signs."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return tidy(bare.casefold().translate(_SYMBOLS))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Return a key that is equal for names that differ only in case, accents, spaces or hyphens."""
    plain = plain_lower(name)
    return plain.replace(" ", "").replace("-", "") or plain


def unquoted(text: str) -> str:
    """Return the text tidied, without any quote marks around the whole of it."""
    line = tidy(text)
    return line[1:-1] if len(line) > 2 and line[0] in QUOTE_MARKS and line[-1] in QUOTE_MARKS else line


def tidy_name(text: str) -> str:
    """Return a name as it is stored and shown."""
    return mark_slashes(unicodedata.normalize("NFC", tidy(text)))


def read_name(text: str, what: str = "A name", limit: int = MAX_NAME) -> str:
    """Return a typed name tidied, or refuse one that is blank or too long."""
    name = tidy_name(text)
    if len(name) > limit:
        raise Invalid(f"{what} can be at most {limit} characters long; that one has {len(name)}.")
    if not fold(name):
        raise Invalid(f"{what} can't be blank. Try something like Ada.")
    if len(fold(name)) > MOST_GROWTH * limit:
        raise Invalid(
            f"{what} can be at most {MOST_GROWTH * limit} letters long once its symbols are spelled out; "
            f"that one has {len(fold(name))}."
        )
    return name


def free_name(name: str, taken: Iterable[str]) -> str:
    """Return the name, or the first of "Name 2", "Name 3"… that is not taken."""
    keys = {fold(other) for other in taken}
    option = name
    number = 1
    while fold(option) in keys:
        number += 1
        ending = f" {number}"
        option = name[: MAX_NAME - len(ending)].rstrip() + ending
    return option
