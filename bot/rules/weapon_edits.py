"""Changing a d20 weapon's figures, in each attack of its full attack."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.rules.characters import MAX_PRINTED, STRENGTH, Sheet
from bot.rules.damage import with_bonus
from bot.rules.errors import Illegal, Invalid, within
from bot.rules.parsing.tidying import fold, quoted
from bot.rules.parsing.weapon_lines import read_weapon_line, weapon_from
from bot.rules.weapons import Blow, D20Design, Weapon

Traits = Mapping[str, int | bool | str | None]  # fields of a D20Design; None leaves one as it is
_MAY_BE_NONE = ("reliability", "shots", "note")


def design_of(weapon: Weapon) -> D20Design:
    if not isinstance(weapon.design, D20Design):
        raise Illegal(
            f"{weapon.name} is built from cards, which give all its figures, so only its name can change. "
            "Use /weapon forge to build another."
        )
    return weapon.design


def _each(weapon: Weapon, change: Callable[[D20Design], D20Design], only: str | None = None) -> Weapon:
    blows = tuple(
        Blow(blow.name, change(blow.design)) if only in (None, blow.name) else blow for blow in weapon.blows
    )
    return replace(weapon, design=change(design_of(weapon)), blows=blows)


def renamed(weapon: Weapon, name: str) -> Weapon:
    """A claw and a bite keep their own names."""
    if all(blow.name == weapon.name for blow in weapon.blows):
        weapon = replace(weapon, blows=tuple(Blow(name, blow.design) for blow in weapon.blows))
    return replace(weapon, name=name)


def name_passed_over(text: str, name: str) -> list[str]:
    """A remark, if the line names a weapon that is to be called something else."""
    read = read_weapon_line(text)
    if read.base or not read.name or fold(read.name) in fold(name):
        return []
    return [f"It is called {name}, and not {quoted(read.name)}."]


def with_traits(weapon: Weapon, traits: Traits) -> Weapon:
    """A reliability or shots of 0, or an empty note, is none. To-hit moves the later attacks too."""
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

    after = _each(weapon, change)
    return _refitted(after, before) if "shots" in given else after


def _refitted(weapon: Weapon, before: D20Design) -> Weapon:
    """A gun that is part empty gains no shots by holding more. A thrown thing's shots are its count."""
    design = design_of(weapon)
    if design.shots is None or before.shots is None or design.thrown or not weapon.spent:
        return replace(weapon, spent=0)
    return replace(weapon, spent=max(design.shots - max(before.shots - weapon.spent, 0), 0))


def with_line(weapon: Weapon, text: str, sheet: Sheet) -> tuple[Weapon, list[str]]:
    """Whatever the line does not speak of stays. Bare dice leave the bite that goes with a claw alone."""
    before = design_of(weapon)
    typed, remarks = weapon_from(text, sheet=sheet)
    new = design_of(typed)
    if new.printed:
        unsaid = ("burst", "blast", "reliability", "thrown", "ignores_dr", "nonlethal")
        kept = {key: getattr(before, key) or None for key in unsaid} | {"shots": new.shots or before.shots}
        after = renamed(with_traits(typed, kept), weapon.name)
        after = replace(after, broken=weapon.broken, spent=weapon.spent)
        return _refitted(after, before) if new.shots else after, remarks
    first = weapon.blows[0].name if weapon.blows else None
    melee = read_weapon_line(text).melee
    after = _each(
        weapon,
        lambda design: replace(
            design,
            line=with_bonus(new.line, -sheet.modifier(STRENGTH))
            if new.line and design.printed and design.melee
            else new.line,
            note=new.note or design.note,
            extras=new.extras or design.extras,
            damage_type=new.damage_type or design.damage_type,
            melee=design.melee if melee is None else melee,
            nonlethal=new.nonlethal or design.nonlethal,
        ),
        first,
    )
    return with_traits(after, {"shots": new.shots}), remarks


def with_shots_left(weapon: Weapon, left: int) -> Weapon:
    design = design_of(weapon)
    if design.thrown and left > (design.shots or 0):
        return with_traits(weapon, {"shots": left})
    if design.shots is None:
        raise Invalid(f"{weapon.name} never runs out. Say what it holds first, as in shots:6.")
    if left > design.shots:
        raise Invalid(f"{weapon.name} holds {design.shots}. To have it hold more, give shots:{left} too.")
    return replace(weapon, spent=design.shots - left)
