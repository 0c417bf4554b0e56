"""The figures of an attack, before any card is drawn."""

from dataclasses import dataclass, replace

from bot.rules.characters import STRENGTH, Sheet
from bot.rules.checks import MAX_DC
from bot.rules.conditions import ac_terms, attack_terms
from bot.rules.creatures import Creature
from bot.rules.damage import MAX_FLAT_BONUS, DamageLine
from bot.rules.terms import Term, total_of
from bot.rules.weapons import D20Design, Weapon

STEP = -5  # from each attack of a sheet's full attack to the next


@dataclass(frozen=True)
class Target:
    """Whom an attack is aimed at. A figure that was typed takes the place of the creature's own."""

    creature: Creature
    ac: int | None = None
    save: int | None = None

    @classmethod
    def stranger(cls, name: str = "", *, ac: int | None = None, save: int | None = None) -> "Target":
        """Return someone who is known only by what was typed."""
        return cls(Creature(name), ac, save)

    def armour(self, *, melee: bool) -> tuple[int, tuple[Term, ...]]:
        """Return the AC to meet, and what conditions have added to it."""
        sheet = self.creature.sheet
        terms = ac_terms(sheet.conditions, melee=melee)
        ac = (self.ac or sheet.armour_class) + total_of(terms)
        return max(1, min(ac, MAX_DC)), terms

    @property
    def armour_save(self) -> int:
        return self.save or self.creature.sheet.armour_save


def attacks_in_full(sheet: Sheet, weapon: Weapon) -> int:
    if weapon.blows:
        return len(weapon.blows)
    design = weapon.design
    further = isinstance(design, D20Design) and not design.printed and sheet.base_attack
    return sheet.attacks_a_turn if further else 1


def bonus_terms(sheet: Sheet, design: D20Design, modifier: int = 0, step: int = 0) -> tuple[Term, ...]:
    """Return the parts of an attack's modifier that are not 0. `step` is how many attacks went before it."""
    if design.printed:
        own = {"attack": design.to_hit}
    else:
        attack = sheet.attack_bonus(melee=design.melee)
        own = {"attack": attack, "weapon": design.to_hit, "further attack": STEP * step}
    terms = [Term(name, amount) for name, amount in own.items() if amount]
    terms += attack_terms(sheet.conditions, melee=design.melee)
    if modifier:
        terms.append(Term("bonus", modifier))
    return tuple(terms)


def line_for(sheet: Sheet, design: D20Design) -> tuple[DamageLine | None, int]:
    """The weapon's line in these hands, and the part of its flat bonus that is Strength."""
    line = design.line
    if line is None or not design.melee or design.printed or not (strength := sheet.modifier(STRENGTH)):
        return line, 0
    bonus = max(-MAX_FLAT_BONUS, min(line.bonus + strength, MAX_FLAT_BONUS))
    return replace(line, bonus=bonus), bonus - line.bonus
