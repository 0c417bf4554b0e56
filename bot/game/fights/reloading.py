"""Filling a weapon, where shots are counted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.actors import Credit
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.game.fights.attacks import Armed, creature_of, credit_of
from bot.rules.fights import ammunition
from bot.store import weapons


@dataclass(frozen=True)
class Reloaded(Event):
    kind: ClassVar = "weapon"

    credit: Credit
    holder: Who
    weapon: str
    shots: int
    took_attack: bool


def in_need(scene: Scene, group: Sequence[Armed]) -> list[Armed]:
    """Those who can reload this turn. If some of them are empty, the rest keep their attacks."""
    fired = scene.fight.fired if scene.fight else []
    able = [
        (actor, held)
        for actor, held in group
        if ammunition.can_reload(held.weapon, scene.house) and creature_of(actor).id not in fired
    ]
    return [pair for pair in able if not ammunition.shots_left(pair[1].weapon, scene.house)] or able


def reload(scene: Scene, group: Sequence[Armed]) -> Reloaded:
    for actor, held in group:
        one, weapon = creature_of(actor), held.base or held.weapon
        full = ammunition.reload(scene.fight if actor.combatant else None, one, weapon, scene.house)
        if held.owned:
            weapons.save(scene.db, held.owned.id, full)
    shots = ammunition.shots_left(full, scene.house) or 0
    return Reloaded(credit_of([actor for actor, _ in group]), actor.who, full.name, shots, one.reloaded)
