"""Text copied from a book or a web page, brought to one spelling with its capitals kept."""

import re
import unicodedata

from bot.rules.errors import Invalid
from bot.rules.parsing.tidying import plain_figures, tidy

# The private-use characters are the Symbol font's, which PDFs and old web pages leave behind.
_SYMBOLS = str.maketrans(
    dict.fromkeys("×✕✖⨯❌\uf0d7\uf0b4", "x")
    | dict.fromkeys("¹²³⁰⁴⁵⁶⁷⁸⁹†‡ᴮ_`", " ")
    | {"\uf02d": "-", "\uf02b": "+", "’": "'", "|": "\t", "\ufe0f": "", "\ufe0e": "", "[": "(", "]": ")"}
)
# A star is a footnote or Markdown, except in "1d8*3".
_STARS = re.compile(r"\*{2,}+|(?<![\d /])\*|\*(?! ?\d)")
_SPACE = re.compile(r"(\s+)")
_BRACKETED = re.compile(r"\([^()]*+\)")
HIDDEN = "\0"


def as_printed(text: str, what: str, limit: int) -> str:
    """Return pasted text with plain signs and no footnote marks or Markdown, or refuse it as too long.

    Each run of white space becomes one character: a line break, a tab between cells, or a space.
    """
    if len(text) <= limit:
        text = plain_figures(unicodedata.normalize("NFKC", text.translate(_SYMBOLS)))
    if len(text) > limit:
        raise Invalid(f"{what} can be at most {limit:,} characters long.")
    visible = "".join(part if part.isspace() else tidy(part) for part in _SPACE.split(text))
    return _SPACE.sub(_one_space, _STARS.sub("", visible)).strip()


def _one_space(run: re.Match[str]) -> str:
    if re.search("[\n\r\u2028\u2029]", run[0]):
        return "\n"
    return " " if run[0] != "\t" and len(run[0]) == 1 else "\t"


def outside_brackets(text: str) -> str:
    """Return the text at the same length, with HIDDEN in place of brackets and all that they hold."""
    for _ in range(3):
        text = _BRACKETED.sub(lambda found: HIDDEN * len(found[0]), text)
    return text


def trimmed(text: str) -> str:
    """Return a piece of text without the punctuation that joined it to its neighbours."""
    text = " ".join(text.split()).strip(" ,;:/·=").removeprefix("- ").removesuffix(" -").rstrip(".")
    if text.count("(") != text.count(")"):
        text = text.strip(" ()")
    if text.startswith("(") and not outside_brackets(text).strip(HIDDEN) and text.count("(") == 1:
        text = text[1:-1]
    return text.strip(" ,;:")


def says_something(text: str) -> bool:
    """Return whether the text has any letter or digit."""
    return any(character.isalnum() for character in text)
