"""The figures of an attack, before any card is drawn."""

from dataclasses import dataclass

from bot.rules.characters import STRENGTH, Sheet
from bot.rules.checks import MAX_DC
from bot.rules.creatures import Creature
from bot.rules.damage import DamageLine, with_bonus
from bot.rules.effects import DiceSum, Does
from bot.rules.modifiers import armour_terms, attack_terms, clauses_of, damage_terms, extra_dice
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

    def armour(self, *, melee: bool, touch: bool = False) -> tuple[int, tuple[Term, ...]]:
        """Return the AC to meet, and what effects have added to it."""
        sheet = self.creature.sheet
        terms = armour_terms(sheet, melee=melee)
        ac = self.ac or (sheet.touch_ac if touch else sheet.armour_class)
        return max(1, min(ac + total_of(terms), MAX_DC)), terms

    @property
    def armour_save(self) -> int:
        return self.save or self.creature.sheet.armour_save


@dataclass(frozen=True)
class Swing:
    """One attack that a weapon makes in someone's hands."""

    name: str
    design: D20Design
    step: int = 0  # how many times it has iterated, each at 5 lower


def full_attack(sheet: Sheet, weapon: Weapon) -> list[Swing]:
    """Return the attacks of a d20 weapon's full attack, in the order that they are drawn."""
    swings = []
    for blow in weapon.blows or (weapon,):
        assert isinstance(blow.design, D20Design)
        for step in range(sheet.attacks_a_turn if blow.design.iterates else 1):
            swings.append(Swing(blow.name, blow.design, step))
    if extra := len(clauses_of(sheet, Does.EXTRA_ATTACK)):
        best = max(swings, key=lambda swing: swing.design.to_hit + STEP * swing.step)
        place = swings.index(best)
        swings[place:place] = [best] * extra
    return swings


def attacks_in_full(sheet: Sheet, weapon: Weapon) -> int:
    return len(full_attack(sheet, weapon)) if isinstance(weapon.design, D20Design) else 1


def bonus_terms(sheet: Sheet, design: D20Design, modifier: int = 0, step: int = 0) -> tuple[Term, ...]:
    """Return the parts of an attack's modifier that are not 0."""
    attack = sheet.attack_bonus(melee=design.melee)
    if design.printed:
        own = {"attack": attack + design.to_hit + STEP * step}
    else:
        own = {"attack": attack, "weapon": design.to_hit, "further attack": STEP * step}
    terms = [Term(name, amount) for name, amount in own.items() if amount]
    terms += attack_terms(sheet, melee=design.melee)
    if modifier:
        terms.append(Term("bonus", modifier))
    return tuple(terms)


def line_for(sheet: Sheet, design: D20Design) -> tuple[DamageLine | None, tuple[Term, ...]]:
    """Return the weapon's line in these hands, and what Strength and effects have added to its flat bonus."""
    if design.line is None:
        return None, ()
    strength = sheet.modifier(STRENGTH) if design.adds_strength else 0
    terms = damage_terms(sheet, melee=design.melee)
    line = with_bonus(design.line, strength + total_of(terms))
    # A book's line is shown as the book has it, with Strength already in.
    return line, (Term("Strength", strength), *terms) if strength and not design.printed else terms


@dataclass(frozen=True)
class Extra:
    """Dice that are added to a hit after the cap."""

    dice: DiceSum
    source: str | None = None  # a condition or a power; none for the weapon's own


def extras_for(sheet: Sheet, design: D20Design) -> tuple[Extra, ...]:
    """Return the extra dice of the weapon and of effects. A weapon with no damage gets only its own."""
    if not (design.extras or sheet.effects):
        return ()
    given = extra_dice(sheet, melee=design.melee) if design.line else []
    return (*map(Extra, design.extras), *(Extra(dice, name) for name, dice in given))


def modifier_of(sheet: Sheet, swing: Swing) -> int:
    """Return the modifier that an attack is drawn at, with no bonus typed."""
    return total_of(bonus_terms(sheet, swing.design, step=swing.step))
