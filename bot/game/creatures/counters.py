"""Counters on a sheet."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.events import Event, Who
from bot.game.core.roster import Chosen, who_is
from bot.game.core.scene import Scene
from bot.game.creatures.hit_points import patients
from bot.rules.characters import MAX_COUNTER_NAME, MAX_COUNTERS, Counter
from bot.rules.counters import Recount, counter_called, recounted
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.parsing.tidying import DETAIL, quoted, read_name

_MOST_REASONS = 5


@dataclass(frozen=True)
class Count:
    who: Who
    name: str
    before: Counter | None
    after: Counter | None
    over: int = 0  # what its maximum had no room for
    why_not: str | None = None  # it was left as it was; this reads on from its bearer's name


@dataclass(frozen=True)
class Counted(Event):
    kind: ClassVar = "counter"

    by: Who
    counts: tuple[Count, ...]
    left_out: tuple[Who, ...]

    @property
    def is_secret(self) -> bool:
        """What an NPC carries is the GM's to tell."""
        return all(one.who.user_id is None for one in self.counts)


@dataclass(frozen=True)
class Counts:
    """Only looked at."""

    counts: tuple[Count, ...]


def counter(scene: Scene, name: str, names: str | None, change: Recount) -> Counted | Counts:
    name = read_name(name.partition(DETAIL)[0], "A counter's name", MAX_COUNTER_NAME)
    if change.checked() != Recount():
        return recount(scene, patients(scene, names, roster.is_living), name, change)
    counts = []
    for one in patients(scene, names, lambda _: True, anyones=True).found:
        known = counter_called(name, one.sheet.counters, loosely=True)
        held = one.sheet.counters[known] if known else None
        counts.append(Count(who_is(one), known or name, held, held))
    return Counts(tuple(counts))


def recount(scene: Scene, chosen: Chosen, name: str, change: Recount) -> Counted:
    counts = [_recount(one, name, change) for one in chosen.found]
    if all(one.why_not for one in counts):
        reasons = [f"{one.who.name} {one.why_not}." for one in counts[:_MOST_REASONS]]
        raise Illegal(" ".join([*reasons, "Nothing was changed."]))
    return Counted(scene.me, tuple(counts), chosen.left_out)


def _recount(one: Creature, name: str, change: Recount) -> Count:
    counters = dict(one.sheet.counters)
    known = counter_called(name, counters, loosely=not change.can_start_one)
    before = counters[known] if known else None
    unchanged = Count(who_is(one), known or name, before, before)
    if before is None and not change.can_start_one:
        return replace(unchanged, why_not=f"has no counter called {quoted(name)}; start one with set")
    if before is None and len(counters) >= MAX_COUNTERS:
        return replace(unchanged, why_not=f"has the limit of {MAX_COUNTERS} counters")
    try:
        after, over = (None, 0) if change.remove else recounted(before, change)
    except Illegal as refusal:
        return replace(unchanged, why_not=f"({unchanged.name}) {refusal}")
    if after == before:
        return replace(
            unchanged, why_not=f"has {unchanged.name} {'at its maximum' if over else 'like that'} already"
        )
    if after is None:
        del counters[unchanged.name]
    else:
        counters[unchanged.name] = after
    one.sheet = replace(one.sheet, counters=counters).checked()
    return replace(unchanged, after=after, over=over)
