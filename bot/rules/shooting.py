"""Firing a card-built weapon with d6s."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random

from bot.rules.errors import Illegal
from bot.rules.forge import Build, Keyword, Stat

DEFAULT_SAVE, NO_SAVE = 4, 7
MAX_ADJACENT = 10


@dataclass(frozen=True)
class Die:
    face: int
    rerolled_from: int | None = None


@dataclass(frozen=True)
class Salvo:
    dice: tuple[Die, ...]
    hits: int
    brutal: int  # of the hits, those that allow no save


@dataclass(frozen=True)
class Defence:
    """One unit's saves against a salvo."""

    needed: int
    dice: tuple[int, ...]
    failures: int
    total: int


@dataclass(frozen=True)
class Cut:
    """A Bladed attack on one adjacent unit."""

    salvo: Salvo
    defence: Defence


@dataclass(frozen=True)
class Shot:
    build: Build
    salvo: Salvo
    per_failure: int
    defences: tuple[Defence, ...]
    cuts: tuple[Cut, ...]
    reliability_die: Die | None
    breaks: bool


def check_range(build: Build, distance: float | None) -> None:
    """Refuse a distance, in inches, that the weapon does not reach."""
    if distance is not None and distance > build.reach:
        raise Illegal(f"{distance:g}″ is out of range: this weapon reaches {build.reach}″.")


def shoot(
    build: Build,
    rng: Random,
    saves: Sequence[int] = (DEFAULT_SAVE,),
    adjacent: Sequence[int] = (),
    distance: float | None = None,
) -> Shot:
    """Fire the weapon once: roll to hit, roll each unit's saves, and roll to see whether it breaks.

    `saves` are those of the target and of each unit in the radius. `adjacent` are those of the units
    next to the shooter, whom a Bladed weapon also attacks.
    """
    check_range(build, distance)
    if len(saves) > 1 and not build.spread:
        raise Illegal("This weapon has no radius, so it hits one target. Name only that one.")
    if adjacent and Keyword.BLADED not in build.keywords:
        raise Illegal("Only a Bladed weapon attacks adjacent units. Leave adjacent out.")

    per_failure = damage_per_failure(build.final[Stat.DAMAGE], build.keywords)
    salvo = _roll_salvo(build, build.final[Stat.ATTACKS], rng)
    defences = tuple(_defend(build, salvo, save, per_failure, rng) for save in saves)
    cuts = []
    for save in adjacent:
        cut = _roll_salvo(build, 1, rng)
        cuts.append(Cut(cut, _defend(build, cut, save, per_failure, rng)))
    die = _roll_reliability(build, rng)
    breaks = die is not None and die.face < build.final[Stat.RELIABILITY]
    return Shot(build, salvo, per_failure, defences, tuple(cuts), die, breaks)


def damage_per_failure(damage: int, keywords: Collection[Keyword]) -> int:
    """Return what each failed save costs, given the weapon's damage figure."""
    return damage + 1 if Keyword.HEAVY in keywords else damage


def save_needed(save: int, keywords: Collection[Keyword]) -> int:
    """Return the face that a unit with this save needs against the weapon."""
    return min(save + 1 if Keyword.PIERCING in keywords else save, NO_SAVE)


def is_rerolled(face: int, needed: int, keywords: Collection[Keyword]) -> bool:
    """Return whether an attack die is rolled again, where `needed` is the face that hits."""
    return (face == 1 and Keyword.STEADY in keywords) or (face < needed and Keyword.TWINNED in keywords)


def _d6(rng: Random) -> int:
    return rng.randint(1, 6)


def _roll_salvo(build: Build, count: int, rng: Random) -> Salvo:
    needed, keywords = build.final[Stat.HIT], build.keywords
    dice = []
    for face in [_d6(rng) for _ in range(count)]:
        if is_rerolled(face, needed, keywords):
            dice.append(Die(_d6(rng), rerolled_from=face))
        else:
            dice.append(Die(face))
    landed = [die.face for die in dice if die.face >= needed]
    from_sixes = landed.count(6) * (2 if Keyword.RAPID in keywords else 1)
    hits = len(landed) - landed.count(6) + from_sixes
    return Salvo(tuple(dice), hits, brutal=from_sixes if Keyword.BRUTAL in keywords else 0)


def _defend(build: Build, salvo: Salvo, save: int, per_failure: int, rng: Random) -> Defence:
    needed = save_needed(save, build.keywords)
    dice = tuple(_d6(rng) for _ in range(salvo.hits - salvo.brutal)) if needed < NO_SAVE else ()
    failures = salvo.hits - sum(face >= needed for face in dice)
    return Defence(needed, dice, failures, total=failures * per_failure)


def _roll_reliability(build: Build, rng: Random) -> Die | None:
    if Keyword.UNBREAKABLE in build.keywords:
        return None
    face = _d6(rng)
    if face < build.final[Stat.RELIABILITY] and Keyword.RUGGED in build.keywords:
        return Die(_d6(rng), rerolled_from=face)
    return Die(face)
