"""Shots, under the house rule that counts them, and making a weapon ready to fire again."""

from dataclasses import replace

from bot.rules.effects import Does
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode
from bot.rules.house import Ammunition, HouseRules
from bot.rules.modifiers import cause_of
from bot.rules.weapons import D20Design, Weapon

_SHOTS = {Mode.BURST: 3, Mode.SUPPRESS: 6}


def shots_for(mode: Mode) -> int:
    return _SHOTS.get(mode, 1)


def shots_left(weapon: Weapon, house: HouseRules) -> int | None:
    """Return the shots that a weapon can still fire, or None if it never runs out at this table."""
    return None if house.ammunition is Ammunition.FREE else weapon.shots_in_it


def spends_shots(weapon: D20Design, attack: D20Design) -> bool:
    """Return whether one attack of a full attack fires the weapon. The bite that goes with a gun does not."""
    return attack.melee == weapon.melee


def is_thrown(weapon: Weapon) -> bool:
    return isinstance(weapon.design, D20Design) and weapon.design.thrown


def can_reload(weapon: Weapon, house: HouseRules) -> bool:
    return shots_left(weapon, house) is not None and weapon.spent > 0 and not is_thrown(weapon)


def reloaded(weapon: Weapon, house: HouseRules) -> Weapon:
    """Return the weapon, full, or refuse if it cannot be reloaded."""
    if house.ammunition is Ammunition.FREE:
        raise Illegal("Shots are not counted at this table, so nothing needs reloading.")
    if is_thrown(weapon):
        raise Illegal(f"{weapon.name} is thrown, and can't be reloaded.")
    if not can_reload(weapon, house):
        raise Illegal(f"{weapon.name} needs no reloading.")
    return replace(weapon, spent=0)


def give_up_attack(fight: Fight, combatant: Combatant, deed: str) -> None:
    """Spend the attack of its present turn, or else of its next, on a `deed`: "reload" or "repair"."""
    name = combatant.name
    if combatant.is_out:
        raise Illegal(f"{name} is out of the fight, and can't {deed} until healed with /hp.")
    if cause := cause_of(combatant.sheet, Does.LOSES_TURN):
        raise Illegal(f"{name} can't {deed} until a condition ends: {cause}.")
    if combatant.id in fight.fired:
        raise Illegal(
            f"A {deed} takes the turn's attack, and {name} has made it. {deed.capitalize()} next turn."
        )
    combatant.reloaded = True
