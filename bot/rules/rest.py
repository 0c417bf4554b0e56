"""A night's rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.rules.characters import Health, Regrowth, Sheet
from bot.rules.errors import within
from bot.rules.fights.ammunition import is_thrown
from bot.rules.terms import Term
from bot.rules.weapons import Weapon

MAX_DAYS = 365


@dataclass(frozen=True)
class Rest:
    """The sheet and the weapons afterwards, and what was regained."""

    sheet: Sheet
    weapons: tuple[Weapon, ...]  # all those given, in the same order
    healed: int
    nonlethal_healed: int
    cannot_heal: bool  # dying or dead
    ended: tuple[str, ...]  # conditions
    reloaded: tuple[str, ...]
    refilled: tuple[Term, ...]  # what each counter gained


def rest(sheet: Sheet, weapons: Sequence[Weapon] = (), days: int = 1) -> Rest:
    within("The days of rest", days, 1, MAX_DAYS)
    cannot_heal = sheet.state in (Health.DYING, Health.DEAD)
    healed, nonlethal = (0, 0) if cannot_heal else (min(sheet.level * days, sheet.wounds), sheet.nonlethal)
    gains = {
        name: counter.most - counter.count
        for name, counter in sheet.counters.items()
        if counter.refills and counter.most is not None and counter.count < counter.most
    }
    ending = [condition for condition in sheet.conditions if condition.rounds or condition.until_rest]
    rested = replace(
        sheet,
        temporary=0,
        regrowth=Regrowth.GOES_ON,
        uses={},
        wounds=sheet.wounds - healed,
        nonlethal=sheet.nonlethal - nonlethal,
        stable=sheet.stable and sheet.hp_left + healed < 0,
        conditions=tuple(
            replace(condition, temporary_hp=0) for condition in sheet.conditions if condition not in ending
        ),
        counters={name: replace(c, count=c.count + gains.get(name, 0)) for name, c in sheet.counters.items()},
    )
    return Rest(
        rested,
        tuple(weapon if is_thrown(weapon) else replace(weapon, spent=0) for weapon in weapons),
        healed,
        nonlethal,
        cannot_heal,
        tuple(condition.name for condition in ending),
        tuple(weapon.name for weapon in weapons if weapon.spent and not is_thrown(weapon)),
        tuple(Term(name, gain) for name, gain in [*gains.items(), *sheet.uses.items()]),
    )
