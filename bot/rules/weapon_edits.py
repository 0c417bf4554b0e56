"""Changing a d20 weapon's figures, in each attack of its full attack.

A book's weapon is changed as a book prints it: pass it through `as_totals` first, and `from_totals` after.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.rules.characters import MAX_PRINTED, Sheet
from bot.rules.damage import with_bonus
from bot.rules.errors import Illegal, Invalid, within
from bot.rules.parsing.tidying import fold, normal, quoted
from bot.rules.parsing.weapon_lines import (
    Addition,
    find_addition,
    read_weapon_line,
    weapon_from,
    with_addition,
)
from bot.rules.printed_attacks import as_totals
from bot.rules.weapons import Blow, D20Design, Weapon, each_attack, own_attacks

Traits = Mapping[str, int | bool | str | None]  # fields of a D20Design; None leaves one as it is
_MAY_BE_NONE = ("reliability", "shots", "note")
# A line with no critical is read as 20/x2, so these tell whether that was really typed.
_SAYS_20 = re.compile(r"(?<![-+\dd])(?<![-+] )20\b(?! ?(?:ft|feet|'|[gs]p|lb|shots))")
_SAYS_TIMES_2 = re.compile(r"(?:(?<![a-z])x|\*|times|20 ?/) ?2(?!\d)|(?<!\d)2 ?x\b")
_SAYS_NO_BONUS = re.compile(r"(?:[-+]|plus) ?0\b")
# Earlier releases added energy dice to the flat bonus, and said so in the note.
_FOLDED_IN = re.compile(r"(?:^|; )includes (\d[^;]*)$")


def design_of(weapon: Weapon) -> D20Design:
    if not isinstance(weapon.design, D20Design):
        raise Illegal(
            f"{weapon.name} is built from cards, which give all its figures, so only its name can change. "
            "Use /weapon forge to build another."
        )
    return weapon.design


def renamed(weapon: Weapon, name: str) -> Weapon:
    """Return the weapon under a new name. A claw and a bite keep their own."""
    if all(blow.name == weapon.name for blow in weapon.blows):
        weapon = replace(weapon, blows=tuple(Blow(name, blow.design) for blow in weapon.blows))
    return replace(weapon, name=name)


def name_passed_over(text: str, name: str, known: Sequence[Weapon]) -> list[str]:
    """Return a remark if the line names a weapon that is to be called something else."""
    if find_addition(text, known):
        return []
    typed = read_weapon_line(text).name
    if not typed or fold(typed) in fold(name):
        return []
    return [f"It is called {name}, and not {quoted(typed)}."]


def with_traits(weapon: Weapon, traits: Traits) -> Weapon:
    """Return the weapon with these fields set on each of its attacks.

    A reliability or shots of 0, or an empty note, is none. To-hit moves the later attacks too.
    """
    given = {
        key: (value or None) if key in _MAY_BE_NONE else value
        for key, value in traits.items()
        if value is not None
    }
    if not given:
        return weapon
    before = design_of(weapon)
    shift = int(given.pop("to_hit", before.to_hit) or 0) - before.to_hit

    def change(design: D20Design) -> D20Design:
        to_hit = within("An attack's bonus", design.to_hit + shift, -MAX_PRINTED, MAX_PRINTED)
        return replace(design, to_hit=to_hit, **given)  # type: ignore[arg-type]

    after = each_attack(weapon, change)
    return _refitted(after, before) if "shots" in given else after


def _refitted(weapon: Weapon, before: D20Design) -> Weapon:
    """Work out what is spent after the number of shots that a weapon holds has changed.

    A gun that is part empty gains no shots by holding more. A thrown thing's shots are its count.
    """
    design = design_of(weapon)
    if design.shots is None or before.shots is None or design.thrown or not weapon.spent:
        return replace(weapon, spent=0)
    return replace(weapon, spent=max(design.shots - max(before.shots - weapon.spent, 0), 0))


def with_line(weapon: Weapon, text: str, sheet: Sheet, known: Sequence[Weapon]) -> tuple[Weapon, list[str]]:
    """Return the weapon with a typed line's figures, and remarks. What the line does not speak of stays."""
    before = design_of(weapon)
    if more := re.fullmatch(r"(?:\+|plus) ?(\d*d\d.*|\d+(?: [a-z]+)*)", normal(text, "A weapon")):
        after, remarks = with_addition(Addition(weapon, more[1]))
        return replace(after, name=weapon.name), remarks
    typed, remarks = weapon_from(text, known, sheet, melee=before.melee)
    typed = as_totals(typed, sheet)
    new = design_of(typed)
    addition = find_addition(text, known)
    if (folded := _FOLDED_IN.search(before.note or "")) and not (addition or new.extras):
        remarks.append(f"Its {folded[1]} was in the old figure. To keep it, edit stats:plus {folded[1]}.")
    kept = 0 if addition or folded else _unspoken_bonus(before, new, text)
    if kept and new.line:
        remarks.append(f"It keeps its {kept:+}. To take that off, type {new.line.dice}d{new.line.sides}+0.")
        new = replace(new, line=with_bonus(new.line, kept))
    remarks += name_passed_over(text, weapon.name, known)
    line = str(new.line) if addition else normal(text, "A weapon")

    if not new.printed:
        after = own_attacks(weapon, lambda old: _with_figures(old, new, line))
    else:
        # It gives the attacks as well, so they take the place of the old ones.
        def as_typed(attack: D20Design) -> D20Design:
            merged = _with_figures(before, attack, line)
            return replace(merged, printed=True, to_hit=attack.to_hit, iterates=attack.iterates)

        attacks = renamed(own_attacks(typed, as_typed), weapon.name)
        after = replace(weapon, design=attacks.design, blows=attacks.blows)
    # A gun keeps the shots that it was given, whatever the built-in one of that name holds.
    is_typed = not addition and read_weapon_line(text).shots
    shots = new.shots if is_typed or before.shots is None else None
    return with_traits(after, {"shots": shots}), remarks


def _unspoken_bonus(old: D20Design, new: D20Design, text: str) -> int:
    """Return the old dice's flat bonus, unless `text` gives one of its own or is a book's whole attack."""
    if not (old.line and old.line.dice and new.line) or new.printed:
        return 0
    return 0 if new.line.bonus or _SAYS_NO_BONUS.search(normal(text, "A weapon")) else old.line.bonus


def _with_figures(old: D20Design, new: D20Design, text: str) -> D20Design:
    """Return `old` with whatever figures `new` has from `text`."""
    line = new.line
    if line and line.dice and old.line:
        if line.threat == 20 and not _SAYS_20.search(text):
            line = replace(line, threat=old.line.threat)
        if line.multiplier == 2 and not _SAYS_TIMES_2.search(text):
            line = replace(line, multiplier=old.line.multiplier)
    return replace(
        old,
        line=line,
        melee=new.melee,
        to_hit=old.to_hit if old.printed else new.to_hit or old.to_hit,
        note=new.note or _FOLDED_IN.sub("", old.note or "") or None,
        nonlethal=new.nonlethal or old.nonlethal,
        extras=new.extras or old.extras,
        damage_type=new.damage_type or old.damage_type,
        touch=new.touch or old.touch,
    )


def with_shots_left(weapon: Weapon, left: int) -> Weapon:
    design = design_of(weapon)
    if design.thrown and left > (design.shots or 0):
        return with_traits(weapon, {"shots": left})
    if design.shots is None:
        raise Invalid(f"{weapon.name} never runs out. Say what it holds first, as in shots:6.")
    if left > design.shots:
        raise Invalid(f"{weapon.name} holds {design.shots}. To have it hold more, give shots:{left} too.")
    return replace(weapon, spent=design.shots - left)
