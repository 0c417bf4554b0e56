"""What a creature chooses to do in a forecast, where no one plays it."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from statistics import fmean

from bot.rules.fights.aim import Target
from bot.rules.fights.casting import power_lots
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.costs import can_pay, costly_options, pay, switched
from bot.rules.fights.fight import FULL_ATTACK
from bot.rules.forge import Build
from bot.rules.harm import stops_regeneration
from bot.rules.house import HouseRules
from bot.rules.modifiers import is_immune, reduction
from bot.rules.odds.full_attacks import PlannedAttack, full_attack_odds
from bot.rules.odds.power_damage import average_power_damage
from bot.rules.odds.shots import worth_of
from bot.rules.powers import Power

IN_AN_AREA = 3  # enemies
_WORK_TO_WEIGH = 10  # one power, which can take as long as this many attacks


def damaging_powers(user: Combatant, round_: int) -> list[Power]:
    """Return the powers that it could use now to damage an enemy."""
    return [
        power
        for power in user.sheet.powers
        if power.damage and power.is_used and not power.on_self and can_pay(user, power, round_)
    ]


def reached_by(power: Power, enemies: Sequence[Combatant]) -> Sequence[Combatant]:
    """Return as many of these enemies as a power is used on, from the first."""
    return enemies[: power.targets or (IN_AN_AREA if power.area else 1)]


def best_power(
    user: Combatant, powers: Sequence[Power], enemies: Sequence[Combatant], house: HouseRules
) -> Generator[int, None, Power | None]:
    """Return the power that averages most, if that is more than a full attack on the first enemy does.

    If that enemy is out and regenerating, all that matters is whether a power would keep it down.
    It pauses after weighing each power to yield the work done, counted in attacks.
    """
    first = enemies[0]
    if first.is_out:
        return next((power for power in powers if _keeps_down(power, first)), None)
    best, most = None, _average_full_attack(user, first, house)
    for power in powers:
        targets = reached_by(power, enemies)
        # A crowd is judged by its first few, so that no one choice takes long.
        each = fmean(
            average_power_damage(user.sheet, power, target, house) for target in targets[:IN_AN_AREA]
        )
        if each * len(targets) > most:
            best, most = power, each * len(targets)
        yield _WORK_TO_WEIGH
    return best


def _keeps_down(power: Power, target: Combatant) -> bool:
    return stops_regeneration(target.sheet, power_lots(power)) and not is_immune(target.sheet, power.name)


def _average_full_attack(attacker: Combatant, target: Combatant, house: HouseRules) -> float:
    """A weapon counts as loaded and mended, or the feeblest power would put off a reload for ever."""
    weapon = attacker.in_hand
    if isinstance(weapon.design, Build):
        return worth_of(weapon.design, target.sheet.armour_save, reduction(target.sheet)).average
    loaded = replace(weapon, spent=0)
    planned = PlannedAttack(attacker.sheet, loaded, Target(target), target.sheet, FULL_ATTACK, house)
    return full_attack_odds(planned).average_damage


def drop_unpayable_options(attacker: Combatant, round_: int) -> None:
    """Switch off the options that it can no longer pay for, as its player would have to before attacking."""
    costly = costly_options(attacker.sheet)
    if not costly:
        return
    trial = attacker.copy()  # since two of them may draw on one counter
    for option in costly:
        if can_pay(trial, option, round_):
            pay(trial, option, round_)
        else:
            attacker.sheet = switched(attacker.sheet, option, on=False)
