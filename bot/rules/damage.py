"""Damage without dice."""

from dataclasses import dataclass, replace

from bot.rules.cards import JACK, Card
from bot.rules.errors import within
from bot.rules.house import AS_WRITTEN, Dice, Doubling, HouseRules

MAX_FLAT_BONUS = 1000


@dataclass(frozen=True)
class DamageLine:
    """A d20 weapon's figures, such as 2d6+1 19-20/x2.

    With no dice and no sides it is flat damage, such as a rat's 1, which gains nothing from a good hand.
    """

    dice: int
    sides: int
    bonus: int = 0
    threat: int = 20
    multiplier: int = 2

    def __post_init__(self) -> None:
        if self.dice or self.sides:
            within("The number of dice", self.dice, 1, 100)
            within("A die's sides", self.sides, 2, 100)
        within("The flat bonus", self.bonus, -MAX_FLAT_BONUS, MAX_FLAT_BONUS)
        within("The threat number", self.threat, 2, 20)
        within("The multiplier", self.multiplier, 1, 10)

    def __str__(self) -> str:
        if not self.dice:
            return f"flat {self.bonus}"
        bonus = f"{self.bonus:+}" if self.bonus else ""
        threat = f"{self.threat}-20" if self.threat < 20 else "20"
        return f"{self.dice}d{self.sides}{bonus} {threat}/x{self.multiplier}"


def flat_line(amount: int) -> DamageLine:
    return DamageLine(dice=0, sides=0, bonus=amount)


def with_bonus(line: DamageLine, more: int) -> DamageLine:
    """Return the line with this much more flat bonus, as far as a line's limit allows."""
    return replace(line, bonus=max(-MAX_FLAT_BONUS, min(line.bonus + more, MAX_FLAT_BONUS))) if more else line


@dataclass(frozen=True)
class Damage:
    """One bullet's damage, with each step of the sum."""

    half_die: int
    raised_to_one: bool
    plain: int
    over: int
    per_rank: int
    uncapped: int
    cap: int
    doubled: Doubling | None  # set on a natural 20
    total: int


def damage_for(
    line: DamageLine, over: int, *, natural_20: bool = False, house: HouseRules = AS_WRITTEN
) -> Damage:
    """Work out one bullet's damage, for a hit that many ranks over."""
    half_die = line.sides // 2
    rolled = line.dice * half_die + line.bonus
    plain = max(rolled, 1)
    x = half_die * line.dice if house.dice is Dice.SCALED else half_die
    per_rank = (21 - line.threat) * x
    cap = max(2 * line.multiplier * x, plain)
    uncapped = plain + over * per_rank
    total = min(uncapped, cap)
    doubled = house.natural_20 if natural_20 else None
    if doubled:
        total = min(2 * total, cap) if doubled is Doubling.BEFORE_CAP else 2 * total
    return Damage(half_die, rolled < 1, plain, over, per_rank, uncapped, cap, doubled, total)


def damage_ladder(line: DamageLine, house: HouseRules) -> list[Damage]:
    """The damage at 0, 1, 2… ranks over, as far as the cap or the best hand."""
    ladder = [damage_for(line, 0, house=house)]
    while ladder[-1].total < ladder[-1].cap and len(ladder) < 10:
        ladder.append(damage_for(line, len(ladder), house=house))
    return ladder


def bullets_landed(first: Card) -> int:
    """How many bullets of a burst hit. The big joker never gets here: it is a natural 1."""
    if first.value <= 7:
        return 1
    return 2 if first.value <= JACK else 3
