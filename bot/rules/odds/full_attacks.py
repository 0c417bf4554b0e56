"""The odds of an attack, or of a whole full attack, from the same figures that its draw uses."""

from dataclasses import dataclass, replace
from functools import cache

from bot.rules.cards import DECK
from bot.rules.characters import MAX_HP, Sheet
from bot.rules.checks import Malfunction, malfunction_of, natural, net_modifier
from bot.rules.fights.aim import Swing, Target, bonus_terms, extras_for, full_attack, line_for
from bot.rules.fights.ammunition import shots_for, shots_left, spends_shots
from bot.rules.fights.fight import Mode, Setup
from bot.rules.fights.strikes import weapon_lots
from bot.rules.harm import weigh
from bot.rules.house import HouseRules
from bot.rules.odds.chances import OddsQuery, fresh_chances
from bot.rules.terms import total_of
from bot.rules.weapons import D20Design, Weapon


@dataclass(frozen=True)
class PlannedAttack:
    """One creature's attack on another."""

    sheet: Sheet
    weapon: Weapon
    target: Target
    defences: Sheet  # the target's sheet, or a blank one if the asker may not know it
    setup: Setup
    house: HouseRules


@dataclass(frozen=True)
class FullAttackOdds:
    modifiers: tuple[int, ...]  # of each attack that there are shots for
    average_damage: float
    any_hit: float
    runs_dry: bool  # it has too few shots left for them all


def swing_query(attack: PlannedAttack, swing: Swing) -> OddsQuery:
    """Return the question that one attack puts to the deck. A weapon that can fire bursts does."""
    sheet, design, setup = attack.sheet, swing.design, attack.setup
    extras = extras_for(sheet, design)

    def harm_of(bullets: int, each: int) -> int:
        return weigh(attack.defences, weapon_lots(design, extras, bullets, each, setup)).amount

    return OddsQuery(
        modifier=net_modifier(total_of(bonus_terms(sheet, design, setup.modifier, swing.step))),
        dc=attack.target.armour(melee=design.melee, touch=design.touch)[0],
        reliability=setup.reliability or design.reliability,
        line=line_for(sheet, design)[0],
        burst=design.burst,
        house=attack.house,
        harm_of=harm_of if design.line or extras else None,
        always_hits=design.always_hits,
    )


def reduction_met(attack: PlannedAttack, swing: Swing) -> int:
    """Return how much of the target's damage reduction counts against one attack."""
    design = swing.design
    extras = extras_for(attack.sheet, design)
    lots = weapon_lots(design, extras, hits=1, each=1 if design.line else 0, setup=attack.setup)
    # Each is made large enough to meet all of it.
    untyped = [replace(lot, amount=MAX_HP) for lot in lots if lot.amount and lot.type is None]
    return weigh(attack.defences, untyped).stopped


def full_attack_odds(attack: PlannedAttack) -> FullAttackOdds:
    """Add up a full attack, each hand from a fresh deck. A jam or an empty gun ends it, as in play."""
    weapon = attack.weapon
    assert isinstance(weapon.design, D20Design)
    swings = full_attack(attack.sheet, weapon)
    left = shots_left(weapon, attack.house)
    modifiers = []
    average = any_hit = 0.0
    still_working = working_with_no_hit = 1.0
    for swing in swings:
        if left is not None and spends_shots(weapon.design, swing.design):
            left -= shots_for(Mode.BURST if swing.design.burst else Mode.SINGLE)
            if left < 0:
                break
        query = swing_query(attack, swing)
        chances = fresh_chances(query)
        hit, jam = chances.success or 0.0, 0.0 if query.always_hits else _jam_chance(query.reliability)
        modifiers.append(query.modifier)
        average += still_working * (chances.average_damage or 0.0)
        any_hit += working_with_no_hit * hit
        still_working *= 1 - jam
        working_with_no_hit *= 1 - hit - jam
    return FullAttackOdds(tuple(modifiers), average, any_hit, runs_dry=len(modifiers) < len(swings))


@cache
def _jam_chance(reliability: int | None) -> float:
    """Return the chance that one attack puts the weapon out of action."""
    if reliability is None:
        return 0.0
    jams = sum(
        malfunction_of(second) is not Malfunction.MINOR
        for first in DECK
        for second in DECK
        if second is not first and natural(first, reliability) == 1
    )
    return jams / (len(DECK) * (len(DECK) - 1))
