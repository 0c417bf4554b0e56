"""A creature that is not yet in any fight: a saved NPC, one from the bestiary, or one just pasted."""

from dataclasses import dataclass

from bot.rules.characters import BASE_AC, BASE_HP, Sheet
from bot.rules.weapons import FISTS, Weapon

MAX_SPARES = 20
PLAIN_NPC = Sheet(hp=BASE_HP, ac=BASE_AC, attack=0)


@dataclass(frozen=True)
class Creature:
    name: str
    sheet: Sheet = PLAIN_NPC
    weapon: Weapon = FISTS  # in hand
    spares: tuple[Weapon, ...] = ()  # its other attacks
