"""An effect: clauses that change a creature's figures while it lasts.

bot.rules.parsing.effect_lines reads them, and bot.rules.modifiers sums them.
"""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from bot.rules.errors import Invalid, within

MELEE, RANGED = "melee", "ranged"
DAMAGE_TYPES = ("acid", "cold", "electricity", "fire", "force", "sonic")
MAX_CLAUSES, MAX_FIGURE, MAX_WORDS = 20, 9999, 100


@dataclass(frozen=True, kw_only=True)
class DiceSum:
    """Dice and a flat figure, such as 3d4+3, with a type if it is damage that has one."""

    dice: int = 0
    sides: int = 0
    flat: int = 0
    type: str | None = None

    def __post_init__(self) -> None:
        within("The number of dice", self.dice, 0, 100)
        within("A die's sides", self.sides, 2 if self.dice else 0, 100)
        within("A figure", self.flat, -MAX_FIGURE, MAX_FIGURE)
        within("The length of a type of damage", len(self.type or ""), 0, MAX_WORDS)

    @property
    def total(self) -> int:
        """Dice are never rolled: each is half its sides."""
        return max(self.dice * (self.sides // 2) + self.flat, 0)

    @property
    def figures(self) -> str:
        if not self.dice:
            return str(self.flat)
        return f"{self.dice}d{self.sides}{self.flat:+}" if self.flat else f"{self.dice}d{self.sides}"

    def __str__(self) -> str:
        return f"{self.figures} {self.type}" if self.type else self.figures


class Does(StrEnum):
    """What a clause does. Each comment says what its `of` holds, where it has one."""

    ATTACKS = "attacks"  # melee or ranged
    AC = "ac"  # against melee or ranged
    SAVES = "saves"  # one save
    CHECKS = "checks"  # one skill
    INITIATIVE = "initiative"
    SCORE = "score"  # the ability
    DAMAGE = "damage"  # melee or ranged
    EXTRA_DICE = "extra dice"  # melee or ranged
    EXTRA_ATTACK = "extra attack"
    REDUCTION = "reduction"  # what passes it, for the GM to judge
    RESIST = "resist"  # the type. With no amount, it halves the damage
    IMMUNE = "immune"  # a type, a condition or a power
    VULNERABLE = "vulnerable"  # the type
    EVASION = "evasion"
    HURTS = "hurts"  # the type of the damage taken each turn
    HEALS = "heals"
    REGENERATES = "regenerates"  # the types that stop it, with " or " between
    LOSES_TURN = "loses turn"
    FLAT_FOOTED = "flat-footed"


# An NPC's figures for these are for the GM alone.
VEILED = (Does.REDUCTION, Does.RESIST, Does.HEALS, Does.REGENERATES)


@dataclass(frozen=True)
class Clause:
    does: Does
    _: KW_ONLY
    amount: int = 0
    of: str | None = None
    dice: DiceSum | None = None  # of EXTRA_DICE

    def __post_init__(self) -> None:
        within("An effect's figure", self.amount, -MAX_FIGURE, MAX_FIGURE)
        within("The length of a clause", len(self.of or ""), 0, MAX_WORDS)
        if (self.does is Does.EXTRA_DICE) != (self.dice is not None):
            raise Invalid("Only extra damage has dice, as in +1d6 fire damage.")

    @property
    def subject(self) -> tuple[object, ...]:
        """What it is about. A later clause about the same thing takes its place."""
        of = None if self.does in (Does.REDUCTION, Does.REGENERATES) else self.of
        return self.does, of, self.dice and self.dice.type

    @property
    def is_harmful(self) -> bool:
        return self.amount < 0 or self.does in (
            Does.VULNERABLE,
            Does.HURTS,
            Does.LOSES_TURN,
            Does.FLAT_FOOTED,
        )

    def __str__(self) -> str:
        """The clause as it is typed, so that it reads back the same."""
        amount, of = self.amount, self.of
        match self.does:
            case Does.ATTACKS | Does.DAMAGE:
                return _words(f"{amount:+}", of, self.does)
            case Does.AC:
                return f"{amount:+} AC against {of}" if of else f"{amount:+} AC"
            case Does.SAVES | Does.CHECKS | Does.INITIATIVE | Does.SCORE:
                return f"{amount:+} {of or self.does}"
            case Does.EXTRA_DICE:
                assert self.dice is not None
                return _words(f"+{self.dice.figures}", of, self.dice.type, "damage")
            case Does.REDUCTION:
                return f"DR {amount}/{of}" if of else f"DR {amount}"
            case Does.RESIST | Does.VULNERABLE:
                return _words(self.does, _type_words(of), str(amount) if amount else None)
            case Does.IMMUNE:
                return f"immune {of}"
            case Does.HURTS:
                return _words(str(amount), of, "damage a turn")
            case Does.HEALS:
                return f"heals {amount} a turn"
            case Does.REGENERATES:
                types = " or ".join(map(_type_words, (of or "").split(" or ")))
                return f"regenerates {amount} except {types}" if of else f"regenerates {amount}"
            case _:
                return self.does.value


Effect = tuple[Clause, ...]


def _words(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def _type_words(damage_type: str | None) -> str:
    """Print a type of damage. One of the table's own needs the word "damage" to be read back."""
    return str(damage_type) if damage_type in DAMAGE_TYPES else f"{damage_type} damage"


def effect_line(effect: Effect) -> str:
    return ", ".join(map(str, effect))
