"""How many of a creature it takes to trouble a standard posse."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.forecast import Danger, Forecast, forecast
from bot.rules.weapons import BUILT_IN

MOST = 24  # of one creature that are ever tried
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
    """The fewest that a forecast calls so dangerous, or None if it takes more than MOST."""

    risky: int | None
    deadly: int | None


def against_posse(creature: Creature, count: int, rng: Random, fights: int = FIGHTS) -> Forecast:
    """By the rules as written, each with a place of its own in the order."""
    fight, guns = Fight("Rating"), {weapon.name: weapon for weapon in BUILT_IN}
    for name, scores, gun in POSSE:
        seat = fight.take_id()
        sheet = Sheet(scores, attack=None)
        fight.combatants.append(Combatant(seat, name, seat, sheet, user_id=seat, weapon=guns[gun]))
    for _ in range(count):
        seat = fight.take_id()
        fight.combatants.append(
            Combatant(
                seat, creature.name, seat, creature.sheet, weapon=creature.weapon, spares=creature.spares
            )
        )
    return forecast(fight, rng, fights=fights)


def rate(danger_of: Callable[[int], Danger]) -> Rating:
    """`danger_of` gives the danger of so many, which is taken to grow with their number."""
    known = cache(danger_of)
    return Rating(
        _fewest(lambda count: known(count) not in (Danger.TRIVIAL, Danger.EASY)),
        _fewest(lambda count: known(count) is Danger.DEADLY),
    )


def _fewest(suffice: Callable[[int], bool]) -> int | None:
    """It doubles from one, since small fights are much the quickest to forecast."""
    too_few, enough = 0, 1
    while not suffice(enough):
        if enough == MOST:
            return None
        too_few, enough = enough, min(2 * enough, MOST)
    return bisect_left(range(enough), True, too_few + 1, key=suffice)
