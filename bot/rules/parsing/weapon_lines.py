"""A weapon as people type it, from bare dice to a line out of a book. It is read as an attack is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.characters import Sheet
from bot.rules.damage import DamageLine
from bot.rules.effects import DiceSum
from bot.rules.errors import Ambiguous, Invalid
from bot.rules.parsing.attack_lists import (
    MAX_ATTACKS,
    read_attacks,
    share_name_and_damage,
    split_attacks,
)
from bot.rules.parsing.attack_phrase import read_phrase
from bot.rules.parsing.damage_text import DICE
from bot.rules.parsing.matching import named
from bot.rules.parsing.printed import as_printed, outside_brackets, trimmed
from bot.rules.parsing.tidying import MAX_LINE, MAX_NAME, quoted, tidy_name
from bot.rules.printed_attacks import fitted
from bot.rules.weapons import BUILT_IN, Blow, D20Design, Weapon

_EXAMPLE = "Try 2d6+1 19-20/x2."
_ADDED_TO = re.compile(r"(?i)(.*?[^\W\d].*?) ?(?:\+|\bplus\b) ?")
_NO_DICE = re.compile(r"(?i)[-+] ?\d+ ?(?:melee|ranged|touch|\()")
_FLAT_TERM = re.compile(r"[ (:][-+]?\d+$")


@dataclass(frozen=True)
class WeaponLine:
    """What a typed weapon says, before it is made into a Weapon."""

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
    extras: tuple[DiceSum, ...] = ()
    damage_type: str | None = None


def has_dice(text: str) -> bool:
    return DICE.search(_one_line(text)) is not None


def is_a_line(text: str) -> bool:
    """Return whether the text gives an attack's figures. A name such as "Sword +1" does not."""
    return has_dice(text) or _NO_DICE.search(_one_line(text)) is not None


def read_weapon_line(text: str, known: Sequence[Weapon] = BUILT_IN) -> WeaponLine:
    """Read a line's first attack. `known` are the weapons that "Revolver + 1d6" can add to."""
    line = _one_line(text)
    try:
        base, line = _with_known_weapon(line, known)
        (_, first), *others = split_attacks(line)
        phrase = read_phrase(first)
        if others and not DICE.search(first):
            joint, second = others[0]
            if joint.endswith("or"):
                phrase, _ = share_name_and_damage(phrase, read_phrase(second))
        damage = phrase.damage
        if damage.line is None and not (phrase.bonuses and (damage.notes or phrase.melee is not None)):
            raise Invalid(f"I can't find any dice of damage in {quoted(text)}.")
    except Invalid as refusal:
        raise type(refusal)(f"{refusal} {_EXAMPLE}") from None
    off_hand = [str(damage.off_hand)] if damage.off_hand else []
    return WeaponLine(
        name=base or phrase.name,
        damage=damage.line,
        bonuses=phrase.bonuses,
        melee=phrase.melee,
        touch=phrase.touch,
        nonlethal=phrase.nonlethal,
        count=phrase.count,
        shots=phrase.shots,
        note="; ".join(damage.notes),
        warnings=damage.warnings,
        passed_over=(*damage.passed_over, *off_hand, *(trimmed(piece) for _, piece in others)),
        base=base,
        extras=damage.extras,
        damage_type=damage.type,
    )


def _one_line(text: str) -> str:
    return " ".join(as_printed(text, "A weapon", MAX_LINE).split())


def _with_known_weapon(line: str, known: Sequence[Weapon]) -> tuple[str | None, str]:
    """Spell "Revolver + 1d6" out as the revolver's own dice and the extra die.

    Return the known weapon's name and the new line. Any other line comes back as it is, with None.
    """
    dice = DICE.search(line)
    added = _ADDED_TO.fullmatch(line, 0, dice.start()) if dice else None
    if not dice or not added or " " in dice[0] or "(" in outside_brackets(added[1]):
        return None, line
    name = added[1].strip()
    if found := _line_of(name, known):
        return name, f"{found} plus {line[added.end() :]}"
    if _FLAT_TERM.search(name):
        return None, line
    raise Ambiguous(f"There is no weapon called {quoted(name)} to add dice to.")


def weapon_from(
    text: str, known: Sequence[Weapon] = BUILT_IN, sheet: Sheet | None = None
) -> tuple[Weapon, list[str]]:
    """Return the weapon that a line describes, and a sentence on each thing doubtful or passed over.

    A line with its own attack bonus is taken as a stat block's, so its figures are the totals for `sheet`.
    `known` are the weapons that "Revolver + 1d6" can add to; of two with one name the first counts.
    """
    read = read_weapon_line(text, known)
    if read.base:
        return _with_more_dice(text, read, named(read.base, known, _name)[0]), _remarks(read)
    if read.bonuses:
        weapon, remarks = _printed_weapon(text)
        return fitted(weapon, sheet or Sheet()), remarks
    design = D20Design(
        read.damage,
        melee=bool(read.melee),
        shots=read.shots,
        nonlethal=read.nonlethal,
        note=read.note or None,
        extras=read.extras,
        damage_type=read.damage_type,
        touch=read.touch,
    )
    remarks = _remarks(read)
    if read.count > 1:
        remarks.append(f"With no attack bonus, this is one attack and not {read.count}.")
    return Weapon(read.name or str(read.damage), design), remarks


def base_of(text: str, known: Sequence[Weapon]) -> str | None:
    """Return the "Revolver" of "Revolver + 1d6", or None if the line adds to no known weapon."""
    return read_weapon_line(text, known).base


def _name(weapon: Weapon) -> str:
    return weapon.name


def _line_of(name: str, known: Sequence[Weapon]) -> DamageLine | None:
    design = next((weapon.design for weapon in named(name, known, _name)), None)
    return design.line if isinstance(design, D20Design) else None


def _passed_over(pieces: Sequence[str]) -> list[str]:
    return [f"Passed over {quoted(piece)}." for piece in pieces]


def _remarks(read: WeaponLine) -> list[str]:
    return [*read.warnings, *_passed_over(read.passed_over)]


def _with_more_dice(text: str, read: WeaponLine, base: Weapon) -> Weapon:
    design = base.design
    assert isinstance(design, D20Design)
    if read.bonuses or base.blows:
        raise Invalid(f"Dice can be added only to a single attack, as in Revolver + 1d6, not {quoted(text)}.")
    note = "; ".join(filter(None, (design.note, read.note))) or None
    design = replace(
        design,
        line=read.damage,
        note=note,
        extras=design.extras + read.extras,
        shots=read.shots or design.shots,
        nonlethal=read.nonlethal or design.nonlethal,
    )
    more = tidy_name(text)[len(read.base or "") :].strip()
    name = f"{base.name} {more}"
    return replace(base, name=name if len(name) <= MAX_NAME else str(read.damage), design=design)


def _printed_weapon(text: str) -> tuple[Weapon, list[str]]:
    """Read a line that has its own attack bonuses as a weapon that makes its first full attack."""
    line = read_attacks(" ".join(as_printed(text, "A weapon", MAX_LINE).split()))
    if not line.full_attacks:
        raise Invalid(f"A full attack has at most {MAX_ATTACKS} attacks. Try Axe +4/-1 melee (1d8/x3).")
    attacks, *others = line.full_attacks
    blows = tuple(Blow(attack.name, attack.design) for attack in attacks)
    remarks = [warning for attack in attacks for warning in attack.warnings]
    remarks += _passed_over([*(other.name for full in others for other in full), *line.unread])
    weapon = Weapon(blows[0].name, blows[0].design, blows=blows if len(blows) > 1 else ())
    return weapon, list(dict.fromkeys(remarks))
