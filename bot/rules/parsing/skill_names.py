"""The name of what a check is made with: an ability, a save or a skill."""

import re
from collections.abc import Iterable

from bot.rules.characters import ABILITIES, MAX_SKILL_NAME, Sheet
from bot.rules.checks import MAX_MODIFIER
from bot.rules.errors import Invalid, within
from bot.rules.parsing.matching import best_matches, closest, named, which, wording_of
from bot.rules.parsing.tidying import DETAIL, MAX_LINE, fold, plain_figures, quoted, read_name, tidy, unquoted
from bot.rules.skills import INITIATIVE, KEY_ABILITY, key_ability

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
    """Strip the words that only say it is a check: "Will" for "a Will saving throw"."""
    return _CHECK.sub("", tidy(text)).strip()


def _shortens(text: str, name: str) -> bool:
    """Return whether the text shortens the name word by word, as "know arcana" does."""
    typed = wording_of(text)
    whole = wording_of(name)
    return (
        typed.numbers == whole.numbers
        and 1 < len(typed.words) <= len(whole.words)
        and all(
            word == full or (len(word) >= _SHORTEST and full.startswith(word))
            for word, full in zip(typed.words, whole.words, strict=False)
        )
    )


def _meant_by(text: str, names: list[str]) -> list[str]:
    """Return the names that the text could mean, whole or shortened."""
    key = fold(text).rstrip(".")
    if found := named(text, names, str) or named(_ABBREVIATIONS.get(key, ""), names, str):
        return found
    starting = [name for name in names if len(key) >= _SHORTEST and fold(name).startswith(key)]
    words = text.replace(":", " ")
    return (
        best_matches(words, starting or names, str)
        or starting
        or [name for name in names if _shortens(words, name)]
    )


def read_using(text: str, names: Iterable[str]) -> str | None:
    """Return the name that was typed, whole or shortened as in "dex" and "Fort save", or None."""
    if len(text) > MAX_LINE:
        return None
    known = list(dict.fromkeys(names))
    found = named(text, known, str) or _meant_by(without_check(unquoted(text)) or text, known)
    if len(found) > 1:
        raise which(text, found)
    return found[0] if found else None


def is_usual(text: str) -> bool:
    """Return whether this is an ability, a save or a skill that every table has."""
    return key_ability(text) is not None or bool(_meant_by(text, list(Sheet().bonuses)))


_NEAR = 0.75
# Printed on every sheet, so none of these may pass for an unknown skill at +0.
_ATTACKS = re.compile(r"(?:(?:melee|ranged|base) )?attack(?: bonus)?|melee|ranged|bab|to[ -]hit")
_OTHER_FIGURES = re.compile(r"ac|armou?r class|hp|hit points|level|dr|damage reduction")


def read_skill_name(text: str, on_sheet: Iterable[str]) -> str:
    """Return the name that is meant: one on the sheet, or else a usual skill, or else a new name.

    What looks like a misspelling of a known name is refused.
    """
    known = list(on_sheet)
    if found := read_using(text, known) or read_using(text, [*KEY_ABILITY, INITIATIVE]):
        return found
    if len(text) > MAX_LINE:
        raise Invalid(f"A skill's name can be at most {MAX_SKILL_NAME} characters long. Try using:Listen.")
    bare = without_check(unquoted(text.partition(DETAIL)[0])).rstrip(". ")
    if not any(map(str.isalpha, bare)) or any(map(str.isdigit, bare)):
        raise Invalid(f"{quoted(text)} is not an ability, save or skill. Try using:Listen bonus:2.")
    if _ATTACKS.fullmatch(bare.casefold()):
        raise Invalid(f"{quoted(bare)} is not an ability, save or skill. For an attack, try /attack ac:15.")
    if _OTHER_FIGURES.fullmatch(bare.casefold()):
        raise Invalid(f"{quoted(bare)} is not an ability, save or skill. To add a figure, try bonus:2.")
    name = read_name(bare, "A skill's name", MAX_SKILL_NAME)
    if key_ability(name) is None and (near := _near(name, [*known, *KEY_ABILITY, INITIATIVE])):
        raise Invalid(
            f"There is no ability, save or skill called {quoted(name)} here. Did you mean {quoted(near)}? "
            "If not, add it with /character edit."
        )
    return name[0].upper() + name[1:]


def split_bonus(text: str) -> tuple[str, int]:
    """Return the skill and the bonus in "Sense Motive +2". With no bonus typed, it is 0."""
    found = re.fullmatch(r"(.*?)([+-]) ?([0-9]{1,9})", tidy(plain_figures(text[:MAX_LINE])))
    if found is None:
        return text, 0
    return found[1].strip(), within("A bonus", int(found[2] + found[3]), -MAX_MODIFIER, MAX_MODIFIER)


def _near(name: str, names: list[str]) -> str | None:
    """Return the name that this one is probably a misspelling of, or None."""
    key = fold(name)
    by_key = {fold(known): known for known in names}
    # "Riding", "Swimming" and "Dex mod" are too far from their names in spelling alone.
    stem = key.removesuffix("ing") if key.endswith("ing") else fold(name.split()[0])
    alike = [other for other in by_key if len(stem) > 2 and (other.startswith(stem) or other == stem[:-1])]
    nearest = closest(key, by_key, _NEAR) or alike
    return by_key[nearest[0]] if nearest else None
