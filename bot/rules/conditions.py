"""Conditions, and what each does to its bearer."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass

from bot.rules.terms import Term

MAX_CONDITIONS, MAX_CONDITION_NAME, MAX_CONDITION_ROUNDS = 10, 30, 100


@dataclass(frozen=True)
class Effect:
    """The figures that begin with `melee` or `ranged`, and `reflex`, add to the general ones."""

    _: KW_ONLY
    attacks: int = 0
    melee_attacks: int = 0
    ac: int = 0
    melee_ac: int = 0  # against melee attacks
    ranged_ac: int = 0  # against all others
    saves: int = 0
    reflex: int = 0
    checks: int = 0
    damage: int = 0  # at the start of its bearer's turn
    loses_turn: bool = False


@dataclass(frozen=True)
class Condition:
    """It keeps its own effect, so that a change to EFFECTS never alters one that is in play."""

    name: str
    rounds: int | None = None  # of its bearer's turns that it still lasts through
    _: KW_ONLY
    effect: Effect | None = None  # none for a plain label
    begun: bool = False  # it was there when the present turn began, so that turn counts
    ends_with_fight: bool = False


EFFECTS = {
    "blinded": Effect(attacks=-4, ac=-2),
    "burning": Effect(damage=3),
    "cover": Effect(ac=4, reflex=2),
    "dazed": Effect(loses_turn=True),
    "entangled": Effect(attacks=-2, ac=-2),
    "prone": Effect(melee_attacks=-4, melee_ac=-4, ranged_ac=4),
    "shaken": Effect(attacks=-2, saves=-2, checks=-2),
    "sickened": Effect(attacks=-2, saves=-2, checks=-2),
    "stunned": Effect(ac=-2, loses_turn=True),
}


def _terms(conditions: Iterable[Condition], figure: Callable[[Effect], int]) -> tuple[Term, ...]:
    return tuple([Term(c.name, amount) for c in conditions if c.effect and (amount := figure(c.effect))])


def attack_terms(conditions: Iterable[Condition], *, melee: bool) -> tuple[Term, ...]:
    return _terms(conditions, lambda effect: effect.attacks + (effect.melee_attacks if melee else 0))


def ac_terms(conditions: Iterable[Condition], *, melee: bool) -> tuple[Term, ...]:
    """`melee` is said of the attack that the bearer faces."""
    return _terms(conditions, lambda effect: effect.ac + (effect.melee_ac if melee else effect.ranged_ac))


def save_terms(conditions: Iterable[Condition], save: str | None = None) -> tuple[Term, ...]:
    """`save` is Fortitude, Reflex or Will, as a sheet names them, or none for a save with no name."""
    return _terms(conditions, lambda effect: effect.saves + (effect.reflex if save == "Reflex" else 0))


def check_terms(conditions: Iterable[Condition]) -> tuple[Term, ...]:
    """For a skill or an ability."""
    return _terms(conditions, lambda effect: effect.checks)


def damage_terms(conditions: Iterable[Condition]) -> tuple[Term, ...]:
    """What the bearer takes at the start of its turn."""
    return _terms(conditions, lambda effect: effect.damage)


def taking_the_turn(conditions: Iterable[Condition]) -> Condition | None:
    """The first that leaves its bearer no action."""
    for condition in conditions:
        if condition.effect and condition.effect.loses_turn:
            return condition
    return None
