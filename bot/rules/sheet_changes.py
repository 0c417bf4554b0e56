"""What else moves, and what does not, when some of a sheet's figures are edited."""

from dataclasses import replace

from bot.rules.characters import ABILITIES, CONSTITUTION, DEXTERITY, MAX_PRINTED, WISDOM, Sheet
from bot.rules.checks import MAX_DC
from bot.rules.skills import key_ability

# The totals that a score feeds until they are typed or pasted, by their fields and their names.
_FED_BY = {
    DEXTERITY: {"ac": "AC", "initiative": "initiative", "reflex": "Reflex"},
    CONSTITUTION: {"fortitude": "Fortitude"},
    WISDOM: {"will": "Will"},
}


def carried_along(before: Sheet, after: Sheet) -> Sheet:
    """Return `after` with a set grapple, touch AC and flat-footed AC moved as far as what they stem from.

    Grapple moves with base attack and Strength, and the other two when the AC does. Any that was
    itself changed stays as it was given.
    """
    was, now = (replace(sheet, grapple=None, touch=None, flat_footed=None) for sheet in (before, after))
    if after.grapple is not None and after.grapple == before.grapple:
        grapple = after.grapple + now.grapple_bonus - was.grapple_bonus
        after = replace(after, grapple=max(-MAX_PRINTED, min(grapple, MAX_PRINTED)))
    if after.armour_class == before.armour_class:
        return after
    if after.flat_footed is not None and after.flat_footed == before.flat_footed:
        flat_footed = after.flat_footed + now.flat_footed_ac - was.flat_footed_ac
        after = replace(after, flat_footed=max(1, min(flat_footed, MAX_DC)))
    if after.touch is not None and after.touch == before.touch:
        after = replace(after, touch=min(after.touch + now.touch_ac - was.touch_ac, after.armour_class))
    return after


def left_behind(before: Sheet, after: Sheet) -> list[str]:
    """Name the typed or pasted totals that stayed as they were, though their ability's modifier moved."""
    names = []
    same_skills = [name for name, bonus in after.skills.items() if before.skills.get(name) == bonus]
    for ability, ability_name in enumerate(ABILITIES):
        if before.modifier(ability) == after.modifier(ability):
            continue
        for field, name in _FED_BY.get(ability, {}).items():
            if getattr(after, field) is not None and getattr(after, field) == getattr(before, field):
                names.append(name)
        if ability in map(key_ability, same_skills):
            names.append(f"{ability_name} skills")
    return names
