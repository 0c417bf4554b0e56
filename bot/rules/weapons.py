"""A weapon of either kind, and the built-in ones."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TypeGuard

from bot.rules.damage import DamageLine
from bot.rules.effects import DiceSum
from bot.rules.forge import Build


@dataclass(frozen=True)
class D20Design:
    line: DamageLine | None  # none for an attack that is only a test and its note
    burst: bool = False  # and so can suppress
    blast: bool = False
    melee: bool = False
    to_hit: int = 0
    reliability: int | None = None
    _: KW_ONLY
    printed: bool = False  # from a book: `to_hit` is its bearer's knack with it, and stays with them
    shots: int | None = None  # what it holds, for the house rule `ammunition`
    thrown: bool = False  # its shots are a count that no reloading fills
    nonlethal: bool = False
    ignores_dr: bool = False
    note: str | None = None  # poison, a grab: shown when it hits
    iterates: bool = True  # a high base attack gives further attacks with it, as it does not with a bite
    extras: tuple[DiceSum, ...] = ()  # added after the cap, as in "plus 2d6 fire"
    damage_type: str | None = None  # of the line itself, as for a jet of flame
    touch: bool = False  # it meets the touch AC
    always_hits: bool = False  # as a swarm does

    @property
    def adds_strength(self) -> bool:
        """Whether its bearer's Strength joins its damage. Flat damage is the same in any hands."""
        return self.melee and self.line is not None and self.line.dice > 0


@dataclass(frozen=True)
class Flag:
    """A figure of a d20 weapon that is only yes or no, and its words."""

    field: str  # of a D20Design
    word: str  # in one line, as Edit as text writes and reads it
    in_full: str  # on the weapon's own sheet


FLAGS = (
    Flag("burst", "burst", "bursts and suppresses"),
    Flag("blast", "blast", "blasts"),
    Flag("thrown", "thrown", "thrown"),
    Flag("nonlethal", "nonlethal", "nonlethal"),
    Flag("ignores_dr", "ignores DR", "ignores damage reduction"),
    Flag("touch", "touch", "touch"),
    Flag("always_hits", "always hits", "always hits"),
)


def flags_of(design: D20Design) -> list[Flag]:
    """Return the flags that are set on a design."""
    return [flag for flag in FLAGS if getattr(design, flag.field)]


@dataclass(frozen=True)
class Blow:
    """One attack of a stat block's full attack."""

    name: str
    design: D20Design


@dataclass(frozen=True)
class Weapon:
    name: str
    design: D20Design | Build
    broken: bool = False
    _: KW_ONLY
    spent: int = 0  # shots fired since it was last full
    blows: tuple[Blow, ...] = ()  # its whole full attack, where a stat block gives more than one attack
    # Tells a player's copy from every other, through a change of name or of owner.
    id: int | None = field(default=None, compare=False, metadata={"stored": False})

    @property
    def shots_in_it(self) -> int | None:
        """What it holds now, whether or not the table counts shots; None if it never runs out."""
        if not isinstance(self.design, D20Design) or self.design.shots is None:
            return None
        return max(self.design.shots - self.spent, 0)


def is_printed(design: D20Design | Build) -> TypeGuard[D20Design]:
    return isinstance(design, D20Design) and design.printed


def each_attack(weapon: Weapon, change: Callable[[D20Design], D20Design]) -> Weapon:
    """Return a d20 weapon with this change made to its single attack, and to each of its full attack."""
    assert isinstance(weapon.design, D20Design)
    blows = tuple(Blow(blow.name, change(blow.design)) for blow in weapon.blows)
    return replace(weapon, design=change(weapon.design), blows=blows)


def own_attacks(weapon: Weapon, change: Callable[[D20Design], D20Design]) -> Weapon:
    """Change the attacks that are made with the weapon itself, and not the bite that goes with a claw."""
    assert isinstance(weapon.design, D20Design)
    names = [blow.name for blow in weapon.blows]
    own = weapon.name if weapon.name in names or not names else names[0]
    blows = tuple(Blow(own, change(blow.design)) if blow.name == own else blow for blow in weapon.blows)
    return replace(weapon, design=change(weapon.design), blows=blows)


FISTS = Weapon("Fists", D20Design(DamageLine(1, 3), melee=True))

# Most have one die, because as written a many-dice weapon gains little from a good hand.
BUILT_IN = (
    Weapon("Revolver", D20Design(DamageLine(1, 8, 1, 19, 2), shots=6)),
    Weapon("Navy revolver", D20Design(DamageLine(1, 6, 1, 19, 3), shots=6)),
    Weapon("Army revolver", D20Design(DamageLine(1, 10, 1), shots=6)),
    Weapon("Dragoon revolver", D20Design(DamageLine(1, 12, 1), to_hit=-1, shots=6)),
    Weapon("Derringer", D20Design(DamageLine(1, 4, 1, 19, 3), shots=2)),
    Weapon("Pepperbox", D20Design(DamageLine(1, 4), burst=True, reliability=2, shots=6)),
    Weapon("Carbine", D20Design(DamageLine(1, 8, 2, 20, 3), shots=7)),
    Weapon("Repeating rifle", D20Design(DamageLine(1, 10, 2, 19, 2), shots=15)),
    Weapon("Buffalo rifle", D20Design(DamageLine(1, 12, 3, 20, 3), shots=1)),
    Weapon("Musket", D20Design(DamageLine(1, 10, 0, 20, 3), reliability=2, shots=1)),
    Weapon("Shotgun", D20Design(DamageLine(2, 6, 2, 19, 3), shots=2)),
    Weapon("Sawn-off shotgun", D20Design(DamageLine(2, 6, 0, 20, 2), blast=True, shots=2)),
    Weapon("Gatling pistol", D20Design(DamageLine(1, 6), burst=True, reliability=2, shots=12)),
    Weapon("Gatling gun", D20Design(DamageLine(1, 10, 1), burst=True, reliability=3, shots=40)),
    Weapon("Bow", D20Design(DamageLine(1, 6, 0, 20, 3))),
    Weapon("Knife", D20Design(DamageLine(1, 4, 0, 19, 2), melee=True)),
    Weapon("Bowie knife", D20Design(DamageLine(1, 6, 0, 19, 2), melee=True)),
    Weapon("Hatchet", D20Design(DamageLine(1, 6, 0, 20, 3), melee=True)),
    Weapon("Sabre", D20Design(DamageLine(1, 8, 0, 18, 2), melee=True)),
    Weapon("Dynamite", D20Design(DamageLine(3, 6, 0, 20, 3), blast=True, shots=3, thrown=True)),
    FISTS,
)
