"""What a check is made with: an ability, a save or a skill."""

import re
from collections.abc import Iterable

from bot.rules.characters import ABILITIES, Sheet
from bot.rules.parsing.text import MAX_LINE, fitting, fold, named, tidy, unquoted, which, wording_of
from bot.rules.skills import key_ability

_SHORTEST = 3
# These win over any skill that starts the same way.
_ABBREVIATIONS = {fold(ability[:3]): ability for ability in ABILITIES} | {
    "chr": "Charisma",
    "fort": "Fortitude",
    "ref": "Reflex",
}
_CHECK = re.compile(
    r"(?:(?:^| )(?:saving throw|save|check|roll|test|skill|ability)s?)+\.?$|^(?:roll|make an?|an?) ",
    re.IGNORECASE,
)


def without_check(text: str) -> str:
    """ "Will" for "a Will saving throw"."""
    return _CHECK.sub("", tidy(text)).strip()


def _shortens(text: str, name: str) -> bool:
    """Word by word, as "know arcana" does."""
    typed, whole = wording_of(text), wording_of(name)
    return (
        typed.numbers == whole.numbers
        and 1 < len(typed.words) <= len(whole.words)
        and all(
            word == full or (len(word) >= _SHORTEST and full.startswith(word))
            for word, full in zip(typed.words, whole.words, strict=False)
        )
    )


def _meant_by(text: str, names: list[str]) -> list[str]:
    key = fold(text).rstrip(".")
    if found := named(text, names, str) or named(_ABBREVIATIONS.get(key, ""), names, str):
        return found
    starting = [name for name in names if len(key) >= _SHORTEST and fold(name).startswith(key)]
    words = text.replace(":", " ")
    return fitting(words, starting or names, str) or starting or [n for n in names if _shortens(words, n)]


def read_using(text: str, names: Iterable[str]) -> str | None:
    """One of the names, typed whole or shortened as in "dex" and "Fort save". None if none fits."""
    if len(text) > MAX_LINE:
        return None
    known = list(dict.fromkeys(names))
    found = named(text, known, str) or _meant_by(without_check(unquoted(text)) or text, known)
    if len(found) > 1:
        raise which(text, found)
    return found[0] if found else None


def is_usual(text: str) -> bool:
    """Whether this is an ability, a save or a skill that every table has."""
    return key_ability(text) is not None or bool(_meant_by(text, list(Sheet().bonuses)))
