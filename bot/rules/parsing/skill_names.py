"""The name of what a test is made with, whether or not it is on the sheet."""

import re
from collections.abc import Iterable

from bot.rules.characters import MAX_SKILL_NAME
from bot.rules.checks import MAX_MODIFIER
from bot.rules.errors import Invalid, within
from bot.rules.parsing.text import (
    DETAIL,
    MAX_LINE,
    closest,
    fold,
    plain_figures,
    quoted,
    read_name,
    tidy,
    unquoted,
)
from bot.rules.parsing.using import read_using, without_check
from bot.rules.skills import KEY_ABILITY, key_ability

INITIATIVE = "Initiative"
_NEAR = 0.75
# Printed on every sheet, so none of these may pass for an unknown skill at +0.
_ATTACKS = re.compile(r"(?:(?:melee|ranged|base) )?attack(?: bonus)?|melee|ranged|bab|to[ -]hit")
_OTHER_FIGURES = re.compile(r"ac|armou?r class|hp|hit points|level|dr|damage reduction")


def read_skill(text: str, on_sheet: Iterable[str]) -> str:
    """One on the sheet, or else a usual skill, or else a new name. A likely slip of the pen is refused."""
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
    """The skill and the bonus in "Sense Motive +2"."""
    found = re.fullmatch(r"(.*?)([+-]) ?([0-9]{1,9})", tidy(plain_figures(text[:MAX_LINE])))
    if found is None:
        return text, 0
    return found[1].strip(), within("A bonus", int(found[2] + found[3]), -MAX_MODIFIER, MAX_MODIFIER)


def _near(name: str, names: list[str]) -> str | None:
    key, by_key = fold(name), {fold(one): one for one in names}
    # "Riding", "Swimming" and "Dex mod" are too far from their names in spelling alone.
    stem = key.removesuffix("ing") if key.endswith("ing") else fold(name.split()[0])
    alike = [one for one in by_key if len(stem) > 2 and (one.startswith(stem) or one == stem[:-1])]
    return next((by_key[one] for one in closest(key, by_key, _NEAR) or alike), None)
