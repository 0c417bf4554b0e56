"""Counters on a sheet."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.events import Event, Who
from bot.game.core.roster import Chosen, who_is
from bot.game.core.scene import Scene
from bot.game.creatures.hit_points import patients
from bot.rules.characters import MAX_COUNTER_NAME, MAX_COUNTERS, Counter
from bot.rules.counters import Recount, counter_called, recounted, whole_named
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.parsing.name_lists import Crowd
from bot.rules.parsing.tidying import DETAIL, QUOTE_MARKS, quoted, read_name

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
    """Change a counter of those named, or with no change, show it. A name in quotes is meant exactly."""
    typed = name.partition(DETAIL)[0].strip()
    exact = len(typed) > 2 and typed[0] in QUOTE_MARKS and typed[-1] in QUOTE_MARKS
    name = read_name(typed[1:-1] if exact else typed, "A counter's name", MAX_COUNTER_NAME)
    if change.checked() != Recount():
        chosen = patients(scene, names, roster.is_living, everyone=Crowd.PLAYERS)
        return recount(scene, chosen, name, change, exact=exact)
    counts = []
    for creature in patients(scene, names, lambda _: True, anyones=True, everyone=Crowd.PLAYERS).found:
        known = counter_called(name, creature.sheet.counters)
        held = creature.sheet.counters[known] if known else None
        counts.append(CounterChange(who_is(creature), known or name, held, held))
    return CountersView(tuple(counts))


def recount(scene: Scene, chosen: Chosen, name: str, change: Recount, *, exact: bool) -> CountersChanged:
    counts = [_recount(creature, name, change, exact=exact) for creature in chosen.found]
    if all(count.why_not for count in counts):
        reasons = [f"{count.who.name} {count.why_not}." for count in counts[:_MOST_REASONS]]
        raise Illegal(" ".join([*reasons, "Nothing was changed."]))
    return CountersChanged(scene.me, tuple(counts), chosen.left_out)


def _recount(creature: Creature, name: str, change: Recount, *, exact: bool) -> CounterChange:
    counters = dict(creature.sheet.counters)
    whole = whole_named(name, counters)
    known = None if exact and not whole else counter_called(name, counters)
    before = counters[known] if known else None
    unchanged = CounterChange(who_is(creature), known or name, before, before)
    if known and not whole and (change.to is not None or change.most):
        # Gold may be meant as a new counter, and setting it would wipe out Gold bars.
        advice = f'give that whole name, or name:"{name}" in quotes to start another'
        return replace(unchanged, why_not=f"has {known}: {advice}")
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
