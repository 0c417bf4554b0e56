"""Every attack of one action, resolved in order. Nothing changes but the deck until it is landed."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from bot.rules.conditions import taking_the_turn
from bot.rules.deck import Deck
from bot.rules.errors import Illegal, Invalid, Stale
from bot.rules.fights.aim import Target, attacks_in_full, combatant_of
from bot.rules.fights.ammunition import is_thrown, shots_for, shots_left
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Mode, Setup, Unfinished
from bot.rules.fights.order import DeckFor
from bot.rules.fights.strikes import Numbered, Strike, draw_strike, roll_strike
from bot.rules.forge import Build
from bot.rules.house import AS_WRITTEN, HouseRules
from bot.rules.weapons import Weapon

Armed = tuple[Combatant, Weapon]
MAX_ATTACKS_AT_ONCE = 150  # the largest group, with two claws and a bite each
_AREAS = (Mode.BLAST, Mode.SUPPRESS)


class Why(StrEnum):
    """Why an attack could not be made."""

    OUT = "out"
    TURN_LOST = "turn lost"
    RELOADED = "reloaded"
    BROKEN = "broken"
    EMPTY = "empty"


@dataclass(frozen=True)
class Stop:
    """Attacks that were lost: all of a group member's, or the end of a full attack."""

    attacker_id: int
    why: Why
    left: int


@dataclass(frozen=True)
class Volley:
    mode: Mode
    target_ids: tuple[int, ...]  # the combatants among those named
    strikes: tuple[Strike, ...]
    unfinished: tuple[Unfinished, ...]
    stops: tuple[Stop, ...]
    continued: bool  # it is the rest of an earlier one

    @property
    def total(self) -> int:
        return sum(harm.amount for strike in self.strikes for harm in strike.harms)


def hindrance(one: Combatant, weapon: Weapon, mode: Mode, house: HouseRules) -> Why | None:
    """What keeps it from attacking at all, if anything does."""
    if one.is_out:
        return Why.OUT
    if one.sheet.conditions and one.loses_turn:
        return Why.TURN_LOST
    if weapon.broken:
        return Why.BROKEN
    if one.reloaded:
        return Why.RELOADED
    left = shots_left(weapon, house)
    return Why.EMPTY if left is not None and left < shots_for(mode) else None


def _refusal(why: Why, one: Combatant, weapon: Weapon, mode: Mode, house: HouseRules) -> Illegal:
    if why is Why.OUT:
        return Illegal(f"{one.name} is out of the fight, and can't attack until healed with /hp.")
    if cause := taking_the_turn(one.sheet.conditions):
        return Illegal(f"{one.name} is {cause.name}, and can't attack until that ends.")
    if why is Why.BROKEN:
        return Illegal(f"{weapon.name} is broken. Mend it with /weapon repair, or use another weapon.")
    if why is Why.RELOADED:
        return Illegal(f"{one.name} has reloaded, which took this turn's attack.")
    advice = "Use another weapon." if is_thrown(weapon) else "Reload, or use another weapon."
    if left := shots_left(weapon, house):
        return Illegal(f"That takes {shots_for(mode)} shots, and {weapon.name} has {left} left. {advice}")
    return Illegal(f"{weapon.name} {'has run out' if is_thrown(weapon) else 'is empty'}. {advice}")


def resolve(
    attacker: Combatant,
    weapon: Weapon,
    mode: Mode,
    targets: Sequence[Target],
    setup: Setup,
    deck: Deck | DeckFor,
    dice: Random,
    house: HouseRules = AS_WRITTEN,
    *,
    adjacent: Sequence[Target] = (),
    distance: float | None = None,
) -> Volley:
    """One attacker, in just the mode given.

    A blast, a suppression or a card-built weapon strikes every target, once. Other attacks go at the
    first until it is down, and then at the next.
    """
    if why := hindrance(attacker, weapon, mode, house):
        raise _refusal(why, attacker, weapon, mode, house)
    firing = _Firing(targets, deck, dice, house, adjacent, distance)
    firing.fire(attacker, weapon, mode, setup, whole_radius=True)
    return firing.volley(mode)


def resolve_group(
    armed: Sequence[Armed],
    mode: Mode,
    targets: Sequence[Target],
    setup: Setup,
    deck: Deck | DeckFor,
    dice: Random,
    house: HouseRules = AS_WRITTEN,
    *,
    adjacent: Sequence[Target] = (),
    distance: float | None = None,
) -> Volley:
    """One or more, who share the targets out. A weapon that the mode does not suit makes a plain attack."""
    firing = _Firing(targets, deck, dice, house, adjacent, distance)
    firing.fire_all(
        [(*pair, mode if mode.suits(pair[1].design) else Mode.SINGLE, setup, 0) for pair in armed]
    )
    return firing.volley(mode)


def go_on(
    unfinished: Sequence[Unfinished],
    armed: Sequence[Armed],
    targets: Sequence[Target],
    deck: Deck | DeckFor,
    dice: Random,
    house: HouseRules = AS_WRITTEN,
) -> Volley:
    """Make the attacks that these attackers have left, as they were set up, at new targets."""
    rests = {rest.attacker_id: rest for rest in unfinished}
    orders = [
        (one, weapon, rest.mode if rest.mode.suits(weapon.design) else Mode.SINGLE, rest.setup, rest.made)
        for one, weapon in armed
        if (rest := rests.get(one.id)) and rest.made < _attacks(one, weapon, rest.mode, rest.setup)
    ]
    if not orders:
        raise Stale("There are no attacks left to go on with.")
    firing = _Firing(targets, deck, dice, house, (), None)
    firing.fire_all(orders)
    return firing.volley(orders[0][2], continued=True)


def _attacks(one: Combatant, weapon: Weapon, mode: Mode, setup: Setup) -> int:
    return attacks_in_full(one.sheet, weapon) if setup.full and mode not in _AREAS else 1


class _Firing:
    """A volley in the making."""

    def __init__(
        self,
        targets: Sequence[Target],
        deck: Deck | DeckFor,
        dice: Random,
        house: HouseRules,
        adjacent: Sequence[Target],
        distance: float | None,
    ) -> None:
        self._targets = list(enumerate(targets))
        self._adjacent = list(enumerate(adjacent, len(targets))) if adjacent else []
        self._deck, self._dice, self._house, self._distance = deck, dice, house, distance
        self._strikes: list[Strike] = []
        self._unfinished: list[Unfinished] = []
        self._stops: list[Stop] = []
        self._taken: dict[int | None, list[int]] = {}  # so far, by each combatant: lethal, nonlethal
        self._tallied = 0

    def volley(self, mode: Mode, continued: bool = False) -> Volley:
        ids = tuple([one.id for _, target in self._targets if (one := combatant_of(target))])
        return Volley(mode, ids, tuple(self._strikes), tuple(self._unfinished), tuple(self._stops), continued)

    def fire_all(self, orders: Sequence[tuple[Combatant, Weapon, Mode, Setup, int]]) -> None:
        if not orders:
            raise Illegal("No one is able to attack.")
        whys = [hindrance(one, weapon, mode, self._house) for one, weapon, mode, _, _ in orders]
        if whys[0] and all(whys):
            raise _refusal(whys[0], *orders[0][:3], self._house)
        counts = [_attacks(one, weapon, mode, setup) - made for one, weapon, mode, setup, made in orders]
        total = sum(count for count, why in zip(counts, whys, strict=True) if not why)
        if total > MAX_ATTACKS_AT_ONCE:
            raise Illegal(
                f"That is {total:,} attacks, and one action makes at most {MAX_ATTACKS_AT_ONCE}. "
                "Choose Single attack under More…, or give each its own /attack with as and full:True."
            )
        share = 0
        for why, count, (one, weapon, mode, setup, made) in zip(whys, counts, orders, strict=True):
            if why:
                self._stops.append(Stop(one.id, why, count))
            else:
                self.fire(one, weapon, mode, setup, made, share)
                share += 1

    def fire(
        self,
        one: Combatant,
        weapon: Weapon,
        mode: Mode,
        setup: Setup,
        made: int = 0,
        share: int = 0,
        whole_radius: bool = False,
    ) -> None:
        """`share` is which of the targets falls to it."""
        design, count = weapon.design, _attacks(one, weapon, mode, setup)
        if not self._targets and (mode not in _AREAS or isinstance(design, Build)):
            raise Invalid("An attack needs a target. Name someone, or give an AC such as 15.")
        at_all = mode in _AREAS or (whole_radius and isinstance(design, Build))
        left = shots_left(weapon, self._house)
        for step in range(made, count):
            if step > made and self._strikes[-1].breaks:
                self._stops.append(Stop(one.id, Why.BROKEN, count - step))
                return
            targets = self._targets if at_all else self._first_standing(share)
            if not (targets or at_all):
                self._unfinished.append(Unfinished(one.id, step, count - step, mode, setup))
                return
            if isinstance(design, Build):
                near, far = self._adjacent, self._distance
                self._strikes.append(
                    roll_strike(one, weapon.name, design, mode, targets, near, far, setup, self._dice)
                )
                return
            name, used, how = weapon.name, design, mode
            if count > 1 and weapon.blows:
                name, used = weapon.blows[step].name, weapon.blows[step].design
                how = mode if mode.suits(used) else Mode.SINGLE
            shots = 0
            # The bite that goes with a gun spends none of its shots.
            if left is not None and used.melee == design.melee:
                shots = shots_for(how)
                if shots > left:
                    self._stops.append(Stop(one.id, Why.EMPTY, count - step))
                    return
                left -= shots
            deck = self._deck if isinstance(self._deck, Deck) else self._deck(one)
            self._strikes.append(
                draw_strike(one, weapon.name, name, used, step, how, targets, setup, shots, deck, self._house)
            )

    def _first_standing(self, share: int) -> list[Numbered]:
        """Counting from this one. Someone who was down to begin with can still be struck once."""
        if self._strikes:
            self._tally()
        for place in range(share, share + len(self._targets)):
            numbered = self._targets[place % len(self._targets)]
            one = combatant_of(numbered[1]) if self._taken else None
            if one is None or one.id not in self._taken or not one.is_out_after(*self._taken[one.id]):
                return [numbered]
        return []

    def _tally(self) -> None:
        for strike in self._strikes[self._tallied :]:
            for harm in strike.harms:
                self._taken.setdefault(harm.combatant_id, [0, 0])[strike.nonlethal] += harm.amount
        self._tallied = len(self._strikes)
