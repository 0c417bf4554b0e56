"""Which of a sheet's figures are to follow from the others again: "AC, Reflex"."""

import re
from collections.abc import Collection

from bot.rules.errors import Invalid
from bot.rules.parsing.text import MAX_LINE, named, normal, quoted

SAVES = ("fortitude", "reflex", "will")
FOLLOWERS = ("hp", "ac", "attack", "initiative", *SAVES)  # as a Sheet names them
_WORDS = {
    r"hp|(?:full )?hit[- ]?points": ("hp",),
    r"ac|armou?r[- ]?class|defen[sc]e": ("ac",),
    r"attacks?(?: bonus)?|atk": ("attack",),
    r"init(?:iative)?": ("initiative",),
    r"fort(?:itude)?(?: save)?": ("fortitude",),
    r"ref(?:lex)?(?: save)?": ("reflex",),
    r"will(?: save)?": ("will",),
    r"(?:all )?saves": SAVES,
    r"all|everything": FOLLOWERS,
}
_ANY = re.compile("|".join(rf"\b({words})\b" for words in _WORDS))
_FILLER = re.compile(r"\band\b|[ .&/+]")


def read_following(text: str, skills: Collection[str] = ()) -> tuple[set[str], list[str]]:
    """The figures that are named, and those of `skills` that are."""
    normal(text, "A list of figures", MAX_LINE)
    figures: set[str] = set()
    found: list[str] = []
    for part in re.split(r"[,;，、](?![^(]*\))", text):
        line = normal(part, "A list of figures")
        if skill := named(part, skills, str):
            found += skill
        elif _FILLER.sub("", _ANY.sub("", line)):
            raise _refusal(part)
        else:
            for word in _ANY.finditer(line):
                figures.update(list(_WORDS.values())[(word.lastindex or 1) - 1])
    if not figures and not found:
        raise _refusal(text)
    return figures, found


def _refusal(text: str) -> Invalid:
    return Invalid(
        f"{quoted(text)} is not a figure that can follow from the others. Those are hit points, AC, attack, "
        "initiative, the saves and the skills on the sheet. Try auto:AC, Reflex."
    )
