"""Who is in a fight, and how they are."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.rules.characters import BASE_AC, BASE_HP, MAX_HP, character_state
from bot.rules.forge import Build
from bot.rules.initiative import InitiativeHand, Place
from bot.rules.weapons import D20Design, Weapon

MAX_COMBATANTS = 50
MAX_CONDITIONS, MAX_CONDITION_NAME, MAX_CONDITION_ROUNDS = 10, 30, 100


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


@dataclass(frozen=True)
class Condition:
    name: str
    rounds: int | None = None
    last_round: int | None = None  # it ends with its bearer's turn in this round


@dataclass
class Combatant:
    """A character's figures are copies, refreshed from its sheet whenever the fight is loaded."""

    id: int
    name: str
    slot: int  # shared by a group, and the order of joining
    group: str | None = None
    user_id: int | None = None  # none for an NPC
    character_id: int | None = None
    initiative: int = 0
    typed_bonus: int = 0  # added to a character's initiative
    ac: int = BASE_AC
    hp: int = BASE_HP
    full_hp: int = BASE_HP
    attack: int = 0
    saves: int = 0
    weapon: Weapon | None = None  # an NPC's own copy
    hidden: bool = False
    holding: bool = False  # its turn came up while it was hidden, and is not yet used
    spent_round: int = 0  # the round whose turn it took early, from hiding
    hand: InitiativeHand | None = None
    earlier_hand: InitiativeHand | None = None  # so that going back over a new deal draws nothing
    first_in: list[int] = field(default_factory=list)  # the rounds it refocused for
    conditions: list[Condition] = field(default_factory=list)
    damage_dealt: int = 0

    @property
    def is_npc(self) -> bool:
        return self.user_id is None

    @property
    def is_out(self) -> bool:
        return self.hp <= 0 if self.is_npc else self.hp < 0

    @property
    def health(self) -> str:
        """What everyone may know: a player's numbers, but only a word for an NPC."""
        if not self.is_npc:
            state = character_state(self.hp)
            return f"{self.hp}/{self.full_hp} HP".replace("-", "−") + (f", {state}" if state else "")
        if self.is_out:
            return "out"
        if self.hp >= self.full_hp:
            return "unhurt"
        return "hurt" if self.hp * 2 > self.full_hp else "badly hurt"

    def set_hp(self, hp: int) -> None:
        self.hp = max(0 if self.is_npc else -MAX_HP, min(hp, self.full_hp))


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
