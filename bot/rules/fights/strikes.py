"""One attack: a test or a salvo, and what it does to each target."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from bot.rules import harm
from bot.rules.characters import Sheet
from bot.rules.checks import net_modifier
from bot.rules.creatures import Creature, Tag
from bot.rules.d20_attacks import Attack, Suppression, make_attack, suppress, sure_hit
from bot.rules.damage import DamageLine
from bot.rules.deck import Deck
from bot.rules.effects import Does
from bot.rules.errors import Illegal
from bot.rules.fights.aim import (
    Extra,
    Swing,
    Target,
    bonus_terms,
    extras_for,
    full_attack,
    line_for,
)
from bot.rules.fights.casting import Casting, PlayContext, cast, follows
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.costs import Payment, can_pay, costly_options, pay
from bot.rules.fights.fight import Mode, Setup
from bot.rules.forge import Build
from bot.rules.harm import Harm, Lot, by_type
from bot.rules.house import HouseRules
from bot.rules.powers import Power
from bot.rules.shooting import Shot, shoot
from bot.rules.terms import Term, total_of
from bot.rules.weapons import D20Design, Weapon


@dataclass(frozen=True)
class Impact:
    """What one attack did to one target, which may be nothing."""

    target: Tag
    hits: int  # bullets, or failed saves
    harm: Harm
    ac_terms: tuple[Term, ...] = ()  # what conditions added to the AC that it met
    typed_ac: bool = False  # that AC was typed, in place of the target's own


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
    damage_terms: tuple[Term, ...] = ()  # the parts of the line's flat bonus that are the attacker's
    extras: tuple[Extra, ...] = ()
    note: str | None = None  # only if it hit
    shots: int = 0  # spent
    castings: tuple[Casting, ...] = ()  # of the powers that followed its hits
    payments: tuple[Payment, ...] = ()  # for those, and for options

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
    def sheet(self) -> Sheet:
        """The attacker's, with the options that were chosen for this attack alone switched on too."""
        sheet = self.attacker.sheet
        return (
            replace(sheet, options_on=(*sheet.options_on, *self.setup.options))
            if self.setup.options
            else sheet
        )

    @cached_property
    def swings(self) -> list[Swing]:
        """The attacks of a d20 weapon, with any that were made already."""
        design = self.weapon.design
        if isinstance(design, Build):
            return []
        is_full = self.setup.full and not self.mode.is_area
        swings = full_attack(self.sheet, self.weapon) if is_full else []
        if len(swings) > 1 or (swings and not self.weapon.blows):
            return swings
        return [Swing(self.weapon.name, design)]

    @property
    def attacks(self) -> int:
        return len(self.swings) or 1

    @property
    def options_to_pay(self) -> list[Power]:
        """Those that are on, have a cost and bear on this weapon. They count for one attack."""
        return [
            option
            for option in costly_options(self.sheet)
            if not self.swings or any(_bears_on(option, swing) for swing in self.swings)
        ]

    def mode_for(self, swing: Swing) -> Mode:
        """Return the mode of one attack: the bite that goes with a machine gun fires no burst."""
        return (
            self.mode if swing.design is self.weapon.design or self.mode.suits(swing.design) else Mode.SINGLE
        )


def weapon_lots(design: D20Design, extras: Sequence[Extra], hits: int, each: int, setup: Setup) -> list[Lot]:
    """Return one lot of damage for each bullet that hit. Extra dice count once, with the first."""
    if not hits:
        return []
    reducible = not (setup.ignores_dr or design.ignores_dr)
    lots = [Lot(each, reducible, design.damage_type)] * hits
    if extras:
        lots[:1] = by_type(
            [lots[0], *(Lot(extra.dice.total, reducible, extra.dice.type) for extra in extras)]
        )
    return lots


def _impact(
    target: Target, hits: int, lots: Sequence[Lot], nonlethal: bool, ac_terms: tuple[Term, ...] = ()
) -> Impact:
    """Deal the hits. Only someone in a fight loses hit points; for anyone else the damage is just told."""
    creature = target.creature
    if isinstance(creature, Combatant):
        done = harm.land(creature, lots, nonlethal=nonlethal)
    else:
        done = harm.weigh(creature.sheet, lots, nonlethal=nonlethal)
    is_known = bool(creature.combatant_id or creature.user_id)
    return Impact(Tag.of(creature), hits, done, ac_terms, typed_ac=is_known and target.ac is not None)


def draw_strike(
    order: Order, swing: Swing, targets: Sequence[Target], shots: int, deck: Deck, house: HouseRules
) -> Strike:
    """Make one attack with a d20 weapon. Only a blast or a suppression has other than one target."""
    design, setup, sheet, mode = swing.design, order.setup, order.sheet, order.mode_for(swing)
    terms = bonus_terms(sheet, design, setup.modifier, swing.step)
    modifier = net_modifier(total_of(terms))
    line, damage_terms = line_for(sheet, design)
    extras = extras_for(sheet, design)
    reliability = setup.reliability or design.reliability
    armours = [target.armour(melee=design.melee, touch=design.touch) for target in targets]
    result: Attack | Suppression
    if mode is Mode.SUPPRESS:
        if line is None:
            raise Illegal(f"{swing.name} deals no damage, so it can't suppress. Make a plain attack with it.")
        acs = [ac for ac, _ in armours]
        result = suppress(deck, line, modifier, acs, dc=setup.dc, reliability=reliability, house=house)
        landed = [(1 if exposure.damage else 0, exposure.total) for exposure in result.exposures]
        hit = any(exposure.damage for exposure in result.exposures)
    else:
        if mode is Mode.BLAST:
            armours = [(setup.dc, ())] * len(targets)
        dc = armours[0][0] if armours else setup.dc
        if design.always_hits:
            result = sure_hit(line, house)
        else:
            burst = mode is Mode.BURST
            result = make_attack(deck, line, modifier, dc, burst=burst, reliability=reliability, house=house)
        landed = [(result.bullets, result.damage.total if result.damage else 0)] * len(targets)
        hit = result.check.success
    nonlethal = setup.nonlethal or design.nonlethal
    impacts = [
        _impact(target, hits, weapon_lots(design, extras, hits, each, setup), nonlethal, ac_terms)
        for target, (hits, each), (_, ac_terms) in zip(targets, landed, armours, strict=True)
    ]
    return Strike(
        attacker=Tag.of(order.attacker),
        weapon=order.weapon.name,
        blow=swing.name,
        mode=mode,
        result=result,
        impacts=tuple(impacts),
        terms=() if design.always_hits else terms,
        line=line,
        damage_terms=damage_terms,
        extras=extras if hit else (),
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
    lot = Lot(shot.per_failure, reducible=not order.setup.ignores_dr)
    impacts = tuple(
        _impact(target, defence.failures, [lot] * defence.failures, order.setup.nonlethal)
        for target, defence in zip([*targets, *adjacent], defences, strict=True)
    )
    name = order.weapon.name
    return Strike(Tag.of(order.attacker), name, name, order.mode, shot, impacts)


def _bears_on(option: Power, swing: Swing) -> bool:
    """Whether an option can change this attack, as a melee smite cannot change a shot."""
    if option.on_hit:
        return follows(option, swing.name)
    other_reach = "ranged" if swing.design.melee else "melee"
    return not option.effect or any(
        clause.does is Does.AC or clause.of != other_reach for clause in option.effect
    )


def with_powers(order: Order, strike: Strike, targets: Sequence[Target], play: PlayContext) -> Strike:
    """Play the powers that follow a strike's hits, and pay for those and for the attacker's options."""
    attacker, sheet = order.attacker, order.sheet
    if not sheet.powers:
        return strike
    payments = [pay(attacker, option, play.round) for option in order.options_to_pay]
    hit = [target.creature for target, impact in zip(targets, strike.impacts, strict=True) if impact.hits]
    castings: list[Casting] = []
    for power in sheet.powers:
        # Nothing but damage matters to someone who is out.
        reached = (
            [attacker]
            if power.on_self and hit
            else [creature for creature in hit if power.damage or not creature.is_out]
        )
        if not (reached and sheet.is_on(power) and follows(power, strike.blow)):
            continue
        if power.has_cost and not power.option:
            if not can_pay(attacker, power, play.round):
                continue
            payments.append(pay(attacker, power, play.round))
        for creature in reached:
            # As with the weapon's own damage, anyone outside the fight is only told of it.
            is_real = creature is attacker or isinstance(creature, Combatant)
            context = play if is_real else replace(play, asks_players=False)
            castings.append(cast(attacker, power, creature if is_real else copy.copy(creature), context))
    return replace(strike, castings=tuple(castings), payments=tuple(payments))
