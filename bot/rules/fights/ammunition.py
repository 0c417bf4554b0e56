"""Shots, under the house rule that counts them."""

from dataclasses import replace

from bot.rules.conditions import taking_the_turn
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode
from bot.rules.house import Ammunition, HouseRules
from bot.rules.weapons import D20Design, Weapon

_FREE = Ammunition.FREE
_SHOTS = {Mode.BURST: 3, Mode.SUPPRESS: 6}


def shots_for(mode: Mode) -> int:
    return _SHOTS.get(mode, 1)


def shots_left(weapon: Weapon, house: HouseRules) -> int | None:
    """None for a weapon that never runs out."""
    design = weapon.design
    if house.ammunition is _FREE or not isinstance(design, D20Design) or design.shots is None:
        return None
    return max(design.shots - weapon.spent, 0)


def is_thrown(weapon: Weapon) -> bool:
    return isinstance(weapon.design, D20Design) and weapon.design.thrown


def can_reload(weapon: Weapon, house: HouseRules) -> bool:
    return shots_left(weapon, house) is not None and weapon.spent > 0 and not is_thrown(weapon)


def reload(fight: Fight | None, one: Combatant, weapon: Weapon, house: HouseRules) -> Weapon:
    """The weapon, full. Once a fight is dealt this takes the attack of its present turn, or of its next."""
    if house.ammunition is Ammunition.FREE:
        raise Illegal("Shots are not counted at this table, so nothing needs reloading.")
    if is_thrown(weapon):
        raise Illegal(f"{weapon.name} is thrown, and can't be reloaded.")
    if not can_reload(weapon, house):
        raise Illegal(f"{weapon.name} needs no reloading.")
    if fight and fight.round:
        if one.is_out:
            raise Illegal(f"{one.name} is out of the fight, and can't reload until healed with /hp.")
        if cause := taking_the_turn(one.sheet.conditions):
            raise Illegal(f"{one.name} is {cause.name}, and can't reload.")
        if one.id in fight.fired:
            raise Illegal(f"Reloading takes the turn's attack, and {one.name} has made it. Reload next turn.")
        one.reloaded = True
    full = replace(weapon, spent=0)
    put_back(one, full)
    return full


def carried(one: Combatant, name: str) -> Weapon | None:
    """An NPC's own copy of a weapon. A character's are kept by the campaign."""
    return next((weapon for weapon in (one.weapon, *one.spares) if weapon and weapon.name == name), None)


def put_back(one: Combatant, weapon: Weapon) -> None:
    """Replace its own copy of this weapon, if it has one."""
    own = carried(one, weapon.name)
    if own and own is one.weapon:
        one.weapon = weapon
    elif own:
        one.spares = tuple([weapon if spare is own else spare for spare in one.spares])
