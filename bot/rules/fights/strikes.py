"""One attack: a test or a salvo, and what it does to each target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from bot.rules import harm
from bot.rules.attacks import Attack, Suppression, make_attack, suppress
from bot.rules.checks import net_modifier
from bot.rules.creatures import Creature
from bot.rules.damage import DamageLine
from bot.rules.deck import Deck
from bot.rules.errors import Illegal
from bot.rules.fights.aim import Target, attacks_in_full, bonus_terms, line_for
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Mode, Setup
from bot.rules.forge import Build
from bot.rules.harm import Harm, Lot
from bot.rules.house import HouseRules
from bot.rules.shooting import Shot, shoot
from bot.rules.terms import Term, total_of
from bot.rules.weapons import Blow, Weapon


@dataclass(frozen=True)
class Tag:
    """Who a creature was, in a record that outlives the action."""

    name: str
    user_id: int | None = None
    combatant_id: int | None = None

    @classmethod
    def of(cls, creature: Creature) -> "Tag":
        return cls(creature.name, creature.user_id, creature.combatant_id)


@dataclass(frozen=True)
class Impact:
    """What one attack did to one target, which may be nothing."""

    target: Tag
    hits: int  # bullets, or failed saves
    harm: Harm
    ac_terms: tuple[Term, ...] = ()  # what conditions added to the AC that it met


@dataclass(frozen=True)
class Strike:
    attacker: Tag
    weapon: str
    blow: str  # the weapon again, or the claw or bite of a stat block's full attack
    mode: Mode
    result: Attack | Suppression | Shot
    impacts: tuple[Impact, ...]  # one for each target, and after them the adjacent
    terms: tuple[Term, ...] = ()  # of the test's modifier
    line: DamageLine | None = None
    strength: int = 0  # the part of the line's flat bonus that is the attacker's
    note: str | None = None  # only if it hit
    shots: int = 0  # spent

    @property
    def breaks(self) -> bool:
        return self.result.breaks if isinstance(self.result, Shot) else self.result.check.stops_weapon

    @property
    def total(self) -> int:
        return sum(impact.harm.amount for impact in self.impacts)

    def wear(self, weapon: Weapon) -> Weapon:
        """Return the weapon as this strike leaves it: with its shots spent, and perhaps broken."""
        if not (self.shots or self.breaks):
            return weapon
        return replace(weapon, spent=weapon.spent + self.shots, broken=weapon.broken or self.breaks)


@dataclass(frozen=True)
class Order:
    """What one attacker is to do."""

    attacker: Creature
    weapon: Weapon
    mode: Mode
    setup: Setup
    made: int = 0  # attacks of its full attack that an earlier action drew

    @property
    def attacks(self) -> int:
        """How many it makes in all, counting any that were made already."""
        is_full = self.setup.full and not self.mode.is_area
        return attacks_in_full(self.attacker.sheet, self.weapon) if is_full else 1


def _impact(
    target: Target,
    hits: int,
    each: int,
    *,
    nonlethal: bool,
    ignores_dr: bool,
    ac_terms: tuple[Term, ...] = (),
) -> Impact:
    """Deal the hits. Only someone in a fight loses hit points; for anyone else the damage is just told."""
    creature = target.creature
    lots = [Lot(each, reducible=not ignores_dr)] * hits
    if isinstance(creature, Combatant):
        done = harm.land(creature, lots, nonlethal=nonlethal)
    else:
        done = harm.weigh(creature.sheet, lots, nonlethal=nonlethal)
    return Impact(Tag.of(creature), hits, done, ac_terms)


def draw_strike(
    order: Order, blow: Blow, step: int, targets: Sequence[Target], shots: int, deck: Deck, house: HouseRules
) -> Strike:
    """Make one attack with a d20 weapon. Only a blast or a suppression has other than one target."""
    design, setup, sheet = blow.design, order.setup, order.attacker.sheet
    mode = order.mode
    if design is not order.weapon.design and not mode.suits(design):
        mode = Mode.SINGLE  # the bite that goes with a machine gun fires no burst
    terms = bonus_terms(sheet, design, setup.modifier, step)
    modifier = net_modifier(total_of(terms))
    line, strength = line_for(sheet, design)
    reliability = setup.reliability or design.reliability
    impact = partial(
        _impact,
        nonlethal=setup.nonlethal or design.nonlethal,
        ignores_dr=setup.ignores_dr or design.ignores_dr,
    )
    result: Attack | Suppression
    if mode is Mode.SUPPRESS:
        if line is None:
            raise Illegal(f"{blow.name} deals no damage, so it can't suppress. Make a plain attack with it.")
        armours = [target.armour(melee=design.melee) for target in targets]
        acs = [ac for ac, _ in armours]
        result = suppress(deck, line, modifier, acs, dc=setup.dc, reliability=reliability, house=house)
        impacts = [
            impact(target, 1 if exposure.damage else 0, exposure.total, ac_terms=ac_terms)
            for target, (_, ac_terms), exposure in zip(targets, armours, result.exposures, strict=True)
        ]
        hit = any(exposure.damage for exposure in result.exposures)
    else:
        dc, ac_terms = (setup.dc, ()) if mode is Mode.BLAST else targets[0].armour(melee=design.melee)
        burst = mode is Mode.BURST
        result = make_attack(deck, line, modifier, dc, burst=burst, reliability=reliability, house=house)
        each = result.damage.total if result.damage else 0
        impacts = [impact(target, result.bullets, each, ac_terms=ac_terms) for target in targets]
        hit = result.check.success
    return Strike(
        attacker=Tag.of(order.attacker),
        weapon=order.weapon.name,
        blow=blow.name,
        mode=mode,
        result=result,
        impacts=tuple(impacts),
        terms=terms,
        line=line,
        strength=strength,
        note=design.note if hit else None,
        shots=shots,
    )


def roll_strike(
    order: Order,
    build: Build,
    targets: Sequence[Target],
    adjacent: Sequence[Target],
    distance: float | None,
    rng: Random,
) -> Strike:
    """Fire a card-built weapon, whose dice no modifier touches."""
    saves = [target.armour_save for target in targets]
    shot = shoot(build, rng, saves, [unit.armour_save for unit in adjacent], distance)
    defences = [*shot.defences, *(cut.defence for cut in shot.cuts)]
    impact = partial(_impact, nonlethal=order.setup.nonlethal, ignores_dr=order.setup.ignores_dr)
    impacts = tuple(
        impact(target, defence.failures, shot.per_failure)
        for target, defence in zip([*targets, *adjacent], defences, strict=True)
    )
    name = order.weapon.name
    return Strike(Tag.of(order.attacker), name, name, order.mode, shot, impacts)
