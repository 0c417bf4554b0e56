"""How the next attack of a turn is set. It is kept in the ids of the turn's controls, and nowhere else."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from bot.rules.checks import MAX_MODIFIER
from bot.rules.fights.fight import Mode

# Old messages hold places in these two, so add only at the end.
_MODES = (None, Mode.SINGLE, Mode.BURST, Mode.BLAST, Mode.SUPPRESS, Mode.SPREAD)
_FLAGS = ("single", "nonlethal", "ignores_dr", "afresh", "picking_weapon", "picking_adjacent")
_ROOM_FOR_MODES, _FIELD = 8, 1000


@dataclass(frozen=True)
class Plan:
    _: KW_ONLY
    mode: Mode | None = None  # none for the weapon's usual one
    modifier: int = 0
    single: bool = False  # and not a full attack
    nonlethal: bool = False
    ignores_dr: bool = False
    afresh: bool = False  # and not the rest of the last attack
    picking_weapon: bool = False  # the first menu lists weapons, and not targets
    picking_adjacent: bool = False
    distance: float | None = None  # in inches, to a hundredth
    adjacent_ids: tuple[int, ...] = ()

    @property
    def numbers(self) -> tuple[int, ...]:
        """None of them is below 0, and the plain plan has none."""
        if self == PLAIN:
            return ()
        flags = sum(getattr(self, name) << place for place, name in enumerate(_FLAGS))
        reach = 0 if self.distance is None else 1 + round(100 * self.distance)
        # An id has 100 characters, so all but the adjacent share one number, in fields of three digits.
        how = flags * _ROOM_FOR_MODES + _MODES.index(self.mode)
        return (((reach + 1) * _FIELD + how) * _FIELD + self.modifier + MAX_MODIFIER, *self.adjacent_ids)

    @classmethod
    def of(cls, numbers: Sequence[int]) -> "Plan":
        if not numbers:
            return PLAIN
        rest, modifier = divmod(numbers[0], _FIELD)
        reach, how = divmod(rest - _FIELD, _FIELD)
        flags, mode = divmod(how, _ROOM_FOR_MODES)
        return cls(
            mode=_MODES[mode],
            modifier=modifier - MAX_MODIFIER,
            distance=(reach - 1) / 100 if reach else None,
            adjacent_ids=tuple(numbers[1:]),
            **{name: bool(flags >> place & 1) for place, name in enumerate(_FLAGS)},
        )


PLAIN = Plan()
