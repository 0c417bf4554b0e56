"""Lists of targets, such as "10, 15" or "Bandit 13, Guard two pair"."""

import re
from dataclasses import dataclass

from bot.rules.errors import Invalid, within
from bot.rules.shooting import NO_SAVE
from bot.rules.typed.dc import find_dc
from bot.rules.typed.text import MAX_LINE, MAX_LIST, normal, quoted, read_name, tidy

MAX_TARGETS = 25
_LONGEST_DC = 6  # words, as in "AC a three of a kind"


@dataclass(frozen=True)
class TypedTarget:
    name: str | None
    figure: int | None  # an AC or a save number


def split_list(text: str) -> list[str]:
    plain = normal(text, "A list of targets", MAX_LIST)
    # Bare numbers need no commas.
    parts = plain.split() if re.fullmatch(r"[0-9+ ]+", plain) else re.split(r"[,;\n，；、]", text)
    return [part for part in map(tidy, parts) if part]


def read_armoured(text: str) -> TypedTarget:
    """A target with an AC: "13", "Bandit 13" or "Guard: two pair"."""
    normal(text, "A target")
    words = re.sub(r"(?<=[^\W\d_]{3})(?=[0-9]+$)|(?<=[:=])|(?=\()", " ", text).split()
    for start in range(max(len(words) - _LONGEST_DC, 0), len(words)):
        # In "Bandit 2 pair" the longest reading wins, as it does for a bare DC.
        if (ac := find_dc(" ".join(words[start:]), "AC")) is not None:
            name = " ".join(words[:start]).rstrip(":=-–— ")
            return TypedTarget(read_name(name, "A target's name") if name else None, ac)
    raise Invalid(f"{quoted(text)} needs an AC. Try 10, 15 or Bandit 13, Guard two pair.")


def read_unit(text: str) -> TypedTarget:
    """A target of d6s: "Guard", "5+", "Guard 5+" or "Guard save 5". "Bandit 2" is only a name."""
    normal(text, "A target", MAX_LINE)
    marked = re.fullmatch(r"(.*?)[ :(]*(?:save:? ?([0-9]+) ?\+?|([0-9]+) ?\+)\)?", text, re.IGNORECASE)
    if marked:
        name, save = marked[1], int(marked[2] or marked[3])
    elif re.fullmatch("[0-9]+", text):
        name, save = "", int(text)
    else:
        return TypedTarget(read_name(text, "A target's name"), None)
    return TypedTarget(
        read_name(name, "A target's name") if name else None, within("A save", save, 1, NO_SAVE)
    )


def read_head_count(text: str) -> int | None:
    """A lone number, where only how many matters."""
    plain = normal(text, "A list of targets", MAX_LIST)
    if not re.fullmatch(r"[0-9]{1,9}", plain):
        return None
    return within("The number of targets", int(plain), 0, MAX_TARGETS)
