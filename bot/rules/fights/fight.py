"""Who is in a fight, and how far it has got."""

from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum

from bot.rules.characters import Regrowth, Sheet
from bot.rules.conditions import Condition
from bot.rules.d20_attacks import AREA_DC
from bot.rules.fights.combatant import Combatant
from bot.rules.forge import Build
from bot.rules.initiative_hands import InitiativeKey
from bot.rules.weapons import D20Design

MAX_COMBATANTS = 50
TURNS_REMEMBERED = 10


class Mode(StrEnum):
    """A way to fire a weapon."""

    SINGLE = "single"
    BURST = "burst"
    BLAST = "blast"
    SUPPRESS = "suppress"
    SPREAD = "spread"  # a group shares its shots out among the targets

    @property
    def is_area(self) -> bool:
        """Whether it is one test against a DC, for any number of targets."""
        return self in (Mode.BLAST, Mode.SUPPRESS)

    def suits(self, design: D20Design | Build) -> bool:
        if self is Mode.BLAST:
            return bool(design.spread if isinstance(design, Build) else design.blast)
        return self in (Mode.SINGLE, Mode.SPREAD) or (isinstance(design, D20Design) and design.burst)


@dataclass(frozen=True)
class Setup:
    """How an attack is made, whether it was typed or tapped. It holds for all those of a full attack."""

    _: KW_ONLY
    modifier: int = 0
    full: bool = False
    nonlethal: bool = False
    ignores_dr: bool = False
    reliability: int | None = None  # in place of the weapon's own
    dc: int = AREA_DC  # for a blast or a suppression
    options: tuple[str, ...] = ()  # of the attacker's, for this attack alone


FULL_ATTACK = Setup(full=True)


@dataclass(frozen=True)
class Unfinished:
    """Attacks that were not drawn because their target was down, and can go to another."""

    attacker_id: int | None  # none for an attacker who is not in the fight
    made: int
    left: int
    mode: Mode
    setup: Setup


@dataclass(frozen=True)
class Repeat:
    """How a slot's latest attack was set up, so that it can be made again."""

    slot: int
    setup: Setup
    adjacent_ids: tuple[int, ...] = ()


@dataclass
class PriorState:
    """How one combatant stood before the turn passed, and what the passing did to its sheet."""

    combatant_id: int
    holding: bool = False
    delayed_in: int = 0
    stepping_in: bool = False
    moved_to: InitiativeKey | None = None
    reloaded: bool = False
    refocused: bool = False  # for the round that it was
    paused: list[str] = field(default_factory=list)  # the conditions that its turn was counting against
    # Changes and not a copy of the sheet, so that going back keeps whatever else has happened since.
    counted: list[str] = field(default_factory=list)  # a condition's name, for each round that it lost
    ended: list[Condition] = field(default_factory=list)
    began: bool = False  # a turn of its own began
    hp_lost: int = 0  # below 0, it was healed
    nonlethal_healed: int = 0
    steadied: bool = False
    unsteadied: bool = False
    temporary_lost: int = 0
    temporary_from: str | None = None  # the condition that those hit points came with, if any
    regrowth: Regrowth | None = None  # as it was, if the passing changed it

    @classmethod
    def of(cls, combatant: Combatant, round_: int) -> "PriorState":
        return cls(
            combatant.id,
            holding=combatant.holding,
            delayed_in=combatant.delayed_in,
            stepping_in=combatant.stepping_in,
            moved_to=combatant.moved_to,
            reloaded=combatant.reloaded,
            refocused=round_ in combatant.first_in,
            paused=[condition.name for condition in combatant.sheet.conditions if condition.begun],
        )

    def note_health(self, before: Sheet, after: Sheet) -> None:
        """Record how the passing changed the combatant's hit points, from its sheets before and after."""
        self.hp_lost = after.wounds - before.wounds
        self.nonlethal_healed = before.nonlethal - after.nonlethal
        self.steadied = after.stable and not before.stable
        self.unsteadied = before.stable and not after.stable
        # Those that ran out with their condition come back with it.
        left = after.temporary_hp + sum(condition.temporary_hp for condition in self.ended)
        if left < before.temporary_hp:
            self.temporary_lost = before.temporary_hp - left
            self.temporary_from = next(
                (condition.name for condition in before.conditions if condition.temporary_hp), None
            )
        if after.regrowth is not before.regrowth:
            self.regrowth = before.regrowth


@dataclass
class PastTurn:
    """What it takes to return to a turn that was passed on."""

    round: int = 0  # 0 for the deal, which nothing goes back over
    slot: int | None = None  # none if whoever was up had left
    last_mode: Mode | None = None
    last_targets: list[int] = field(default_factory=list)
    attacks_made: int = 0
    fired: list[int] = field(default_factory=list)
    unfinished: list[Unfinished] = field(default_factory=list)
    touched: list[PriorState] = field(default_factory=list)
    id: int = 0  # so that /undo records the one turn that was added, and not the whole list
    used_power: list[int] = field(default_factory=list)


@dataclass
class Fight:
    name: str
    combatants: list[Combatant] = field(default_factory=list)
    next_id: int = 1
    round: int = 0  # 0 until the deal
    dealt_round: int = 0  # the latest round that had a deal
    # A place in the order and not a combatant, so that it holds whoever joins or leaves.
    turn: InitiativeKey | None = None
    last_mode: Mode | None = None  # set once whoever is up has attacked
    last_targets: list[int] = field(default_factory=list)
    attacks_made: int = 0  # in this turn
    departed: list[Combatant] = field(default_factory=list)  # players who left, and may come back
    fired: list[int] = field(default_factory=list)  # which of those who are up have attacked
    unfinished: list[Unfinished] = field(default_factory=list)  # in this turn
    past: list[PastTurn] = field(default_factory=list)  # the latest last
    late_from: int | None = None  # the first id that was given out after the deal
    nudge_minutes: int = 0  # how long whoever is up has before a reminder; 0 for none
    repeats: tuple[Repeat, ...] = ()  # none for a plain attack
    used_power: list[int] = field(default_factory=list)  # which of those who are up have used one

    def copy(self) -> "Fight":
        """Return a copy that can be played on with no effect on this fight."""
        return replace(
            self,
            combatants=[combatant.copy() for combatant in self.combatants],
            last_targets=self.last_targets[:],
            departed=[combatant.copy() for combatant in self.departed],
            fired=self.fired[:],
            used_power=self.used_power[:],
            unfinished=self.unfinished[:],
            past=self.past[:],
        )

    @property
    def visible(self) -> list[Combatant]:
        return [combatant for combatant in self.combatants if not combatant.hidden]

    @property
    def standing(self) -> list[Combatant]:
        """Those who are in view and not out."""
        return [combatant for combatant in self.visible if not combatant.is_out]

    @property
    def targets(self) -> list[Combatant]:
        """Whom a menu offers to attack: those in view who are standing, or who will rise."""
        return [combatant for combatant in self.visible if not combatant.is_out or combatant.will_rise]

    @property
    def turn_is_played(self) -> bool:
        """Whoever is up has attacked, or used a power."""
        return bool(self.last_mode or self.used_power)

    def take_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def with_id(self, combatant_id: int | None) -> Combatant | None:
        return next((combatant for combatant in self.combatants if combatant.id == combatant_id), None)

    def repeat_for(self, slot: int) -> Repeat:
        return next((repeat for repeat in self.repeats if repeat.slot == slot), Repeat(slot, Setup()))

    def remember(self, latest: Repeat) -> None:
        others = tuple(repeat for repeat in self.repeats if repeat.slot != latest.slot)
        self.repeats = others if latest == Repeat(latest.slot, Setup()) else (*others, latest)

    def with_slot(self, slot: int) -> list[Combatant]:
        return [combatant for combatant in self.combatants if combatant.slot == slot]
