"""The exact worth of a card-built weapon against one target, and the best way to place its cards.

Radius and Bladed reach other units, so they add nothing here.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

from bot.rules.cards import Card
from bot.rules.errors import Invalid, within
from bot.rules.forge import Build, Keyword, Stat, final_figures, forge
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE

# A weapon that cannot break would be worth infinitely much, however feeble, so no life counts past
# this many shots: a few fights. It is over three times the life of a weapon that breaks only on a 1.
LONGEST_LIFE = 20

_FACES = range(1, 7)


@dataclass(frozen=True)
class Worth:
    """What one shot does to one target."""

    average: float
    spread: dict[int, float]  # each damage that can happen, lowest first, and its chance
    breaks: float
    shots: float  # expected, up to LONGEST_LIFE; the shot that breaks the weapon still lands

    @property
    def no_damage(self) -> float:
        return self.spread.get(0, 0.0)

    @property
    def lifetime(self) -> float:
        """The damage expected over the weapon's life."""
        return self.average * self.shots


def worth_of(build: Build, save: int = DEFAULT_SAVE, dr: int = 0) -> Worth:
    """`dr` is the target's damage reduction, which comes off each failed save."""
    figures, keywords = build.final, build.keywords
    one_die = _failed_saves(figures[Stat.HIT], keywords, save)
    failures = Counter({0: 1})
    for _ in range(figures[Stat.ATTACKS]):
        before, failures = failures, Counter()
        for so_far, more in product(before, one_die):
            failures[so_far + more] += before[so_far] * one_die[more]

    each, total = max(figures[Stat.DAMAGE] + (Keyword.HEAVY in keywords) - dr, 0), failures.total()
    breaks = _break_chance(figures[Stat.RELIABILITY], keywords)
    return Worth(
        average=each * _sum(failures) / total,
        spread={count * each: ways / total for count, ways in sorted(failures.items())} if each else {0: 1.0},
        breaks=breaks,
        shots=_expected_shots(breaks),
    )


def best_placement(cards: Sequence[Card], save: int = DEFAULT_SAVE, published_only: bool = False) -> Build:
    """The weapon from all these cards with the greatest `Worth.lifetime`.

    Of equals, the one with the longest range wins, and then the one with the widest radius.
    """
    if len(cards) > len(Stat):
        raise Invalid(f"A weapon holds at most {len(Stat)} cards, one a slot. Try 7C, JH, 3D.")
    # The basic values and the keywords are the same wherever the cards go.
    anyhow = forge(dict(zip(Stat, cards, strict=False)), published_only)
    keywords, heavy = anyhow.keywords, Keyword.HEAVY in anyhow.keywords
    failures_at = cache(lambda hit: _sum(_failed_saves(hit, keywords, save)))
    shots_at = cache(lambda reliability: _expected_shots(_break_chance(reliability, keywords)))

    def merit(slots: dict[Stat, Card]) -> tuple[float, int, int]:
        figures = final_figures(anyhow.basic, slots)
        # In whole numbers until the last step, so that equal weapons tie exactly.
        shot = figures[Stat.ATTACKS] * failures_at(figures[Stat.HIT]) * (figures[Stat.DAMAGE] + heavy)
        return shot * shots_at(figures[Stat.RELIABILITY]), figures[Stat.RANGE], figures[Stat.RADIUS]

    placements = (dict(zip(stats, cards, strict=True)) for stats in permutations(Stat, len(cards)))
    return forge(max(placements, key=merit), published_only)


def _failed_saves(hit: int, keywords: Collection[Keyword], save: int) -> Counter[int]:
    """Of the 6⁴ ways that an attack die, its reroll and two saves can fall, how many fail 0, 1 or 2 saves."""
    needed = within("A save", save, 1, NO_SAVE) + (Keyword.PIERCING in keywords)
    faces: Counter[int] = Counter()
    for face in _FACES:
        again = (face == 1 and Keyword.STEADY in keywords) or (face < hit and Keyword.TWINNED in keywords)
        faces.update(_FACES if again else [face] * 6)

    failures: Counter[int] = Counter()
    for face, ways in faces.items():
        hits = 0 if face < hit else 2 if face == 6 and Keyword.RAPID in keywords else 1
        brutal = face == 6 and Keyword.BRUTAL in keywords
        for saves in product(_FACES, repeat=2):
            failures[sum([brutal or die < needed for die in saves[:hits]])] += ways
    return failures


def _sum(failures: Counter[int]) -> int:
    return sum(count * ways for count, ways in failures.items())


def _break_chance(reliability: int, keywords: Collection[Keyword]) -> float:
    if Keyword.UNBREAKABLE in keywords:
        return 0.0
    fails = min(reliability - 1, 6)
    return fails * fails / 36 if Keyword.RUGGED in keywords else fails / 6


def _expected_shots(breaks: float) -> float:
    return sum((1 - breaks) ** earlier for earlier in range(LONGEST_LIFE))
