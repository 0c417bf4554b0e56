"""The odds of a test: exact from a fresh deck, and sampled from the cards that a table has not seen."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import comb, sqrt
from random import Random

from bot.rules.cards import BIG_JOKER, DECK, LITTLE_JOKER, Card, value_letter
from bot.rules.checks import cards_for, natural, needed_rank, rank_after_penalty
from bot.rules.damage import DamageLine, bullets_landed, damage_for
from bot.rules.hands import FIVE_OF_A_KIND, HAND_SIZE, RANK_NAMES, rank_of
from bot.rules.house import AS_WRITTEN, HouseRules, Shuffling
from bot.rules.odds.counts import HANDS

RANKS = range(len(RANK_NAMES))
_DEVIATIONS_FOR_95 = 1.96


@dataclass(frozen=True)
class OddsQuery:
    """The test or attack whose odds are wanted."""

    modifier: int
    dc: int | None = None
    reliability: int | None = None
    line: DamageLine | None = None
    burst: bool = False
    house: HouseRules = AS_WRITTEN
    # From the bullets that land and each one's damage, to the harm that they do with all else counted.
    harm_of: Callable[[int, int], float] | None = None
    always_hits: bool = False

    @property
    def needed(self) -> int:
        """The lowest rank that succeeds."""
        return needed_rank(self.dc or 1, self.house.rounding)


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


@dataclass(frozen=True)
class _Outcomes:
    """How many hands of a test end in each way."""

    ranks: list[int]  # by rank after the penalty
    naturals: Counter[int | None]
    hits: Counter[tuple[int, bool, int]]  # by ranks over, natural 20 and bullets landed


def chances_from(query: OddsQuery, tally: Mapping[Card, Sequence[int]], *, exact: bool) -> Chances:
    """Turn counts of hands into chances.

    `tally[first][rank]` is how many hands with that first card had that rank before the penalty.
    """
    outcomes = _outcomes_of(tally, query.modifier, query.needed, query.reliability, query.burst)
    return _as_chances(query, outcomes, exact=exact)


def _outcomes_of(
    tally: Mapping[Card, Sequence[int]], modifier: int, needed: int, reliability: int | None, burst: bool
) -> _Outcomes:
    lowered = [rank_after_penalty(rank, modifier) for rank in RANKS]
    outcomes = _Outcomes([0] * len(RANKS), Counter(), Counter())
    for first, counts in tally.items():
        nat = natural(first, reliability)
        outcomes.naturals[nat] += sum(counts)
        if nat == 1:
            continue
        landed = bullets_landed(first) if burst else 1
        for rank, hands in zip(lowered, counts, strict=True):
            outcomes.ranks[rank] += hands
            if hands and (nat == 20 or rank >= needed):
                outcomes.hits[max(rank - needed, 0), nat == 20, landed] += hands
    return outcomes


def _as_chances(query: OddsQuery, outcomes: _Outcomes, *, exact: bool) -> Chances:
    total = outcomes.naturals.total()
    hits = Counter({(0, False, 1): total}) if query.always_hits else outcomes.hits
    return Chances(
        ranks=tuple(hands / total for hands in outcomes.ranks),
        natural_1=outcomes.naturals[1] / total,
        natural_20=outcomes.naturals[20] / total,
        success=None if query.dc is None else hits.total() / total,
        average_damage=_average_damage(query, hits, total),
        samples=None if exact else total,
    )


def _average_damage(query: OddsQuery, hits: Counter[tuple[int, bool, int]], attacks: int) -> float | None:
    if query.dc is None or not (query.line or query.harm_of):
        return None
    damage = 0.0
    for (over, natural_20, bullets), count in hits.items():
        each = (
            damage_for(query.line, over, natural_20=natural_20, house=query.house).total if query.line else 0
        )
        damage += count * (query.harm_of(bullets, each) if query.harm_of else bullets * each)
    return damage / attacks


def d20_chance(modifier: int, dc: int) -> float:
    """Return the chance of the same test on a d20, where a 1 always fails and a 20 always succeeds."""
    faces = 21 - (dc - modifier)
    return max(1, min(19, faces)) / 20


def fresh_chances(query: OddsQuery) -> Chances:
    """Return the exact odds from a freshly shuffled deck."""
    outcomes = _fresh_outcomes(query.modifier, query.needed, query.reliability, query.burst)
    return _as_chances(query, outcomes, exact=True)


@lru_cache(maxsize=256)  # a forecast asks about the same few tests at every caster's turn
def _fresh_outcomes(modifier: int, needed: int, reliability: int | None, burst: bool) -> _Outcomes:
    tally = {first: _hands_after(first, cards_for(modifier)) for first in DECK}
    return _outcomes_of(tally, modifier, needed, reliability, burst)


@cache
def expected_rank(cards: int, reliability: int | None) -> tuple[float, float]:
    """Return the mean and variance of a test's rank before any penalty. A natural 1 counts as rank 0."""
    ranks = fresh_chances(OddsQuery(2 * (cards - HAND_SIZE), reliability=reliability)).ranks
    mean = sum(rank * chance for rank, chance in enumerate(ranks))
    return mean, sum(rank**2 * chance for rank, chance in enumerate(ranks)) - mean**2


def _hands_after(first: Card, cards: int) -> tuple[int, ...]:
    """Return how many hands of this size have each rank, from 0 up, when `first` is drawn first."""
    if first is BIG_JOKER:
        # Always a natural 1, so only the number of its hands matters.
        return (comb(len(DECK) - 1, cards - 1),) + (0,) * FIVE_OF_A_KIND
    return (0, *HANDS[cards][first.code if first.is_joker else value_letter(first.value)])


class Sampler:
    """Deals the table's next test over and over, in as many slices as the caller likes."""

    def __init__(
        self, query: OddsQuery, pile: Collection[Card], discards: Collection[Card], rng: Random
    ) -> None:
        self._query = query
        self._rng = rng
        self._cards = cards_for(query.modifier)
        if len(pile) + len(discards) < self._cards:
            raise ValueError(f"A test of {self._cards} cards needs that many in the pile and the discards.")
        if not pile or query.house.shuffle is Shuffling.ALWAYS:
            pile, discards = [*pile, *discards], ()
        # Sorted, so that nothing about the pile's order can show in the answer.
        self._pile = sorted(pile, key=DECK.index)
        self._discards = sorted(discards, key=DECK.index)
        self._tally = {first: [0] * len(RANKS) for first in self._pile}

    def run(self, count: int) -> None:
        """Add this many samples."""
        from_pile = min(self._cards, len(self._pile))
        from_discards = self._cards - from_pile
        for _ in range(count):
            hand = self._rng.sample(self._pile, from_pile)
            if from_discards:
                hand += self._rng.sample(self._discards, from_discards)
            self._tally[hand[0]][rank_of(hand, little_is_king=hand[0] is LITTLE_JOKER)] += 1

    def chances(self) -> Chances:
        if not any(any(counts) for counts in self._tally.values()):
            raise ValueError("There are no samples yet: call run() first.")
        return chances_from(self._query, self._tally, exact=False)
