"""What a sheet shows, for a character or an NPC, and how its buttons name that creature."""

from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum

from bot.game.core.options import Option
from bot.game.creatures.power_menus import PowerMenu, PowerPick
from bot.rules.bestiary.rating import Rating
from bot.rules.creatures import Creature


class SheetSource(StrEnum):
    """Where a creature is kept. Buttons name these by their places, so add any new one last."""

    CHARACTER = "character"
    SAVED = "saved"
    BESTIARY = "bestiary"
    FIGHT = "fight"


@dataclass(frozen=True)
class SheetAddress:
    source: SheetSource
    id: int  # of its row or its combatant, or for the bestiary a checksum of its name
    fight_id: int = 0

    @property
    def numbers(self) -> tuple[int, int, int]:
        return list(SheetSource).index(self.source), self.id, self.fight_id

    @classmethod
    def of(cls, source: int, creature_id: int, fight_id: int) -> "SheetAddress":
        """Return the address that has these `numbers`."""
        return cls(list(SheetSource)[source], creature_id, fight_id)


@dataclass(frozen=True)
class SheetView:
    address: SheetAddress
    creature: Creature
    _: KW_ONLY
    note: str | None = None
    # A character's.
    owner_name: str | None = None
    borrower_name: str | None = None
    fight_id: int | None = None  # of the fight here, if the character is in it
    targets: tuple[Option, ...] = ()
    powers: PowerMenu = field(default_factory=PowerMenu)
    pick: PowerPick = field(default_factory=PowerPick)
    # An NPC's.
    rating: Rating | None = None
    namesakes: tuple[str, ...] = ()  # in the fight, whom the name also meant
    may_edit: bool = True


def snapshot(creature: Creature) -> Creature:
    """Return a creature's name, sheet and weapons as they are now, with no place in any fight."""
    return Creature(creature.name, creature.sheet, creature.weapon, creature.spares, user_id=creature.user_id)
