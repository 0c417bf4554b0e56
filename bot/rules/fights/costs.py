"""What a power costs: its own uses, a counter on the sheet, or a wait of some rounds."""

from dataclasses import dataclass, replace

from bot.rules.characters import Sheet
from bot.rules.counters import whole_named
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.fights.combatant import Combatant
from bot.rules.powers import Power


@dataclass(frozen=True)
class Payment:
    """What is left after a power has been paid for."""

    power: str
    left: int | None = None  # of its uses, or of its counter
    per_day: int | None = None
    counter: str | None = None
    ready_in: int | None = None  # the round


def counter_of(sheet: Sheet, power: Power) -> str | None:
    """Return the name of the sheet's counter that pays for a power, if it has that counter."""
    return next(iter(whole_named(power.counter, sheet.counters)), None) if power.counter else None


def uses_left(sheet: Sheet, power: Power) -> int | None:
    """Return how many more times it can be paid for before a rest, or None if nothing counts that."""
    if power.per_day:
        return max(power.per_day - sheet.uses.get(power.name, 0), 0)
    if power.counter:
        counter = counter_of(sheet, power)
        return max(sheet.counters[counter].count, 0) // (power.price or 1) if counter else 0
    return None


def waits_until(creature: Creature, power: Power, round_: int) -> int | None:
    """Return the round in which it is ready again, if that is yet to come. Only a fight has rounds."""
    ready_in = creature.ready_in.get(power.name, 0) if isinstance(creature, Combatant) else 0
    return ready_in if power.every and ready_in > max(round_, 1) else None


def can_pay(creature: Creature, power: Power, round_: int) -> bool:
    return uses_left(creature.sheet, power) != 0 and waits_until(creature, power, round_) is None


def require_payable(creature: Creature, power: Power, round_: int) -> None:
    if can_pay(creature, power, round_):
        return
    name = creature.name
    if ready_in := waits_until(creature, power, round_):
        raise Illegal(f"{name} can't use {power.name} again until round {ready_in}.")
    if power.per_day:
        raise Illegal(f"{name} has no uses of {power.name} left today. A rest brings them back.")
    counter = counter_of(creature.sheet, power)
    if counter is None:
        raise Illegal(
            f"{power.name} costs {power.counter}, and {name} has no such counter. "
            f"Start one with /counter name:{power.counter} set:3."
        )
    held = creature.sheet.counters[counter].count
    raise Illegal(f"{power.name} costs {power.price or 1} {counter}, and {name} has {held}.")


def pay(creature: Creature, power: Power, round_: int) -> Payment:
    """Pay for one use, or refuse. An option that is paid for switches off."""
    require_payable(creature, power, round_)
    sheet, payment = creature.sheet, Payment(power.name)
    if power.per_day:
        sheet = replace(sheet, uses=sheet.uses | {power.name: sheet.uses.get(power.name, 0) + 1})
        payment = Payment(power.name, uses_left(sheet, power), per_day=power.per_day)
    elif counter := counter_of(sheet, power):
        left = sheet.counters[counter].count - (power.price or 1)
        sheet = replace(
            sheet, counters=sheet.counters | {counter: replace(sheet.counters[counter], count=left)}
        )
        payment = Payment(power.name, left, counter=counter)
    elif power.every and isinstance(creature, Combatant):
        payment = Payment(power.name, ready_in=max(round_, 1) + power.every)
        creature.ready_in = creature.ready_in | {power.name: max(round_, 1) + power.every}
    creature.sheet = switched(sheet, power, on=False) if power.option else sheet
    return payment


def switched(sheet: Sheet, option: Power, *, on: bool) -> Sheet:
    others = tuple(name for name in sheet.options_on if name != option.name)
    return replace(sheet, options_on=(*others, option.name) if on else others)


def costly_options(sheet: Sheet) -> list[Power]:
    """Return the options that are on and have a cost."""
    return [power for power in sheet.powers if power.option and power.has_cost and sheet.is_on(power)]
