"""A condition: an effect with a name, on one creature, for a time."""

from dataclasses import KW_ONLY, dataclass, replace

from bot.rules.effects import MAX_CLAUSES, Does, Effect
from bot.rules.errors import within

MAX_CONDITIONS, MAX_CONDITION_NAME, MAX_CONDITION_ROUNDS = 20, 30, 100
# These change nothing at 0, so a 0 is how one is taken out of a condition.
_BY_AMOUNT = (
    Does.ATTACKS,
    Does.AC,
    Does.SAVES,
    Does.CHECKS,
    Does.INITIATIVE,
    Does.SCORE,
    Does.DAMAGE,
    Does.REDUCTION,
    Does.HURTS,
    Does.HEALS,
    Does.REGENERATES,
)


@dataclass(frozen=True)
class Condition:
    """It keeps its own effect, so that a change to the built-in ones never alters one that is in play."""

    name: str
    rounds: int | None = None  # of its bearer's turns that it still lasts through
    _: KW_ONLY
    effect: Effect = ()  # empty for a plain label
    begun: bool = False  # it was there when the present turn began, so that turn counts
    ends_with_fight: bool = False
    until_rest: bool = False  # with no rounds, it otherwise lasts until it is removed
    self_given: bool = False  # so its last round runs until its bearer's turn starts
    temporary_hp: int = 0  # what is left of those that came with it

    @property
    def length(self) -> tuple[bool, bool, int]:
        """A key by which the condition that lasts longer is the greater."""
        return self.rounds is None and not self.until_rest, self.until_rest, self.rounds or 0


def amended(effect: Effect, changes: Effect) -> Effect:
    """Return the effect with these clauses in place of any about the same things."""
    clauses = {clause.subject: clause for clause in (*effect, *changes)}
    kept = tuple(clause for clause in clauses.values() if clause.amount or clause.does not in _BY_AMOUNT)
    within("The number of clauses in an effect", len(kept), 0, MAX_CLAUSES)
    return kept


def renewed(old: Condition, new: Condition) -> Condition:
    """Merge two conditions of one name: the longer time holds, and figures not given again stay."""
    longer = old if old.length > new.length else new
    return replace(longer, effect=amended(old.effect, new.effect), temporary_hp=old.temporary_hp)
