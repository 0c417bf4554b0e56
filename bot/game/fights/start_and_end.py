"""Starting, moving and ending a fight."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.cards import asks
from bot.game.core.events import Event, Who
from bot.game.core.scene import Scene
from bot.game.fights.fight_views import SideName, name_of
from bot.game.fights.taking_turns import Control, fight_for
from bot.rules.errors import Illegal, Stale
from bot.rules.fights.fight import Fight
from bot.rules.fights.sides import last_standing
from bot.rules.fights.upkeep import end_fight
from bot.rules.parsing.tidying import read_name
from bot.store import fights
from bot.store.log import Weight

MAX_FIGHTS = 25
_BUSY = "There is already a fight here. /initiative show brings it up, and /initiative end ends it."


@dataclass(frozen=True)
class FightStarted(Event):
    kind: ClassVar = "fight"

    fight_id: int
    name: str
    new_gm: str | None
    by: Who

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE


@dataclass(frozen=True)
class Tally:
    name: str
    health: str
    damage_dealt: int
    is_out: bool


@dataclass(frozen=True)
class Recap(Event):
    kind: ClassVar = "fight"

    name: str
    rounds: int
    tallies: tuple[Tally, ...]
    winner: SideName | None = None  # if every other side is down

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE


@dataclass(frozen=True)
class FightMoved(Event):
    kind: ClassVar = "fight"

    name: str


def start(scene: Scene, name: str | None, *, here: bool) -> FightStarted:
    """Start a fight. Unless it is `here`, it has no channel until `house_in` gives it its new thread."""
    fight = Fight(read_name(name, "A fight's name") if name else "Fight")
    scene.require_charge("start a fight")
    if here and fights.in_channel(scene.db, scene.caller.channel_id):
        raise Illegal(_BUSY)
    if len(fights.at_table(scene.db, scene.table.id)) >= MAX_FIGHTS:
        raise Illegal(
            f"This table has its limit of {MAX_FIGHTS} fights. /initiative show lists them to be ended."
        )
    new_gm = scene.caller.name if scene.take_empty_seat() else None
    fight_id = fights.add(scene.db, scene.table.id, scene.caller.user_id, fight)
    if here:
        house_in(scene, fight_id, scene.caller.channel_id)
    return FightStarted(fight_id, fight.name, new_gm, by=scene.me)


def house_in(scene: Scene, fight_id: int, channel_id: int) -> bool:
    """Put a fight in a channel, and return False if that channel has one already."""
    stored = fights.load(scene.db, fight_id)
    if stored is None or stored.table_id != scene.table.id:
        raise Stale("That fight is over.")
    if fights.in_channel(scene.db, channel_id):
        return False
    fights.move(scene.db, stored, channel_id)
    return True


def house_without_thread(scene: Scene, fight_id: int) -> bool:
    """Put a new fight that could get no thread in the caller's channel, or delete it if that is taken."""
    housed = house_in(scene, fight_id, scene.caller.channel_id)
    if not housed:
        fights.delete(scene.db, fight_id)
    return housed


def bring_here(scene: Scene, fight_id: int) -> FightMoved:
    scene.require_charge("move a fight")
    if not house_in(scene, fight_id, scene.caller.channel_id):
        raise Illegal(_BUSY)
    return FightMoved(scene.need_fight().name)


def end(scene: Scene, control: Control | None = None) -> Recap:
    fight = fight_for(scene, control)
    scene.require_charge("end a fight")
    asks.close_with_fight(scene, scene.fight_id or 0)
    fights.delete(scene.db, scene.fight_id or 0)
    scene.enter(None)
    left_early = filter(None, (scene.character(leaver.character_id) for leaver in fight.departed))
    for creature in (*fight.combatants, *map(scene.creature_of, left_early)):
        end_fight(creature)
    everyone = (*fight.visible, *fight.departed)
    tallies = tuple(
        Tally(combatant.name, combatant.health, combatant.damage_dealt, combatant.is_out)
        for combatant in everyone
    )
    winner = last_standing(fight.visible)
    return Recap(fight.name, fight.round, tallies, name_of(winner) if winner else None)
