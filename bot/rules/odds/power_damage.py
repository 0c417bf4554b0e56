"""The average damage of a power, from the same figures that casting it uses."""

from functools import cache

from bot.rules.cards import DECK
from bot.rules.characters import Sheet
from bot.rules.checks import net_modifier
from bot.rules.creatures import Creature
from bot.rules.fights.aim import Target
from bot.rules.fights.casting import line_of, power_lots, power_modifier, save_terms
from bot.rules.harm import after_passing, weigh
from bot.rules.house import HouseRules, Saving
from bot.rules.modifiers import is_immune
from bot.rules.odds.chances import OddsQuery, fresh_chances
from bot.rules.odds.saves import save_chances
from bot.rules.powers import Power, PowerSave
from bot.rules.terms import total_of


def average_power_damage(user: Sheet, power: Power, target: Creature, house: HouseRules) -> float:
    """Return what a power deals to one target on average, after its attack, the save and any defences."""
    sheet, save, line = target.sheet, power.save, line_of(power)
    if is_immune(sheet, power.name):
        return 0.0
    passes = _chance_to_pass(sheet, save, house) if save else 0.0

    def after_save(drawn: int | None) -> float:
        lots = power_lots(power, drawn)
        if_passed = weigh(sheet, after_passing(sheet, lots, save.name)).amount if save and save.half else 0
        return passes * if_passed + (1 - passes) * weigh(sheet, lots).amount

    if power.attack is None:
        return after_save(None)
    query = OddsQuery(
        modifier=net_modifier(power_modifier(user, power)),
        dc=Target(target).armour(melee=power.attack.is_melee, touch=power.attack.is_touch)[0],
        line=line,
        house=house,
        harm_of=lambda bullets, each: after_save(each if line else None),
    )
    return fresh_chances(query).average_damage or 0.0


def _chance_to_pass(sheet: Sheet, save: PowerSave, house: HouseRules) -> float:
    modifier = net_modifier(total_of(save_terms(sheet, save)))
    if house.saves is Saving.BLACKJACK:
        return _chance_to_score(save.dc - modifier)
    return fresh_chances(OddsQuery(modifier, save.dc, house=house)).success or 0.0


@cache
def _chance_to_score(points: int) -> float:
    """Return the chance that a hand of blackjack from a fresh deck scores at least this."""
    return save_chances(0, points, DECK).success or 0.0
