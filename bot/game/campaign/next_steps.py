"""Where someone stands at a table, for /help to say what they can do next."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.game.core.actors import find_actor
from bot.game.core.scene import Scene
from bot.rules.fights.turn_order import current
from bot.store import fights


class Stage(Enum):
    NO_FIGHT = auto()
    ELSEWHERE = auto()  # there is a fight, in another thread
    TO_JOIN = auto()
    TO_DEAL = auto()
    WAITING = auto()
    UP = auto()
    IDLE = auto()  # up, but with a condition that takes the turn


@dataclass(frozen=True)
class Standing:
    has_gm: bool
    is_gm: bool
    character: str | None
    armed: bool
    stage: Stage


def standing(scene: Scene) -> Standing:
    actor = find_actor(scene, None)
    name = actor.name if actor.creature.character_id else None
    armed = bool(actor.creature.is_npc or actor.creature.weapons)
    has_gm = scene.is_gm or bool(scene.campaign.gms)
    return Standing(has_gm=has_gm, is_gm=scene.is_gm, character=name, armed=armed, stage=_stage(scene))


def _stage(scene: Scene) -> Stage:
    fight, user_id = scene.fight, scene.caller.user_id
    if fight is None:
        return Stage.ELSEWHERE if fights.at_table(scene.db, scene.table.id) else Stage.NO_FIGHT
    if not scene.is_gm and not any(combatant.is_played_by(user_id) for combatant in fight.combatants):
        return Stage.TO_JOIN
    if not fight.round:
        return Stage.TO_DEAL
    slot = current(fight)
    able = slot.able if slot else []
    up = [
        combatant
        for combatant in able
        if combatant.is_played_by(user_id) or (combatant.is_npc and scene.is_gm)
    ]
    if not up:
        return Stage.WAITING
    return Stage.IDLE if all(combatant.loses_turn for combatant in up) else Stage.UP
