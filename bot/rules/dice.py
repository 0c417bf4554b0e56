"""Plain dice, for whatever the books leave to them. They never touch a deck.

No library does this for us, since the rules use the standard library alone, and none would fit:
d20 1.1.2 rolls with the `random` module itself, and pins an old lark-parser. dice 4.0.0 takes a source of
randomness, but needs pyparsing and fixes its limit at 2²⁰ dice. dyce 0.7.0 works out odds, and reads no text.
"""

from dataclasses import dataclass
from random import Random

from bot.rules.errors import Invalid, within

MAX_DICE = 100
MAX_REPEATS = 20
MAX_SIDES = 10_000
MAX_TOTAL = 10**12


@dataclass(frozen=True)
class Pool:
    """Like dice, rolled together, such as 4d6kh3."""

    count: int
    sides: int
    keep: int
    lowest: bool = False  # are the lowest kept, and not the highest?
    times: int = 1  # what each pip adds to the total: 10 in 3d6×10, and -1 for the d4 of 1d6-1d4

    def __post_init__(self) -> None:
        within("The number of dice", self.count, 1, MAX_DICE)
        within("A die's sides", self.sides, 1, MAX_SIDES)
        within("The number of dice kept", self.keep, 1, self.count)

    def __str__(self) -> str:
        dice = f"{self.count}d{self.sides}"
        if self.keep == self.count:
            return dice
        return f"{dice}{'kl' if self.lowest else 'kh'}{self.keep}"


@dataclass(frozen=True)
class Formula:
    """A sum, multiplied out: (2d6+1)×100 is 2d6 a hundred times over, and a bonus of 100."""

    text: str  # as it was typed, tidied
    pools: tuple[Pool, ...]
    bonus: int = 0
    divisor: int = 1  # of the whole sum, which is then rounded down
    repeats: int = 1  # how many separate rolls are asked for. The text is that of one.

    def __post_init__(self) -> None:
        within("The number of rolls", self.repeats, 1, MAX_REPEATS)
        within("The number of dice", self.repeats * sum(pool.count for pool in self.pools), 1, MAX_DICE)
        if abs(self.bonus) + sum(abs(pool.times) * pool.keep * pool.sides for pool in self.pools) > MAX_TOTAL:
            raise Invalid(f"A roll's parts can come to at most {MAX_TOTAL:,}.")


@dataclass(frozen=True)
class Face:
    value: int
    dropped: bool


@dataclass(frozen=True)
class Throw:
    """How one pool fell."""

    pool: Pool
    faces: tuple[Face, ...]  # in the order rolled
    subtotal: int  # of the dice kept, before any sign or multiplier


@dataclass(frozen=True)
class Roll:
    text: str
    throws: tuple[Throw, ...]
    bonus: int
    total: int
    divisor: int = 1


def roll(formula: Formula, rng: Random) -> Roll:
    """Roll a formula once, however many repeats it asks for."""
    throws = tuple(_throw(pool, rng) for pool in formula.pools)
    total = formula.bonus + sum(throw.subtotal * throw.pool.times for throw in throws)
    return Roll(formula.text, throws, formula.bonus, total // formula.divisor, formula.divisor)


def _throw(pool: Pool, rng: Random) -> Throw:
    values = [rng.randint(1, pool.sides) for _ in range(pool.count)]
    kept = sorted(range(pool.count), key=lambda place: values[place], reverse=not pool.lowest)[: pool.keep]
    faces = tuple(Face(value, dropped=place not in kept) for place, value in enumerate(values))
    return Throw(pool, faces, sum(values[place] for place in kept))
