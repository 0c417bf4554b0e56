"""NPCs that a player runs."""

from dataclasses import dataclass

from bot.game.core.events import Who
from bot.game.core.scene import Scene
from bot.game.fights.controls import condition_words
from bot.game.fights.turns import Control, fight_for
from bot.rules.creatures import Creature
from bot.rules.errors import NotYours
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import Fight
from bot.rules.fights.sides import Kind, Side


@dataclass(frozen=True)
class Unit:
    creature: Creature
    health: str
    conditions: tuple[str, ...]


@dataclass(frozen=True)
class Squad:
    """For its player alone."""

    units: tuple[Unit, ...]


@dataclass(frozen=True)
class SideName:
    kind: Kind
    leader: Who | None  # a squad's player


def name_of(side: Side) -> SideName:
    leader = side.members[0].leader
    return SideName(
        side.kind, Who(leader.name, leader.user_id) if leader and side.kind is Kind.SQUAD else None
    )


def units_of(fight: Fight, user_id: int) -> list[Combatant]:
    return [one for one in fight.visible if one.is_npc and one.is_played_by(user_id)]


def own_squad(scene: Scene, control: Control | None = None) -> Squad:
    fight = fight_for(scene, control)
    units = units_of(fight, scene.caller.user_id)
    if not units:
        raise NotYours(
            "You have no squad in this fight. A GM gives one with /initiative add and its player option."
        )
    return Squad(
        tuple(
            Unit(
                one,
                one.health,
                tuple(condition_words(fight, one)),
            )
            for one in units
        )
    )
