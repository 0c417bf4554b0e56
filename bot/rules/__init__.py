"""The two games. Standard library only, synchronous, with no I/O and no randomness of its own.

The names here are for using the rules without the bot.
"""

from bot.rules.cards import from_codes
from bot.rules.characters import Sheet
from bot.rules.checks import make_check
from bot.rules.d20_attacks import make_attack
from bot.rules.damage import DamageLine
from bot.rules.deck import Deck
from bot.rules.errors import Refusal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.forecast import forecast
from bot.rules.hands import best_hand
from bot.rules.house import HouseRules
from bot.rules.weapons import BUILT_IN, D20Design, Weapon

__all__ = [
    "BUILT_IN",
    "Combatant",
    "D20Design",
    "DamageLine",
    "Deck",
    "Fight",
    "HouseRules",
    "Refusal",
    "Sheet",
    "Weapon",
    "best_hand",
    "forecast",
    "from_codes",
    "make_attack",
    "make_check",
]
