"""A creature that is not yet in any fight: a saved NPC, one from the bestiary, or one just pasted."""

from dataclasses import dataclass, replace

from bot.rules.characters import BASE_AC, BASE_HP, MAX_PRINTED, Sheet
from bot.rules.errors import within
from bot.rules.parsing.tidying import fold
from bot.rules.weapons import FISTS, D20Design, Weapon

MAX_SPARES = 20
PLAIN_NPC = Sheet(hp=BASE_HP, ac=BASE_AC, attack=0)


@dataclass(frozen=True)
class Creature:
    name: str
    sheet: Sheet = PLAIN_NPC
    weapon: Weapon = FISTS  # in hand
    spares: tuple[Weapon, ...] = ()  # its other attacks

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return (self.weapon, *self.spares)

    def holding(self, weapon: Weapon) -> "Creature":
        """What it held stays as a spare if that was a printed attack, or if this was one of its spares."""
        stays = printed_bonus(self.weapon) is not None or weapon in self.spares
        others = (
            one for one in (self.weapons if stays else self.spares) if fold(one.name) != fold(weapon.name)
        )
        return replace(self, weapon=weapon, spares=tuple(others)[:MAX_SPARES])

    def attacking_at(self, bonus: int) -> "Creature":
        """Printed attacks ignore the sheet. So the one in hand takes this bonus, and the rest move as far."""
        was = printed_bonus(self.weapon)
        first, *rest = self.weapons if was is None else (_moved(one, bonus - was) for one in self.weapons)
        return Creature(self.name, replace(self.sheet, attack=bonus), first, tuple(rest))


@dataclass(frozen=True)
class Transcript:
    """A stat block as it would be kept, and all that did not come across as it was printed."""

    creature: Creature  # with an empty name, if the block has none
    missing: tuple[str, ...] = ()  # each with what stands in for it
    unread: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def printed_bonus(weapon: Weapon) -> int | None:
    design = weapon.design
    return design.to_hit if isinstance(design, D20Design) and design.printed else None


def _moved(weapon: Weapon, by: int) -> Weapon:
    def move(design: D20Design) -> D20Design:
        return replace(
            design, to_hit=within("An attack's bonus", design.to_hit + by, -MAX_PRINTED, MAX_PRINTED)
        )

    if not (isinstance(weapon.design, D20Design) and weapon.design.printed):
        return weapon
    blows = tuple(replace(blow, design=move(blow.design)) for blow in weapon.blows)
    return replace(weapon, design=move(weapon.design), blows=blows)
