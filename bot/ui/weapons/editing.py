"""What an edit changed in a weapon."""

from bot.game.core.events import theirs
from bot.game.weapons.editing import Edited, NpcWeaponEdited
from bot.rules.weapons import D20Design, Weapon
from bot.ui.people import weapon_of
from bot.ui.results import shows, tells
from bot.ui.weapons.armoury import full_attack_words, whose, with_remarks


def _figures(weapon: Weapon, user_id: int | None) -> dict[str, str]:
    figures, design = {"name": theirs(weapon.name, user_id, stand_in="a name")}, weapon.design
    if not isinstance(design, D20Design):
        return figures
    marks = {
        "burst": design.burst,
        "blast": design.blast,
        "melee": design.melee,
        "thrown": design.thrown,
        "nonlethal": design.nonlethal,
        "ignores damage reduction": design.ignores_dr,
        "figures are totals": design.printed,
    }
    return figures | {
        "damage": str(design.line or "none"),
        "to-hit": f"{design.to_hit:+}",
        "reliability": str(design.reliability or "none"),
        "shots": str(design.shots or "unlimited"),
        "shots left": str(max(design.shots - weapon.spent, 0)) if design.shots else "unlimited",
        **{label: "yes" if mark else "no" for label, mark in marks.items()},
        "note": theirs(design.note or "", user_id, stand_in="a note") or "none",
        "full attack": theirs("; ".join(full_attack_words(weapon)), user_id, stand_in="several") or "none",
    }


@tells(Edited, NpcWeaponEdited)
def _edited(event: Edited) -> str:
    before, after = (_figures(weapon, event.holder.user_id) for weapon in (event.before, event.after))
    changed = [label for label in after if before[label] != after[label]]
    if "shots" in changed and all(one["shots"] == one["shots left"] for one in (before, after)):
        changed.remove("shots left")
    if changed[:1] == ["name"] and "full attack" in changed and event.before.design == event.after.design:
        changed.remove("full attack")
    changes = "; ".join(f"{label} {before[label]} → {after[label]}" for label in changed)
    weapon = weapon_of(event.holder, event.weapon)
    return f"{event.credit.marked} changed {whose(event)}{weapon}: {changes or 'its later attacks'}."


shows(Edited, NpcWeaponEdited)(with_remarks)
