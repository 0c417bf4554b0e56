"""Changing a counter: fate chips, dollars, experience, rope."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.rules.characters import MAX_COUNT, Counter
from bot.rules.errors import Illegal, Invalid
from bot.rules.parsing.matching import best_matches, named, which
from bot.rules.parsing.tidying import fold


@dataclass(frozen=True)
class Recount:
    """None leaves that part of a counter as it is."""

    to: int | None = None
    add: int | None = None
    most: int | None = None  # 0 takes the maximum away
    refills: bool | None = None
    remove: bool = False

    @property
    def can_start_one(self) -> bool:
        return self.to is not None or (self.add or 0) > 0 or bool(self.most)

    def checked(self) -> "Recount":
        if self.remove and self != Recount(remove=True):
            raise Invalid("Give remove by itself, as in /counter name:Rope remove:True.")
        if self.to is not None and self.add is not None:
            raise Invalid("Give set or add, not both, as in /counter name:Dollars add:-5.")
        return self


def counter_called(name: str, names: Collection[str]) -> str | None:
    """Return the counter that a name means, in whole or in part, or None."""
    found = whole_named(name, names) or best_matches(name, names, str)
    if len(found) > 1:
        raise which(name, found)
    return found[0] if found else None


def whole_named(name: str, names: Collection[str]) -> list[str]:
    """Return the counters with this whole name, in the singular or the plural."""
    return named(name, names, str) or [
        other for other in names if fold(name) in (f"{fold(other)}s", fold(other).removesuffix("s"))
    ]


def recounted(counter: Counter | None, change: Recount) -> tuple[Counter, int]:
    """Return the changed counter, and how much was over its maximum.

    A refusal's text is worded to follow the name of the counter's owner.
    """
    start = (change.most or 0) if change.add is None else 0
    old = counter or Counter(start)
    most = old.most if change.most is None else change.most or None
    if change.refills and most is None:
        raise Illegal("has no maximum to refill to; give max too")
    count = old.count + (change.add or 0) if change.to is None else change.to
    if count < 0 and (change.add or 0) < 0:
        raise Illegal(f"has only {old.count:,}")
    kept = min(count, MAX_COUNT if most is None else most)
    refills = (old.refills if change.refills is None else change.refills) and most is not None
    return Counter(kept, most, refills), count - kept
