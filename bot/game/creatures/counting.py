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
class CounterChange:
    who: Who
    name: str
    before: Counter | None
    after: Counter | None
    over: int = 0  # what its maximum had no room for
    why_not: str | None = None  # it was left as it was; this reads on from its bearer's name


@dataclass(frozen=True)
class CountersChanged(Event):
    kind: ClassVar = "counter"

    by: Who
    counts: tuple[CounterChange, ...]
    left_out: tuple[Who, ...]

    @property
    def is_secret(self) -> bool:
        """What an NPC carries is the GM's to tell."""
        return all(count.who.user_id is None for count in self.counts)


@dataclass(frozen=True)
class CountersView:
    """Counters that were looked at, and not changed."""

    counts: tuple[CounterChange, ...]


def counter(scene: Scene, name: str, names: str | None, change: Recount) -> CountersChanged | CountersView:
    """Change a counter of those named, or with no change, show it."""
    name = read_name(name.partition(DETAIL)[0], "A counter's name", MAX_COUNTER_NAME)
    if change.checked() != Recount():
        return recount(scene, patients(scene, names, roster.is_living), name, change)
    counts = []
    for creature in patients(scene, names, lambda _: True, anyones=True).found:
        known = counter_called(name, creature.sheet.counters, loosely=True)
        held = creature.sheet.counters[known] if known else None
        counts.append(CounterChange(who_is(creature), known or name, held, held))
    return CountersView(tuple(counts))


def recount(scene: Scene, chosen: Chosen, name: str, change: Recount) -> CountersChanged:
    counts = [_recount(count, name, change) for count in chosen.found]
    if all(count.why_not for count in counts):
        reasons = [f"{count.who.name} {count.why_not}." for count in counts[:_MOST_REASONS]]
        raise Illegal(" ".join([*reasons, "Nothing was changed."]))
    return CountersChanged(scene.me, tuple(counts), chosen.left_out)


def _recount(creature: Creature, name: str, change: Recount) -> CounterChange:
    counters = dict(creature.sheet.counters)
    known = counter_called(name, counters, loosely=not change.can_start_one)
    before = counters[known] if known else None
    unchanged = CounterChange(who_is(creature), known or name, before, before)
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
    creature.sheet = replace(creature.sheet, counters=counters).checked()
    return replace(unchanged, after=after, over=over)
