"""A book prints an attack's totals. Kept as differences from the sheet, they move with it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.rules.characters import STRENGTH, Sheet
from bot.rules.damage import with_bonus
from bot.rules.fights.aim import STEP
from bot.rules.weapons import Blow, D20Design, Weapon, each_attack, is_printed

_NATURAL = re.compile(
    r"(?i)\b(?:bite|claw|slam|gore|tail|sting|stinger|talon|tentacle|hoof|hoove|wing|horn|pincer|rake|"
    r"swarm|touch"
    r"|ray|butt|stamp|tusk|beak|jaw|fang|tongue|web|spit|spike|quill|tendril|pseudopod|vine|rock)s?\b"
)


def fitted(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Turn a weapon whose figures are totals into one that draws those totals with this sheet."""
    if not is_printed(weapon.design):
        return weapon

    def relative(design: D20Design) -> D20Design:
        line = design.line
        if line and design.melee:
            line = with_bonus(line, -sheet.modifier(STRENGTH))
        to_hit = design.to_hit - sheet.attack_bonus(melee=design.melee)
        return replace(design, to_hit=to_hit, line=line, iterates=False)

    weapon = each_attack(weapon, relative)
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
        # With one attack a turn there is no run to go by, so the first is taken, unless it is a bite or the
        # like.
        is_main_weapon = not found and len(runs) == len(blows) and not _NATURAL.search(run[0].name)
        if len(run) == attacks_a_turn and (attacks_a_turn > 1 or is_main_weapon):
            found.append(Blow(run[0].name, replace(run[0].design, iterates=True)))
        else:
            found += run
    return tuple(found)


def enhancement(name: str) -> int:
    """Return the +2 of "+2 longsword" or "Longsword +2", or 1 for a masterwork weapon."""
    if found := re.search(r"^\+([1-9])\b|\+([1-9])$", name):
        return int(found[1] or found[2])
    return 1 if re.search(r"(?i)\b(?:masterwork|mwk)\b", name) else 0


def handed_over(weapon: Weapon) -> Weapon:
    """Return a weapon as someone else gets it: without its last bearer's knack, or their other attacks."""
    if not is_printed(weapon.design):
        return weapon
    design = replace(weapon.design, printed=False, iterates=True, to_hit=enhancement(weapon.name))
    return replace(weapon, design=design, blows=())
