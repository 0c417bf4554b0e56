"""A book prints an attack's totals. Kept as differences from the sheet, they move with it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.rules.characters import STRENGTH, Sheet
from bot.rules.damage import with_bonus
from bot.rules.fights.aim import STEP
from bot.rules.weapon_names import enhancement
from bot.rules.weapons import Blow, D20Design, Weapon, each_attack, is_printed

_NATURAL = re.compile(
    r"(?i)\b(?:bite|claw|slam|gore|tail|sting|stinger|talon|tentacle|hoof|hoove|wing|horn|pincer|rake|swarm"
    r"|touch|ray|butt|stamp|tusk|beak|jaw|fang|tongue|web|spit|spike|quill|tendril|pseudopod|vine|rock)s?\b"
)


def _moved(weapon: Weapon, sheet: Sheet, sign: int) -> Weapon:
    """Add the sheet's share to each figure of a book's weapon, or with a sign of -1 take it away."""

    def move(design: D20Design) -> D20Design:
        line = design.line
        if line and design.adds_strength:
            line = with_bonus(line, sign * sheet.modifier(STRENGTH))
        return replace(
            design, to_hit=design.to_hit + sign * sheet.attack_bonus(melee=design.melee), line=line
        )

    return each_attack(weapon, move) if is_printed(weapon.design) else weapon


def as_totals(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Return a book's weapon with the figures that a book would print for this sheet, to show or edit."""
    return _moved(weapon, sheet, 1)


def from_totals(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Undo `as_totals`."""
    return _moved(weapon, sheet, -1)


def fitted(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Turn a weapon as a book lists it into one that draws just those attacks with this sheet."""
    if not is_printed(weapon.design):
        return weapon
    weapon = each_attack(from_totals(weapon, sheet), lambda design: replace(design, iterates=False))
    assert isinstance(weapon.design, D20Design)
    blows = _with_further_attacks(weapon.blows or (Blow(weapon.name, weapon.design),), sheet.attacks_a_turn)
    design = replace(weapon.design, iterates=blows[0].design.iterates)
    is_one_attack = len(blows) == 1 and blows[0].design == design
    return replace(weapon, design=design, blows=() if is_one_attack else blows)


def _with_further_attacks(blows: Sequence[Blow], attacks_a_turn: int) -> tuple[Blow, ...]:
    """Put one attack that iterates in the place of each run such as +9/+4 that base attack accounts for."""
    runs: list[list[Blow]] = []
    for blow in blows:
        last = runs[-1][-1] if runs else None
        if last and blow == Blow(last.name, replace(last.design, to_hit=last.design.to_hit + STEP)):
            runs[-1].append(blow)
        else:
            runs.append([blow])
    found: list[Blow] = []
    for run in runs:
        # With one attack a turn there is no run to go by, so the first is taken unless it is natural.
        is_main_weapon = not found and len(runs) == len(blows) and not _NATURAL.search(run[0].name)
        if len(run) == attacks_a_turn and (attacks_a_turn > 1 or is_main_weapon):
            found.append(Blow(run[0].name, replace(run[0].design, iterates=True)))
        else:
            found += run
    return tuple(found)


def handed_over(weapon: Weapon) -> Weapon:
    """Return a weapon as someone else gets it: without its last bearer's knack, or their other attacks."""
    if not is_printed(weapon.design):
        return weapon
    design = replace(weapon.design, printed=False, iterates=True, to_hit=enhancement(weapon.name))
    return replace(weapon, design=design, blows=())
