"""A question about a test, and its answer from a tally of hands."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from bot.rules.cards import Card
from bot.rules.checks import natural, needed_rank, rank_after_penalty
from bot.rules.damage import DamageLine, bullets_landed, damage_for
from bot.rules.hands import RANK_NAMES
from bot.rules.house import AS_WRITTEN, HouseRules

RANKS = range(len(RANK_NAMES))
_DEVIATIONS_FOR_95 = 1.96


@dataclass(frozen=True)
class Question:
    modifier: int
    dc: int | None = None
    reliability: int | None = None
    line: DamageLine | None = None
    burst: bool = False
    house: HouseRules = AS_WRITTEN
    dr: int = 0  # the target's damage reduction, which comes off each bullet


@dataclass(frozen=True)
class Chances:
    ranks: tuple[float, ...]  # by rank after the penalty; with natural_1, they add up to 1
    natural_1: float
    natural_20: float
    success: float | None  # naturals included; none without a DC
    average_damage: float | None  # per attack, a miss counting 0; none without a DC and a damage line
    samples: int | None  # none when exact

    @property
    def margin(self) -> float:
        """The 95% margin of an even chance, which is the widest, so it holds for each of the chances."""
        return 0.0 if self.samples is None else _DEVIATIONS_FOR_95 * 0.5 / sqrt(self.samples)


def chances_from(question: Question, tally: Mapping[Card, Sequence[int]], *, exact: bool) -> Chances:
    """`tally[first][rank]` is how many hands with that first card had that rank before the penalty."""
    needed = needed_rank(question.dc or 1, question.house.rounding)
    lowered = [rank_after_penalty(rank, question.modifier) for rank in RANKS]
    ranks = [0] * len(RANKS)
    naturals: Counter[int | None] = Counter()
    bullets: Counter[tuple[int, bool]] = Counter()  # by ranks over and natural 20
    successes = 0
    for first, counts in tally.items():
        nat = natural(first, question.reliability)
        naturals[nat] += sum(counts)
        if nat == 1:
            continue
        landed = bullets_landed(first) if question.burst else 1
        for rank, hands in zip(lowered, counts, strict=True):
            ranks[rank] += hands
            if nat == 20 or rank >= needed:
                successes += hands
                bullets[max(rank - needed, 0), nat == 20] += hands * landed

    total = naturals.total()
    return Chances(
        ranks=tuple(hands / total for hands in ranks),
        natural_1=naturals[1] / total,
        natural_20=naturals[20] / total,
        success=None if question.dc is None else successes / total,
        average_damage=_average_damage(question, bullets, total),
        samples=None if exact else total,
    )


def _average_damage(question: Question, bullets: Counter[tuple[int, bool]], attacks: int) -> float | None:
    if question.line is None or question.dc is None:
        return None
    damage = 0
    for (over, natural_20), count in bullets.items():
        each = damage_for(question.line, over, natural_20=natural_20, house=question.house).total
        damage += count * max(each - question.dr, 0)
    return damage / attacks


def d20_chance(modifier: int, dc: int) -> float:
    """The same test on a d20, where a 1 always fails and a 20 always succeeds."""
    faces = 21 - (dc - modifier)
    return max(1, min(19, faces)) / 20
