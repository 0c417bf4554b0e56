"""A weapon as people type it, from bare dice to a line out of a book. It is read as an attack is."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.rules.damage import DamageLine
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.attack_phrase import read_phrase
from bot.rules.parsing.attacks import shared, split_attacks
from bot.rules.parsing.damage_text import DICE
from bot.rules.parsing.printed import as_printed, outside_brackets, trimmed
from bot.rules.parsing.text import MAX_LINE, named, quoted
from bot.rules.weapons import BUILT_IN, D20Design

_EXAMPLE = "Try 2d6+1 19-20/x2."
_ADDED_TO = re.compile(r"(?i)(.*?[^\W\d].*?) ?(?:\+|\bplus\b) ?")
_NO_DICE = re.compile(r"(?i)[-+] ?\d+ ?(?:melee|ranged|touch|\()")
_FLAT_TERM = re.compile(r"[ (:][-+]?\d+$")

Lookup = Callable[[str], DamageLine | None]


@dataclass(frozen=True)
class WeaponLine:
    name: str | None
    damage: DamageLine | None  # None for "touch +7 (attach)", which has only its note
    bonuses: tuple[int, ...] = ()
    melee: bool | None = None  # None if it says neither melee nor ranged
    touch: bool = False
    nonlethal: bool = False
    count: int = 1
    shots: int | None = None
    note: str = ""
    warnings: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()
    base: str | None = None  # the known weapon that "Revolver + 1d6" adds to


def built_in_line(name: str) -> DamageLine | None:
    designs = (model.design for model in named(name, BUILT_IN, lambda model: model.name))
    return next((design.line for design in designs if isinstance(design, D20Design)), None)


def has_dice(text: str) -> bool:
    return DICE.search(_one_line(text)) is not None


def is_a_line(text: str) -> bool:
    """Whether it gives an attack's figures, where a name such as "Sword +1" does not."""
    return has_dice(text) or _NO_DICE.search(_one_line(text)) is not None


def read_damage_line(text: str) -> DamageLine:
    line = read_weapon_line(text).damage
    if line is None:
        raise Invalid(f"I can't find any dice of damage in {quoted(text)}. {_EXAMPLE}")
    return line


def read_weapon_line(text: str, known: Lookup = built_in_line) -> WeaponLine:
    """Of several attacks the first is read. `known` gives a weapon's line by its name, or None."""
    line = _one_line(text)
    try:
        base, line = _with_known_weapon(line, known)
        (_, first), *others = split_attacks(line)
        phrase = read_phrase(first)
        if others and others[0][0].endswith("or") and not DICE.search(first):
            phrase, _ = shared(phrase, read_phrase(others[0][1]))
        damage = phrase.damage
        if damage.line is None and not (phrase.bonuses and (damage.notes or phrase.melee is not None)):
            raise Invalid(f"I can't find any dice of damage in {quoted(text)}.")
    except Invalid as refusal:
        raise type(refusal)(f"{refusal} {_EXAMPLE}") from None
    off_hand = [str(damage.off_hand)] if damage.off_hand else []
    weapon = WeaponLine(
        *(phrase.name, damage.line, phrase.bonuses, phrase.melee, phrase.touch, phrase.nonlethal),
        count=phrase.count,
        shots=phrase.shots,
        note="; ".join(damage.notes),
        warnings=damage.warnings,
        passed_over=(*damage.passed_over, *off_hand, *(trimmed(piece) for _, piece in others)),
    )
    return replace(weapon, name=base, base=base) if base else weapon


def _one_line(text: str) -> str:
    return " ".join(as_printed(text, "A weapon", MAX_LINE).split())


def _with_known_weapon(line: str, known: Lookup) -> tuple[str | None, str]:
    """Spells "Revolver + 1d6" out as the revolver's own line and the extra die."""
    dice = DICE.search(line)
    added = _ADDED_TO.fullmatch(line, 0, dice.start()) if dice else None
    if not dice or not added or " " in dice[0] or "(" in outside_brackets(added[1]):
        return None, line
    name = added[1].strip()
    if found := known(name):
        return name, f"{found} + {line[added.end() :]}"
    if _FLAT_TERM.search(name):
        return None, line
    raise Ambiguous(f"There is no weapon called {quoted(name)} to add dice to.")
