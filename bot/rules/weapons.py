"""A weapon of either kind, and the built-in ones."""

from dataclasses import dataclass

from bot.rules.damage import DamageLine
from bot.rules.forge import Build


@dataclass(frozen=True)
class D20Design:
    line: DamageLine
    burst: bool = False  # and so can suppress
    blast: bool = False
    melee: bool = False
    to_hit: int = 0
    reliability: int | None = None


@dataclass(frozen=True)
class Weapon:
    name: str
    design: D20Design | Build
    broken: bool = False


FISTS = Weapon("Fists", D20Design(DamageLine(1, 3), melee=True))

# Most have one die, because as written a many-dice weapon gains little from a good hand.
BUILT_IN = (
    Weapon("Revolver", D20Design(DamageLine(1, 8, 1, 19, 2))),
    Weapon("Navy revolver", D20Design(DamageLine(1, 6, 1, 19, 3))),
    Weapon("Army revolver", D20Design(DamageLine(1, 10, 1))),
    Weapon("Dragoon revolver", D20Design(DamageLine(1, 12, 1), to_hit=-1)),
    Weapon("Derringer", D20Design(DamageLine(1, 4, 1, 19, 3))),
    Weapon("Pepperbox", D20Design(DamageLine(1, 4), burst=True, reliability=2)),
    Weapon("Carbine", D20Design(DamageLine(1, 8, 2, 20, 3))),
    Weapon("Repeating rifle", D20Design(DamageLine(1, 10, 2, 19, 2))),
    Weapon("Buffalo rifle", D20Design(DamageLine(1, 12, 3, 20, 3))),
    Weapon("Musket", D20Design(DamageLine(1, 10, 0, 20, 3), reliability=2)),
    Weapon("Shotgun", D20Design(DamageLine(2, 6, 2, 19, 3))),
    Weapon("Sawn-off shotgun", D20Design(DamageLine(2, 6, 0, 20, 2), blast=True)),
    Weapon("Gatling pistol", D20Design(DamageLine(1, 6), burst=True, reliability=2)),
    Weapon("Gatling gun", D20Design(DamageLine(1, 10, 1), burst=True, reliability=3)),
    Weapon("Bow", D20Design(DamageLine(1, 6, 0, 20, 3))),
    Weapon("Knife", D20Design(DamageLine(1, 4, 0, 19, 2), melee=True)),
    Weapon("Bowie knife", D20Design(DamageLine(1, 6, 0, 19, 2), melee=True)),
    Weapon("Hatchet", D20Design(DamageLine(1, 6, 0, 20, 3), melee=True)),
    Weapon("Sabre", D20Design(DamageLine(1, 8, 0, 18, 2), melee=True)),
    Weapon("Dynamite", D20Design(DamageLine(3, 6, 0, 20, 3), blast=True)),
    FISTS,
)
