"""Powers that most tables meet, to be taken as they are or changed. The figures suit about level 5."""

from dataclasses import replace

from bot.rules.errors import Invalid
from bot.rules.parsing.matching import closest, named
from bot.rules.parsing.power_lines import read_power
from bot.rules.parsing.tidying import quoted
from bot.rules.powers import Power

_LINES = (
    "Fireball: 5d6 fire, Reflex 17 half, 2/day",
    "Lightning bolt: 5d6 electricity, Reflex 17 half, 2/day",
    "Burning hands: 5d4 fire, Reflex 14 half, 2/day",
    "Cone of cold: 9d6 cold, Reflex 19 half, 1/day",
    "Magic missile: 3d4+3 force, 3/day",
    "Scorching ray: ranged touch, 4d6 fire, 2/day",
    "Shocking grasp: touch, 5d6 electricity, 2/day",
    "Acid splash: ranged touch, 1d3 acid",
    "Ray of frost: ranged touch, 1d3 cold",
    "Inflict light wounds: touch, 1d8+5 damage, Will 14 half, 2/day",
    "Cure light wounds: heals 1d8+5, 3/day",
    "Cure moderate wounds: heals 2d8+5, 2/day",
    "Cure serious wounds: heals 3d8+5, 1/day",
    "Hold person: Will 16 negates, held, 5 rounds, 2/day",
    "Sleep: 4 targets, Will 14 negates, asleep, 1 minute, 2/day",
    "Entangle: area, Reflex 14 negates, entangled, 5 minutes, 1/day",
    "Cause fear: Will 14 negates, frightened, 1d4 rounds, 2/day",
    "Bless: area, +1 attacks, 5 minutes, 2/day",
    "Bane: area, Will 14 negates, -1 attacks, 5 minutes, 1/day",
    "Aid: +1 attacks, 1d8+5 temporary hp, 5 minutes, 1/day",
    "Haste: 5 targets, extra attack, +1 attacks, +1 AC, +1 Reflex, 5 rounds, 1/day",
    "Mage armour: +4 AC, 5 hours, 1/day",
    "Shield: self, +4 AC, immune magic missile, 5 minutes, 1/day",
    "Invisibility: invisible, 5 minutes, 1/day",
    "Potion: heals 2d8+3, costs Potions",
    "Rage: self, +4 Strength, +4 Constitution, +2 Will, -2 AC, 7 rounds, 1/day",
    "Total defence: self, +4 AC, 1 round",
    "Power attack: option, -5 melee attacks, +5 melee damage",
    "Sneak attack: option, +3d6 damage",
    "Two weapons: option, extra attack, -2 attacks",
    "Rapid shot: option, extra attack, -2 ranged attacks",
    "Smite: option, +2 melee attacks, +5 melee damage, 1/day",
    "Charge: option, +2 melee attacks, -2 AC",
    "Flanking: option, +2 melee attacks",
    "Poison: on hit, Fortitude 14 negates, -3 Strength, 1 hour",
    "Evasion: always, evasion",
)
EVERYDAY_LINES = {line.partition(":")[0]: line for line in _LINES}
EVERYDAY_POWERS = {name: read_power(line) for name, line in EVERYDAY_LINES.items()}
_BOOK_NAMES = {
    "Mage armor": "Mage armour",
    "Total defense": "Total defence",
    "Two-weapon fighting": "Two weapons",
    "Smite evil": "Smite",
}


def everyday_power(text: str) -> Power:
    """Return the everyday power of this name, or refuse with the nearest."""
    if found := named(text, [*EVERYDAY_POWERS, *_BOOK_NAMES], str):
        return replace(EVERYDAY_POWERS[_BOOK_NAMES.get(found[0], found[0])], name=found[0])
    names = {name.lower(): name for name in EVERYDAY_POWERS}
    near = closest(text.lower(), list(names), 0.65)
    guess = f" Did you mean {names[near[0]]}?" if near else ""
    raise Invalid(
        f"{quoted(text)} is not one of the common powers.{guess} Any other is a name, a colon, "
        f"and what it does, as in {EVERYDAY_LINES['Fireball']}."
    )
