"""One attack: a test or a salvo, and what it would do to each target."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from bot.rules.attacks import Attack, Suppression, make_attack, suppress
from bot.rules.checks import make_check, net_modifier
from bot.rules.damage import DamageLine
from bot.rules.deck import Deck
from bot.rules.errors import Illegal
from bot.rules.fights.aim import Target, armour_of, bonus_terms, combatant_of, line_for, save_of
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Mode, Setup
from bot.rules.forge import Build
from bot.rules.house import HouseRules
from bot.rules.shooting import Defence, Shot, shoot
from bot.rules.terms import Term, total_of
from bot.rules.weapons import D20Design

# A target, and its place among those that were named.
Numbered = tuple[int, Target]
_SUPPRESS, _BLAST, _BURST = Mode.SUPPRESS, Mode.BLAST, Mode.BURST  # looked up once, since an enum is slow


@dataclass(frozen=True)
class Harm:
    """What one attack does to one target, which may be nothing."""

    target: int  # its place among the targets named, and after them the adjacent
    combatant_id: int | None
    ac: int | None  # with its terms added; none against a blast or a card-built weapon
    ac_terms: tuple[Term, ...]
    hits: int  # bullets, or failed saves
    each: int
    stopped: int  # of each hit, by damage reduction

    @property
    def amount(self) -> int:
        return self.hits * (self.each - self.stopped)


@dataclass(frozen=True)
class Strike:
    attacker_id: int
    weapon: str
    blow: str  # the weapon again, or the claw or bite of a stat block's full attack
    step: int  # how many attacks of the full attack went before it
    mode: Mode
    terms: tuple[Term, ...]  # of the test's modifier
    line: DamageLine | None
    strength: int  # the part of the line's flat bonus that is the attacker's
    result: Attack | Suppression | Shot
    harms: tuple[Harm, ...]
    nonlethal: bool
    note: str | None  # only if it hit
    shots: int  # spent

    @property
    def breaks(self) -> bool:
        result = self.result
        if isinstance(result, Shot):
            return result.breaks
        return result.check.malfunction is not None and result.check.stops_weapon


def _harm(
    numbered: Numbered, armour: tuple[int | None, tuple[Term, ...]], hits: int, each: int, ignores_dr: bool
) -> Harm:
    one = combatant_of(numbered[1])
    stopped = min(one.sheet.dr, each) if one and hits and not ignores_dr else 0
    return Harm(numbered[0], one.id if one else None, armour[0], armour[1], hits, each, stopped)


def draw_strike(
    attacker: Combatant,
    weapon: str,
    blow: str,
    design: D20Design,
    step: int,
    mode: Mode,
    targets: Sequence[Numbered],
    setup: Setup,
    shots: int,
    deck: Deck,
    house: HouseRules,
) -> Strike:
    """With a d20 weapon. Only a blast or a suppression has other than one target."""
    terms = bonus_terms(attacker.sheet, design, setup.modifier, step)
    modifier = net_modifier(total_of(terms)) if terms else 0
    line, strength = line_for(attacker.sheet, design)
    reliability, ignores_dr = setup.reliability or design.reliability, setup.ignores_dr or design.ignores_dr
    result: Attack | Suppression
    if mode is _SUPPRESS:
        if line is None:
            raise Illegal(f"{blow} deals no damage, so it can't suppress. Make a plain attack with it.")
        armours = [armour_of(target, melee=design.melee) for _, target in targets]
        acs = [ac for ac, _ in armours]
        result = suppress(deck, line, modifier, acs, dc=setup.dc, reliability=reliability, house=house)
        harms = [
            _harm(target, armour, int(exposure.damage is not None), exposure.total, ignores_dr)
            for target, armour, exposure in zip(targets, armours, result.exposures, strict=True)
        ]
        hit = any(harm.hits for harm in harms)
    else:
        armour = (None, ()) if mode is _BLAST else armour_of(targets[0][1], melee=design.melee)
        dc = armour[0] or setup.dc
        if line is None:
            check = make_check(deck, modifier, dc, reliability, house)
            result = Attack(check, False, int(check.success), None, 0)
        else:
            burst = mode is _BURST
            result = make_attack(deck, line, modifier, dc, burst=burst, reliability=reliability, house=house)
        each, hit = result.damage.total if result.damage else 0, result.check.success
        harms = []
        for target in targets:
            harms.append(_harm(target, armour, result.bullets, each, ignores_dr))
    nonlethal, note = setup.nonlethal or design.nonlethal, design.note if hit else None
    return Strike(
        attacker.id,
        weapon,
        blow,
        step,
        mode,
        terms,
        line,
        strength,
        result,
        tuple(harms),
        nonlethal,
        note,
        shots,
    )


def roll_strike(
    attacker: Combatant,
    weapon: str,
    build: Build,
    mode: Mode,
    targets: Sequence[Numbered],
    adjacent: Sequence[Numbered],
    distance: float | None,
    setup: Setup,
    dice: Random,
) -> Strike:
    """With a card-built weapon, whose dice no modifier touches."""
    saves, beside = [save_of(one) for _, one in targets], [save_of(one) for _, one in adjacent]
    shot = shoot(build, dice, saves, beside, distance)
    defences: list[Defence] = [*shot.defences, *(cut.defence for cut in shot.cuts)]
    harms = [
        _harm(target, (None, ()), defence.failures, shot.per_failure, setup.ignores_dr)
        for target, defence in zip([*targets, *adjacent], defences, strict=True)
    ]
    return Strike(
        attacker.id, weapon, weapon, 0, mode, (), None, 0, shot, tuple(harms), setup.nonlethal, None, 0
    )
