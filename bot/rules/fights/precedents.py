"""Attacks that a forecast has ruled on before, and need not work out again.

Most attacks are one test. Once it is known who attacks whom, how, and under which conditions, all that
follows from such a test depends on what its cards say, and they can say only a few things. So the cards
are always drawn and read, but go to `resolve` only when they say something new.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from random import Random

from bot.rules.attacks import Attack
from bot.rules.checks import draw_test
from bot.rules.damage import bullets_landed
from bot.rules.deck import Deck, Reason, Shuffle
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight, Mode, Setup, Unfinished
from bot.rules.fights.landing import Toll, toll_of
from bot.rules.fights.order import DeckFor
from bot.rules.fights.volleys import Volley, hindrance, resolve
from bot.rules.house import HouseRules
from bot.rules.weapons import Weapon

MAX_PAIRINGS = 400  # of about 4 KB each. Any others are worked out every time.
_FULL = Setup(full=True)

# All that a forecast reads of a volley.
Ruling = tuple[Sequence[Toll | None], Sequence[Unfinished]]


def ruling_of(volley: Volley) -> Ruling:
    return tuple([toll_of(strike) for strike in volley.strikes]), volley.unfinished


@dataclass(slots=True)
class _Test:
    modifier: int
    reliability: int | None
    burst: bool
    rulings: dict[Hashable, Ruling] = field(default_factory=dict)  # by what the cards said


class Precedents:
    """For the copies of one fight, in which no sheet changes but in its health and its conditions."""

    def __init__(self, fight: Fight, house: HouseRules, dice: Random) -> None:
        self._house, self._dice = house, dice
        sheets = [one.sheet for one in fight.combatants]
        # Those who start with equal sheets share their precedents.
        self._kind = {one.id: sheets.index(one.sheet) for one in fight.combatants}
        self._tests: dict[Hashable, _Test] = {}

    def attack(
        self, one: Combatant, weapon: Weapon, mode: Mode, target: Combatant, deck_for: DeckFor
    ) -> Ruling:
        """Its full attack, as `resolve` makes it or refuses it."""
        pairing = (
            self._kind[one.id],
            one.sheet.conditions,
            weapon.name,
            id(weapon.design),  # these are slow to hash, and the fight keeps them alive
            id(weapon.blows),
            mode,
            self._kind[target.id],
            target.sheet.conditions,
        )
        test = self._tests.get(pairing)
        if test is None or hindrance(one, weapon, mode, self._house):
            volley = resolve(one, weapon, mode, (target,), _FULL, deck_for, self._dice, self._house)
            self._learn(pairing, volley)
            return ruling_of(volley)

        cards, reading = draw_test(deck_for(one), test.modifier, test.reliability)
        said = (reading, bullets_landed(cards[0])) if test.burst else reading
        ruling = test.rulings.get(said)
        if ruling is None:
            again = Deck(Shuffle("", cards, Reason.NEW), 0, (), self._dice, shown=False)
            volley = resolve(one, weapon, mode, (target,), _FULL, again, self._dice, self._house)
            ruling = test.rulings[said] = ruling_of(volley)
        return ruling

    def _learn(self, pairing: Hashable, volley: Volley) -> None:
        if len(volley.strikes) == 1 and not (volley.unfinished or volley.stops):
            result = volley.strikes[0].result
            if isinstance(result, Attack) and len(self._tests) < MAX_PAIRINGS:
                self._tests[pairing] = _Test(result.check.modifier, result.check.reliability, result.burst)
