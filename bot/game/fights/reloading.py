"""Reloading, and who in a group can reload or repair this turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.actors import Credit, credit_for_group, spend_attack
from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.game.weapons.finding import FoundWeapon, in_hand
from bot.rules.creatures import Creature
from bot.rules.fights import ammunition
from bot.rules.fights.ammunition import can_reload, shots_left
from bot.rules.fights.combatant import Combatant


@dataclass(frozen=True)
class Reloaded(Event):
    kind: ClassVar = "weapon"

    credit: Credit
    holder: Who
    weapon: str
    shots: int
    took_attack: bool


def in_need_of_reloading(scene: Scene, group: Sequence[Combatant]) -> list[Combatant]:
    """Return those who can reload this turn. If some of them are empty, the rest keep their attacks."""
    fired = scene.need_fight().fired
    able = [member for member in group if can_reload(member.in_hand, scene.house) and member.id not in fired]
    return [member for member in able if not shots_left(member.in_hand, scene.house)] or able


def in_need_of_repair(scene: Scene, group: Sequence[Combatant]) -> list[Combatant]:
    """Return those who can repair the weapon in their hand this turn."""
    fired = scene.need_fight().fired
    return [member for member in group if member.in_hand.broken and member.id not in fired]


def reload(scene: Scene, group: Sequence[Creature], found: FoundWeapon | None = None) -> Reloaded:
    """Fill the weapon that each has in hand, or else the one that was `found`."""
    for creature in group:
        own = found or in_hand(creature)
        full = ammunition.reloaded(own.kept, scene.house)
        took_attack = spend_attack(scene, creature, "reload")
        if own.owner:
            own.owner.change_weapon(own.kept, full)
    shots = shots_left(full, scene.house) or 0
    return Reloaded(credit_for_group(scene, group), who_is(creature), full.name, shots, took_attack)
