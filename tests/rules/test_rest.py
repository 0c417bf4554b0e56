"""A night's rest."""

from dataclasses import replace

import pytest

from bot.rules.characters import Counter, Sheet
from bot.rules.conditions import Condition
from bot.rules.rest import rest
from bot.rules.terms import Term
from tests.rules.arena import ARMS


def test_what_is_regained():
    counters = {"fate": Counter(1, 3, True), "rope": Counter(1, 3)}
    conditions = (Condition("shaken", 2), Condition("cursed"))
    sheet = Sheet(wounds=7, level=3, nonlethal=2, conditions=conditions, counters=counters)
    done = rest(sheet, [replace(ARMS[name], spent=1) for name in ("Revolver", "Dynamite")], days=2)
    assert (done.healed, done.nonlethal_healed, done.ended, done.reloaded) == (
        6,
        2,
        ("shaken",),
        ("Revolver",),
    )
    assert done.refilled == (Term("fate", 2),) and [weapon.spent for weapon in done.weapons] == [0, 1]
    counters = counters | {"fate": Counter(3, 3, True)}
    assert done.sheet == Sheet(wounds=1, level=3, conditions=conditions[1:], counters=counters)


@pytest.mark.parametrize(
    ("wounds", "stable", "state"),
    [(12, True, "stable"), (11, True, "disabled"), (11, False, "dying"), (20, True, "dead")],
)
def test_only_the_stable_heal_from_below_zero(wounds, stable, state):
    assert rest(Sheet(wounds=wounds, stable=stable)).sheet.state == state
