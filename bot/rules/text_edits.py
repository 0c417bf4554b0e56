"""Putting an edited sheet's text back on the creature that it was printed from."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.parsing.matching import named
from bot.rules.parsing.tidying import fold, quoted
from bot.rules.powers import Power
from bot.rules.stat_blocks.weapon_text import write_weapon_row
from bot.rules.weapons import Blow, D20Design, Weapon


def rewritten(creature: Creature, typed: Creature) -> Creature:
    """Return the creature with all that its text holds taken from `typed`.

    The text holds no wounds, conditions, counters or card-built weapons, and not how spent or broken a
    weapon is, or which powers are used or switched on, so those stay as they are.
    """
    before = creature.sheet
    carried_over = with_new_powers(before, typed.sheet.powers)
    # A book's block can bring counters, such as the spell slots that its powers cost.
    new_counters = {
        name: counter
        for name, counter in typed.sheet.counters.items()
        if not named(name, before.counters, str)
    }
    sheet = replace(
        typed.sheet,
        wounds=before.wounds,
        nonlethal=before.nonlethal,
        conditions=before.conditions,
        counters=before.counters | new_counters,
        temporary=before.temporary,
        regrowth=before.regrowth,
        options_on=carried_over.options_on,
        uses=carried_over.uses,
    )
    sheet = replace(sheet, stable=before.stable and sheet.hp_left < 0).checked()
    in_hand, spares = _weapons(creature, typed)
    return replace(creature, name=typed.name, sheet=sheet, weapon=in_hand, spares=spares)


def with_new_powers(sheet: Sheet, powers: Sequence[Power]) -> Sheet:
    """Return the sheet with these powers. One that keeps its name keeps its spent uses, and stays on."""
    by_key = {fold(power.name): power for power in powers}
    kept = {old.name: by_key[fold(old.name)] for old in sheet.powers if fold(old.name) in by_key}
    return replace(
        sheet,
        powers=tuple(powers),
        uses={kept[name].name: used for name, used in sheet.uses.items() if name in kept},
        options_on=tuple(kept[name].name for name in sheet.options_on if name in kept and kept[name].option),
    )


def _weapons(creature: Creature, typed: Creature) -> tuple[Weapon | None, tuple[Weapon, ...]]:
    """Return the weapon in hand and the spares. A weapon is known by its name, and keeps its place."""
    own: dict[str, Weapon] = {}
    for weapon in creature.weapons:
        if isinstance(weapon.design, D20Design):
            own.setdefault(fold(weapon.name), weapon)
    new = {fold(weapon.name): _as_worn(weapon, own.get(fold(weapon.name))) for weapon in typed.weapons}
    first = next(iter(new.values()), None)
    keeps_hand = next(iter(new), None) == next(iter(own), None)

    carried = []
    for weapon in creature.weapons:
        key = fold(weapon.name)
        if isinstance(weapon.design, D20Design):
            if key in new:
                carried.append(new.pop(key))
        elif any(fold(other.name) == key for other in typed.weapons):
            raise Illegal(f"{quoted(weapon.name)} is the name of a weapon built from cards. Choose another.")
        else:
            carried.append(weapon)
    carried += new.values()

    held = creature.weapon
    is_built = held is not None and not isinstance(held.design, D20Design)
    in_hand = held if is_built or (held is None and keeps_hand) else first
    return in_hand, tuple(weapon for weapon in carried if weapon is not in_hand)


def _as_worn(typed: Weapon, own: Weapon | None) -> Weapon:
    """Give a typed weapon the state of the copy that it takes the place of."""
    if own is None:
        return typed
    if (typed.name, typed.design, typed.blows) == (own.name, own.design, own.blows):
        return own
    shots = typed.design.shots if isinstance(typed.design, D20Design) else None
    return replace(typed, id=own.id, broken=own.broken, spent=min(own.spent, shots or 0))


def rows_of(weapon: Weapon, sheet: Sheet) -> list[str]:
    """Return a weapon's own line of the text, and then those of its full attack."""
    if not isinstance(weapon.design, D20Design):
        return []
    attacks = (Blow(weapon.name, weapon.design), *weapon.blows)
    return [write_weapon_row(attack.name, attack.design, sheet) for attack in attacks]


def with_untouched_weapons(creature: Creature, typed: Creature) -> Creature:
    """Return `typed` with the creature's own weapon wherever its lines were left as they were printed.

    A line can hold a total, which is to move with an edited base attack or score unless it was retyped.
    """
    printed = {tuple(rows_of(weapon, creature.sheet)): weapon for weapon in creature.weapons}
    weapons = [printed.get(tuple(rows_of(weapon, typed.sheet)), weapon) for weapon in typed.weapons]
    return replace(typed, weapon=next(iter(weapons), None), spares=tuple(weapons[1:]))
