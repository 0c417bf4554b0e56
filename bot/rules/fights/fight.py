"""Who is in a fight, and how far it has got."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.fights.combatant import Combatant
from bot.rules.forge import Build
from bot.rules.initiative import Place
from bot.rules.weapons import D20Design

MAX_COMBATANTS = 50


class Mode(StrEnum):
    """A way to fire a weapon."""

    SINGLE = "single"
    BURST = "burst"
    BLAST = "blast"
    SUPPRESS = "suppress"
    SPREAD = "spread"  # a group shares its shots out among the targets

    def suits(self, design: D20Design | Build) -> bool:
        if self is Mode.BLAST:
            return bool(design.spread if isinstance(design, Build) else design.blast)
        return self in (Mode.SINGLE, Mode.SPREAD) or (isinstance(design, D20Design) and design.burst)


@dataclass
class Fight:
    name: str
    combatants: list[Combatant] = field(default_factory=list)
    next_id: int = 1
    round: int = 0  # 0 until the deal
    dealt_round: int = 0  # the latest round that had a deal
    # A place in the order and not a combatant, so that it holds whoever joins or leaves.
    turn: Place | None = None
    last_mode: Mode | None = None  # set once whoever is up has attacked
    last_targets: list[int] = field(default_factory=list)
    attacks_made: int = 0  # in this turn
    departed: list[Combatant] = field(default_factory=list)  # players who left, and may come back

    @property
    def visible(self) -> list[Combatant]:
        return [one for one in self.combatants if not one.hidden]

    @property
    def standing(self) -> list[Combatant]:
        """Whom a menu offers as targets."""
        return [one for one in self.visible if not one.is_out]

    def take_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def with_slot(self, slot: int) -> list[Combatant]:
        return [one for one in self.combatants if one.slot == slot]
