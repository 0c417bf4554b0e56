"""How many of a creature it takes to trouble a standard posse."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.fights.forecast import Danger, Forecast, forecast, lined_up
from bot.rules.weapons import BUILT_IN

MAX_TRIED = 24  # of one creature
FIGHTS = 500  # in each forecast

# Four new characters from the ready spreads, with every figure following from their scores.
POSSE = (
    ("Gunslinger", (10, 16, 12, 10, 12, 8), "Revolver"),
    ("Brawler", (16, 12, 14, 8, 8, 8), "Bowie knife"),
    ("Scout", (10, 14, 12, 10, 14, 8), "Repeating rifle"),
    ("All-rounder", (12, 12, 12, 12, 12, 12), "Shotgun"),
)


@dataclass(frozen=True)
class Rating:
    """The fewest that a forecast calls so dangerous, or None if it takes more than MAX_TRIED."""

    risky: int | None
    deadly: int | None


def against_posse(creature: Creature, count: int, rng: Random, fights: int = FIGHTS) -> Forecast:
    """Forecast the posse against `count` of a creature, each with its own initiative, as written."""
    guns = {weapon.name: weapon for weapon in BUILT_IN}
    posse = [
        Creature(name, Sheet(scores, attack=None), guns[gun], user_id=user_id)
        for user_id, (name, scores, gun) in enumerate(POSSE, 1)
    ]
    return forecast(lined_up(posse + [creature] * count), rng, fights=fights)


def rate(danger_of: Callable[[int], Danger]) -> Rating:
    """Find how many are risky and how many deadly. `danger_of(count)` must not fall as the count grows."""
    known = cache(danger_of)
    return Rating(
        _fewest(lambda count: known(count) not in (Danger.TRIVIAL, Danger.EASY)),
        _fewest(lambda count: known(count) is Danger.DEADLY),
    )


def _fewest(suffice: Callable[[int], bool]) -> int | None:
    """Return the lowest count that suffices, or None if MAX_TRIED does not.

    The search doubles from one, since small fights are much the quickest to forecast.
    """
    too_few, enough = 0, 1
    while not suffice(enough):
        if enough == MAX_TRIED:
            return None
        too_few, enough = enough, min(2 * enough, MAX_TRIED)
    return bisect_left(range(enough), True, lo=too_few + 1, key=suffice)
