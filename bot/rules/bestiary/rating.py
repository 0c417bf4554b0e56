"""How many of a creature it takes to trouble a standard posse."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.forecast import FIGHTS, Danger, Forecast, forecast
from bot.rules.weapons import BUILT_IN

MOST = 24  # of one creature that are ever tried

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


def against_posse(creature: Creature, count: int, chance: Random, fights: int = FIGHTS) -> Forecast:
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
    return forecast(fight, chance, fights=fights)


def rate(danger_of: Callable[[int], Danger]) -> Rating:
    """`danger_of` gives the danger of so many."""
    risky = None
    for count in range(1, MOST + 1):
        danger = danger_of(count)
        if risky is None and danger not in (Danger.TRIVIAL, Danger.EASY):
            risky = count
        if danger is Danger.DEADLY:
            return Rating(risky, count)
    return Rating(risky, None)
