"""A typed line as a weapon that can be used or kept."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.damage import DamageLine
from bot.rules.errors import Invalid
from bot.rules.parsing.attacks import MAX_ATTACKS, Attack, read_attacks
from bot.rules.parsing.printed import as_printed
from bot.rules.parsing.text import MAX_LINE, MAX_NAME, named, quoted, tidy_name
from bot.rules.parsing.weapon import WeaponLine, read_weapon_line
from bot.rules.weapons import BUILT_IN, Blow, D20Design, Weapon


def weapon_from(text: str, known: Sequence[Weapon] = BUILT_IN) -> tuple[Weapon, list[str]]:
    """The weapon, and a plain sentence for each thing that was doubtful or passed over.

    A line with its own attack bonus is taken as a stat block's, so its figures are totals.
    `known` are the weapons that "Revolver + 1d6" can add to; of two with one name the first counts.
    """
    read = read_weapon_line(text, lambda name: _line_of(name, known))
    if read.base:
        return _with_more_dice(text, read, named(read.base, known, _name)[0]), _remarks(read)
    if read.bonuses:
        return _printed(text)
    design = D20Design(
        read.damage,
        melee=bool(read.melee),
        shots=read.shots,
        nonlethal=read.nonlethal,
        note=read.note or None,
    )
    remarks = _remarks(read)
    if read.count > 1:
        remarks.append(f"With no attack bonus, this is one attack and not {read.count}.")
    return Weapon(read.name or str(read.damage), design), remarks


def base_of(text: str, known: Sequence[Weapon]) -> str | None:
    """The "Revolver" of "Revolver + 1d6"."""
    return read_weapon_line(text, lambda name: _line_of(name, known)).base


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
        shots=read.shots or design.shots,
        nonlethal=read.nonlethal or design.nonlethal,
    )
    more = tidy_name(text)[len(read.base or "") :].strip()
    name = f"{base.name} {more}"
    return replace(base, name=name if len(name) <= MAX_NAME else str(read.damage), design=design)


def _printed(text: str) -> tuple[Weapon, list[str]]:
    line = read_attacks(" ".join(as_printed(text, "A weapon", MAX_LINE).split()))
    if not line.full_attacks:
        raise Invalid(f"A full attack has at most {MAX_ATTACKS} attacks. Try Axe +4/-1 melee (1d8/x3).")
    attacks, *others = line.full_attacks
    blows = tuple(Blow(attack.name, _design_of(attack)) for attack in attacks)
    remarks = [warning for attack in attacks for warning in attack.warnings]
    remarks += _passed_over([*(other.name for full in others for other in full), *line.unread])
    weapon = Weapon(blows[0].name, blows[0].design, blows=blows if len(blows) > 1 else ())
    return weapon, list(dict.fromkeys(remarks))


def _design_of(attack: Attack) -> D20Design:
    return D20Design(
        attack.damage,
        melee=attack.melee,
        to_hit=attack.to_hit or 0,
        printed=True,
        shots=attack.shots,
        nonlethal=attack.nonlethal,
        note=attack.note or None,
    )
