"""Every attack of one action, made in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.rules import harm
from bot.rules.creatures import Creature, Tag
from bot.rules.effects import Does
from bot.rules.errors import Illegal, Invalid
from bot.rules.fights.aim import Target
from bot.rules.fights.ammunition import is_thrown, shots_for, shots_left, spends_shots
from bot.rules.fights.casting import Casting, PlayContext, cast_again
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.costs import require_payable
from bot.rules.fights.fight import Fight, Mode, Setup, Unfinished
from bot.rules.fights.strikes import Impact, Order, Strike, draw_strike, roll_strike, with_powers
from bot.rules.fights.turn_order import is_up
from bot.rules.fights.turns import attack_from_hiding
from bot.rules.fights.upkeep import Burn
from bot.rules.forge import Build
from bot.rules.house import HouseRules
from bot.rules.modifiers import cause_of
from bot.rules.weapons import Weapon

MAX_ATTACKS_AT_ONCE = 150  # the largest group, with two claws and a bite each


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

    attacker: Tag
    why: Why
    left: int


@dataclass(frozen=True)
class Volley:
    strikes: tuple[Strike, ...]
    unfinished: tuple[Unfinished, ...] = ()
    stops: tuple[Stop, ...] = ()
    continued: bool = False  # it is the rest of an earlier one

    @property
    def impacts(self) -> list[Impact]:
        return [impact for strike in self.strikes for impact in strike.impacts]

    @property
    def castings(self) -> list[Casting]:
        return [casting for strike in self.strikes for casting in strike.castings]

    @property
    def total(self) -> int:
        return sum(strike.total for strike in self.strikes)


def hindrance(creature: Creature, weapon: Weapon, mode: Mode, house: HouseRules) -> Why | None:
    """Return what keeps it from attacking at all, if anything does."""
    if creature.is_out:
        return Why.OUT
    if creature.loses_turn:
        return Why.TURN_LOST
    if weapon.broken:
        return Why.BROKEN
    if isinstance(creature, Combatant) and creature.reloaded:
        return Why.RELOADED
    left = shots_left(weapon, house)
    return Why.EMPTY if left is not None and left < shots_for(mode) else None


def _refusal(why: Why, order: Order, house: HouseRules) -> Illegal:
    name, weapon = order.attacker.name, order.weapon
    if why is Why.OUT:
        return Illegal(f"{name} is out of the fight, and can't attack until healed with /hp.")
    if cause := cause_of(order.attacker.sheet, Does.LOSES_TURN):
        return Illegal(f"{name} can't attack until a condition ends: {cause}.")
    if why is Why.BROKEN:
        return Illegal(f"{weapon.name} is broken. Mend it with /weapon repair, or use another weapon.")
    if why is Why.RELOADED:
        return Illegal(f"{name} has reloaded or repaired, which took this turn's attack.")
    advice = "Use another weapon." if is_thrown(weapon) else "Reload, or use another weapon."
    if left := shots_left(weapon, house):
        return Illegal(
            f"That takes {shots_for(order.mode)} shots, and {weapon.name} has {left} left. {advice}"
        )
    return Illegal(f"{weapon.name} {'has run out' if is_thrown(weapon) else 'is empty'}. {advice}")


def order_for(attacker: Creature, mode: Mode, setup: Setup, made: int = 0) -> Order:
    """Order an attack with the weapon in hand. If the mode does not suit that weapon, it is a plain one."""
    weapon = attacker.in_hand
    return Order(attacker, weapon, mode if mode.suits(weapon.design) else Mode.SINGLE, setup, made)


def make_volley(
    orders: Sequence[Order],
    targets: Sequence[Target],
    play: PlayContext,
    *,
    adjacent: Sequence[Target] = (),
    distance: float | None = None,
) -> Volley:
    """Make the attacks, and deal their damage. The weapons' wear is left to the caller.

    A blast or a suppression strikes every target, once. Otherwise the attackers share the targets out, and
    each goes on to the next when its own is down.
    """
    if not orders:
        raise Illegal("No one is able to attack.")
    house = play.house
    whys = [hindrance(order.attacker, order.weapon, order.mode, house) for order in orders]
    if whys[0] and all(whys):
        raise _refusal(whys[0], orders[0], house)
    total = sum(order.attacks - order.made for order, why in zip(orders, whys, strict=True) if not why)
    if total > MAX_ATTACKS_AT_ONCE:
        raise Illegal(
            f"That is {total:,} attacks, and one action makes at most {MAX_ATTACKS_AT_ONCE}. "
            "Choose Single attack under More…, or give each its own /attack with as and full:True."
        )
    for order in orders:
        for option in order.options_to_pay:
            require_payable(order.attacker, option, play.round)
    firing = _Firing(targets, adjacent, distance, play)
    for order, why in zip(orders, whys, strict=True):
        if why:
            firing.stop(order, why, order.attacks - order.made)
        else:
            firing.fire(order)
    return Volley(tuple(firing.strikes), tuple(firing.unfinished), tuple(firing.stops))


@dataclass
class _Firing:
    """A volley in the making."""

    targets: Sequence[Target]
    adjacent: Sequence[Target]
    distance: float | None
    play: PlayContext
    strikes: list[Strike] = field(default_factory=list)
    unfinished: list[Unfinished] = field(default_factory=list)
    stops: list[Stop] = field(default_factory=list)
    attackers: int = 0  # who have fired so far

    def stop(self, order: Order, why: Why, left: int) -> None:
        self.stops.append(Stop(Tag.of(order.attacker), why, left))

    def fire(self, order: Order) -> None:
        weapon, design, mode, play = order.weapon, order.weapon.design, order.mode, self.play
        if not self.targets and (not mode.is_area or isinstance(design, Build)):
            raise Invalid("An attack needs a target. Name someone, or give an AC such as 15.")
        share, swings, attacks = self.attackers, order.swings, order.attacks
        self.attackers += 1
        for step in range(order.made, attacks):
            left = attacks - step
            if weapon.broken:
                self.stop(order, Why.BROKEN, left)
                return
            targets = self.targets if mode.is_area else self._first_standing(share)
            if not targets and not mode.is_area:
                self.unfinished.append(Unfinished(order.attacker.combatant_id, step, left, mode, order.setup))
                return
            if isinstance(design, Build):
                strike = roll_strike(order, design, targets, self.adjacent, self.distance, play.rng)
                targets = [*targets, *self.adjacent]
            else:
                swing, shots, loaded = swings[step], 0, shots_left(weapon, play.house)
                if loaded is not None and spends_shots(design, swing.design):
                    shots = shots_for(order.mode_for(swing))
                    if shots > loaded:
                        self.stop(order, Why.EMPTY, left)
                        return
                strike = draw_strike(order, swing, targets, shots, play.deck_for(order.attacker), play.house)
            strike = with_powers(order, strike, targets, play)
            self.strikes.append(strike)
            weapon = strike.wear(weapon)
            if strike.payments:
                paid = [payment.power for payment in strike.payments]
                options = tuple(name for name in order.setup.options if name not in paid)
                order = replace(order, setup=replace(order.setup, options=options))

    def _first_standing(self, share: int) -> list[Target]:
        """Count on from this place among the targets. One that was down to begin with can be struck once."""
        for place in range(share, share + len(self.targets)):
            target = self.targets[place % len(self.targets)]
            if not (target.creature.is_out and self._was_struck(target.creature)):
                return [target]
        return []

    def _was_struck(self, creature: Creature) -> bool:
        struck = (impact.target.combatant_id for strike in self.strikes for impact in strike.impacts)
        return creature.combatant_id is not None and creature.combatant_id in struck


def land_again(fight: Fight, volley: Volley) -> Volley:
    """Deal the damage of a volley that was made on copies of its targets. Leavers are passed over."""

    def landed(impact: Impact) -> Impact:
        target = fight.with_id(impact.target.combatant_id)
        if target is None:
            return impact
        return replace(impact, harm=harm.land(target, impact.harm.lots, nonlethal=impact.harm.nonlethal))

    def cast_on(casting: Casting) -> Casting:
        target = fight.with_id(casting.target.combatant_id)
        return cast_again(casting, target) if target else casting

    strikes = [
        replace(
            strike, impacts=tuple(map(landed, strike.impacts)), castings=tuple(map(cast_on, strike.castings))
        )
        for strike in volley.strikes
    ]
    return replace(volley, strikes=tuple(strikes))


def note_volley(fight: Fight, volley: Volley, mode: Mode, target_ids: Sequence[int]) -> list[Burn]:
    """Record a volley in its fight: who has attacked, what is left of it, and who is no longer hidden.

    An ambush is the start of a turn, so this returns what the ambushers' conditions did to them.
    """
    burns = []
    for strike in volley.strikes:
        if attacker := fight.with_id(strike.attacker.combatant_id):
            harms = [impact.harm for impact in strike.impacts]
            harms += [
                casting.harm for casting in strike.castings if casting.harm and not casting.power.on_self
            ]
            attacker.damage_dealt += sum(done.amount for done in harms if not done.was_out)
            burns += attack_from_hiding(fight, attacker)
            if is_up(fight, attacker) and attacker.id not in fight.fired:
                fight.fired = [*fight.fired, attacker.id]
    for impact in volley.impacts:
        if (target := fight.with_id(impact.target.combatant_id)) and target.hidden:
            for member in fight.with_slot(target.slot):
                member.hidden = False
    attacker_ids = {strike.attacker.combatant_id for strike in volley.strikes}
    if not attacker_ids.isdisjoint(fight.fired):
        fight.last_mode, fight.last_targets = mode, list(target_ids)
        fight.attacks_made += 0 if volley.continued else 1
    attacker_ids |= {stop.attacker.combatant_id for stop in volley.stops}
    attacker_ids |= {rest.attacker_id for rest in volley.unfinished}
    others = [rest for rest in fight.unfinished if rest.attacker_id not in attacker_ids]
    fight.unfinished = [*others, *volley.unfinished]
    return burns
