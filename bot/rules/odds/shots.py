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
from bot.rules.shooting import DEFAULT_SAVE, NO_SAVE, damage_per_failure, is_rerolled, save_needed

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
    """Work out what one shot does to a target with this save. Its `dr` comes off each failed save."""
    figures, keywords = build.final, build.keywords
    one_die = _failed_saves(figures[Stat.HIT], keywords, save)
    failures = Counter({0: 1})
    for _ in range(figures[Stat.ATTACKS]):
        before = failures
        failures = Counter()
        for so_far, more in product(before, one_die):
            failures[so_far + more] += before[so_far] * one_die[more]

    per_failure = max(damage_per_failure(figures[Stat.DAMAGE], keywords) - dr, 0)
    total = failures.total()
    if per_failure:
        spread = {count * per_failure: ways / total for count, ways in sorted(failures.items())}
    else:
        spread = {0: 1.0}
    breaks = _break_chance(figures[Stat.RELIABILITY], keywords)
    return Worth(
        average=per_failure * _total_failures(failures) / total,
        spread=spread,
        breaks=breaks,
        shots=_expected_shots(breaks),
    )


def best_placement(cards: Sequence[Card], save: int = DEFAULT_SAVE, published_only: bool = False) -> Build:
    """Return the weapon from all these cards that has the greatest `Worth.lifetime`.

    Of equals, the one with the longest range wins, and then the one with the widest radius.
    """
    if len(cards) > len(Stat):
        raise Invalid(f"A weapon holds at most {len(Stat)} cards, one a slot. Try 7C, JH, 3D.")
    # The basic values and the keywords are the same wherever the cards go.
    any_build = forge(dict(zip(Stat, cards, strict=False)), published_only)
    keywords = any_build.keywords
    failures_at = cache(lambda hit: _total_failures(_failed_saves(hit, keywords, save)))
    shots_at = cache(lambda reliability: _expected_shots(_break_chance(reliability, keywords)))

    def merit(slots: dict[Stat, Card]) -> tuple[float, int, int]:
        figures = final_figures(any_build.basic, slots)
        # In whole numbers until the last step, so that equal weapons tie exactly.
        failures = figures[Stat.ATTACKS] * failures_at(figures[Stat.HIT])
        shot = failures * damage_per_failure(figures[Stat.DAMAGE], keywords)
        return shot * shots_at(figures[Stat.RELIABILITY]), figures[Stat.RANGE], figures[Stat.RADIUS]

    placements = (dict(zip(stats, cards, strict=True)) for stats in permutations(Stat, len(cards)))
    return forge(max(placements, key=merit), published_only)


def _failed_saves(hit: int, keywords: Collection[Keyword], save: int) -> Counter[int]:
    """Count the 6⁴ ways that an attack die, its reroll and two saves can fall, by how many saves fail."""
    needed = save_needed(within("A save", save, 1, NO_SAVE), keywords)
    faces: Counter[int] = Counter()
    for face in _FACES:
        faces.update(_FACES if is_rerolled(face, hit, keywords) else [face] * 6)

    failures: Counter[int] = Counter()
    for face, ways in faces.items():
        if face < hit:
            hits = 0
        elif face == 6 and Keyword.RAPID in keywords:
            hits = 2
        else:
            hits = 1
        brutal = face == 6 and Keyword.BRUTAL in keywords
        for saves in product(_FACES, repeat=2):
            failures[sum(brutal or die < needed for die in saves[:hits])] += ways
    return failures


def _total_failures(failures: Counter[int]) -> int:
    return sum(count * ways for count, ways in failures.items())


def _break_chance(reliability: int, keywords: Collection[Keyword]) -> float:
    if Keyword.UNBREAKABLE in keywords:
        return 0.0
    fails = min(reliability - 1, 6)
    return fails * fails / 36 if Keyword.RUGGED in keywords else fails / 6


def _expected_shots(breaks: float) -> float:
    return sum((1 - breaks) ** earlier for earlier in range(LONGEST_LIFE))
