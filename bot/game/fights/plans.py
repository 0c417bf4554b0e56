"""How the next attack of a turn is set. It is kept in the ids of the turn's controls, and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.rules.checks import MAX_MODIFIER
from bot.rules.fights.fight import FULL_ATTACK, Mode, Setup
from bot.rules.forge import Build
from bot.rules.weapons import Weapon

# Old messages hold places in this, so add only at the end.
_MODES = (None, Mode.SINGLE, Mode.BURST, Mode.BLAST, Mode.SUPPRESS, Mode.SPREAD)
_ROOM_FOR_MODES, _FIELD = 8, 1000


@dataclass(frozen=True, kw_only=True)
class Plan:
    setup: Setup = FULL_ATTACK
    mode: Mode | None = None  # none for the weapon's usual one
    afresh: bool = False  # and not the rest of the last attack
    picking_weapon: bool = False  # the first menu lists weapons, and not targets
    picking_adjacent: bool = False
    distance: float | None = None  # in inches, to a hundredth
    adjacent_ids: tuple[int, ...] = ()

    def setting(self, **changes: Any) -> "Plan":
        """Return the plan with these fields of its setup changed."""
        return replace(self, setup=replace(self.setup, **changes))

    def suited_to(self, weapon: Weapon) -> "Plan":
        """Return the plan less what this weapon cannot do, for when it was set with another in hand."""
        design = weapon.design
        plan = self if self.mode is None or self.mode.suits(design) else replace(self, mode=None)
        if isinstance(design, Build):
            return plan.setting(modifier=0)
        return replace(plan, picking_adjacent=False, distance=None, adjacent_ids=())

    @property
    def numbers(self) -> tuple[int, ...]:
        """The plan as it is kept in an id. None of them is below 0, and the plain plan has none."""
        if self == PLAIN:
            return ()
        setup = self.setup
        flags = (
            not setup.full,
            setup.nonlethal,
            setup.ignores_dr,
            self.afresh,
            self.picking_weapon,
            self.picking_adjacent,
        )
        bits = sum(flag << place for place, flag in enumerate(flags))
        reach = 0 if self.distance is None else 1 + round(100 * self.distance)
        # An id has 100 characters, so all but the adjacent share one number, in fields of three digits.
        how = bits * _ROOM_FOR_MODES + _MODES.index(self.mode)
        return (((reach + 1) * _FIELD + how) * _FIELD + setup.modifier + MAX_MODIFIER, *self.adjacent_ids)

    @classmethod
    def of(cls, numbers: Sequence[int]) -> "Plan":
        if not numbers:
            return PLAIN
        rest, modifier = divmod(numbers[0], _FIELD)
        reach, how = divmod(rest - _FIELD, _FIELD)
        bits, mode = divmod(how, _ROOM_FOR_MODES)
        single, nonlethal, ignores_dr, afresh, picking_weapon, picking_adjacent = (
            bool(bits >> place & 1) for place in range(6)
        )
        return cls(
            setup=Setup(
                modifier=modifier - MAX_MODIFIER, full=not single, nonlethal=nonlethal, ignores_dr=ignores_dr
            ),
            mode=_MODES[mode],
            afresh=afresh,
            picking_weapon=picking_weapon,
            picking_adjacent=picking_adjacent,
            distance=(reach - 1) / 100 if reach else None,
            adjacent_ids=tuple(numbers[1:]),
        )


PLAIN = Plan()
