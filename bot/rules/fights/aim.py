"""The figures of an attack, before any card is drawn."""

from dataclasses import dataclass, replace
from functools import lru_cache

from bot.rules.characters import BASE_AC, STRENGTH, Sheet
from bot.rules.checks import MAX_DC
from bot.rules.conditions import ac_terms, attack_terms
from bot.rules.damage import MAX_FLAT_BONUS, DamageLine
from bot.rules.fights.combatant import Combatant
from bot.rules.shooting import DEFAULT_SAVE
from bot.rules.terms import Term, total_of
from bot.rules.weapons import D20Design, Weapon

STEP = -5  # from each attack of a sheet's full attack to the next


@dataclass(frozen=True)
class Mark:
    """A target that is only a figure, or a combatant with a figure typed in place of its sheet's."""

    ac: int | None = None
    save: int | None = None
    combatant: Combatant | None = None


Target = Combatant | Mark


def combatant_of(target: Target) -> Combatant | None:
    return target.combatant if isinstance(target, Mark) else target


def armour_of(target: Target, *, melee: bool) -> tuple[int, tuple[Term, ...]]:
    """The AC to meet, and what conditions have added to it."""
    one, ac = (target.combatant, target.ac) if isinstance(target, Mark) else (target, None)
    if ac is None:
        ac = one.sheet.armour_class if one else BASE_AC
    if one is None or not one.sheet.conditions:
        return ac, ()
    terms = ac_terms(one.sheet.conditions, melee=melee)
    return max(1, min(ac + total_of(terms), MAX_DC)), terms


def save_of(target: Target) -> int:
    if isinstance(target, Mark) and target.save is not None:
        return target.save
    one = combatant_of(target)
    return one.sheet.armour_save if one else DEFAULT_SAVE


def attacks_in_full(sheet: Sheet, weapon: Weapon) -> int:
    if weapon.blows:
        return len(weapon.blows)
    design = weapon.design
    further = isinstance(design, D20Design) and not design.printed and sheet.base_attack
    return sheet.attacks_a_turn if further else 1


def bonus_terms(sheet: Sheet, design: D20Design, modifier: int = 0, step: int = 0) -> tuple[Term, ...]:
    """The parts of an attack's modifier that are not 0. `step` is how many attacks went before it."""
    if design.printed:
        terms = _named(design.to_hit, 0, 0)
    else:
        terms = _named(sheet.attack_bonus(melee=design.melee), design.to_hit, step)
    if sheet.conditions:
        terms += attack_terms(sheet.conditions, melee=design.melee)
    return (*terms, Term("bonus", modifier)) if modifier else terms


@lru_cache(maxsize=256)
def _named(attack: int, weapon: int, step: int) -> tuple[Term, ...]:
    terms = Term("attack", attack), Term("weapon", weapon), Term("further attack", STEP * step)
    return tuple([term for term in terms if term.amount])


def line_for(sheet: Sheet, design: D20Design) -> tuple[DamageLine | None, int]:
    """The weapon's line in these hands, and the part of its flat bonus that is Strength."""
    line = design.line
    if line is None or not design.melee or design.printed or not (strength := sheet.modifier(STRENGTH)):
        return line, 0
    bonus = max(-MAX_FLAT_BONUS, min(line.bonus + strength, MAX_FLAT_BONUS))
    return replace(line, bonus=bonus), bonus - line.bonus
