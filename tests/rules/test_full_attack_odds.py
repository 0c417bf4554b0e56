"""The odds of a full attack, against the same attack drawn many times."""

from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

from bot.rules.characters import Sheet
from bot.rules.conditions import Condition
from bot.rules.creatures import Creature
from bot.rules.damage import DamageLine
from bot.rules.deck import Deck
from bot.rules.fights.aim import Target
from bot.rules.fights.fight import Mode, Setup
from bot.rules.fights.strikes import Order, draw_strike
from bot.rules.house import AS_WRITTEN, Ammunition
from bot.rules.odds.full_attacks import PlannedAttack, full_attack_odds
from bot.rules.parsing.effect_lines import read_effect
from bot.rules.weapons import D20Design, Weapon

DRAWS = 2500


def bearing(effect, **figures):
    return Sheet(attack=None, conditions=(Condition("spell", effect=read_effect(effect)),), **figures)


SHOOTER = bearing("+1 attacks, +2 damage, +2d6 fire damage, extra attack", base_attack=6)
TARGET = bearing("resist fire 4, -2 AC", ac=19, dr=3)
GUN = D20Design(DamageLine(1, 8, 1, 19), shots=6)


def planned(weapon, house=AS_WRITTEN):
    return PlannedAttack(SHOOTER, weapon, Target(Creature("Ogre", TARGET)), TARGET, Setup(full=True), house)


@pytest.mark.parametrize(
    "design", [GUN, replace(GUN, burst=True, reliability=9), replace(GUN, touch=True, ignores_dr=True)]
)
def test_the_odds_are_what_the_draws_average(design):
    attack, rng = planned(Weapon("Gun", design)), Random(1)
    order = Order(
        Creature("Ada", SHOOTER), attack.weapon, Mode.BURST if design.burst else Mode.SINGLE, attack.setup
    )
    totals, hits = [], []
    for _ in range(DRAWS):
        strikes = []
        for swing in order.swings:
            strikes.append(draw_strike(order, swing, [attack.target], 0, Deck.fresh(rng), AS_WRITTEN))
            if strikes[-1].breaks:
                break
        totals.append(sum(strike.total for strike in strikes))
        hits.append(any(strike.result.check.success for strike in strikes))
    odds = full_attack_odds(attack)
    assert odds.modifiers == (7, 7, 2)
    for worked_out, drawn in ((odds.average_damage, totals), (odds.any_hit, hits)):
        assert worked_out == pytest.approx(fmean(drawn), abs=4 * stdev(drawn) / DRAWS**0.5)


def test_a_full_attack_ends_with_its_shots():
    counted = replace(AS_WRITTEN, ammunition=Ammunition.COUNTED)
    odds = full_attack_odds(planned(Weapon("Gun", GUN, spent=4), counted))
    assert odds.modifiers == (7, 7) and odds.runs_dry
