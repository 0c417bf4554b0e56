"""Starting, moving and ending a fight."""

from dataclasses import dataclass

from bot.play.gms import take_empty_seat
from bot.play.scene import Notice, Scene
from bot.rules.errors import Illegal, Stale
from bot.rules.fight import Fight
from bot.rules.typed.text import read_name
from bot.store import fights, undos

MAX_FIGHTS = 25
_BUSY = "There is already a fight here. /initiative show brings it up, and /initiative end ends it."


@dataclass(frozen=True)
class Started:
    fight_id: int
    name: str
    new_gm: str | None


@dataclass(frozen=True)
class Tally:
    name: str
    health: str
    damage_dealt: int
    is_out: bool


@dataclass(frozen=True)
class Recap:
    name: str
    rounds: int
    tallies: tuple[Tally, ...]


def start(scene: Scene, name: str | None, *, here: bool) -> Started:
    """Unless it is `here`, the fight has no home until `house_in` gives it the thread made for it."""
    fight = Fight(read_name(name, "A fight's name") if name else "Fight")
    scene.require_charge("start a fight")
    if here and fights.in_channel(scene.db, scene.caller.channel_id):
        raise Illegal(_BUSY)
    if len(fights.at_table(scene.db, scene.table.id)) >= MAX_FIGHTS:
        raise Illegal(
            f"This table has its limit of {MAX_FIGHTS} fights. /initiative show lists them to be ended."
        )
    new_gm = scene.caller.name if take_empty_seat(scene) else None
    fight_id = fights.add(scene.db, scene.table.id, scene.caller.user_id, fight)
    if here:
        house_in(scene, fight_id, scene.caller.channel_id)
    seated = " and became the GM" if new_gm else ""
    scene.log("fight", f"{scene.caller.name} started a fight{seated}: {fight.name}.")
    return Started(fight_id, fight.name, new_gm)


def house_in(scene: Scene, fight_id: int, channel_id: int) -> bool:
    """False if that channel has a fight already."""
    stored = fights.load(scene.db, fight_id)
    if stored is None or stored.table_id != scene.table.id:
        raise Stale("That fight is over.")
    if fights.in_channel(scene.db, channel_id):
        return False
    if stored.channel_id:
        scene.retired.append(stored)
    fights.move(scene.db, stored, channel_id)
    return True


def house_without_thread(scene: Scene, fight_id: int) -> bool:
    """No thread could be made, so the new fight runs in the channel, or not at all."""
    housed = house_in(scene, fight_id, scene.caller.channel_id)
    if not housed:
        fights.delete(scene.db, fight_id)
    return housed


def bring_here(scene: Scene, fight_id: int) -> Notice:
    scene.require_charge("move a fight")
    if not house_in(scene, fight_id, scene.caller.channel_id):
        raise Illegal(_BUSY)
    fight = scene.need_fight()
    scene.other_fights.add(fight_id)
    scene.wants_controls = True
    return scene.announce("fight", f"{fight.name} goes on here.")


def end(scene: Scene) -> Recap:
    fight, stored = scene.need_fight(), scene.stored_fight
    scene.require_charge("end a fight")
    assert stored is not None
    fights.delete(scene.db, stored.id)
    scene.retired.append(stored)
    undos.clear(scene.db, scene.table.id, stored.channel_id)
    scene.enter(None)
    tallies = tuple(Tally(one.name, one.health, one.damage_dealt, one.is_out) for one in fight.visible)
    scene.log(
        "fight", f"{fight.name} ended in round {fight.round}." if fight.round else f"{fight.name} ended."
    )
    return Recap(fight.name, fight.round, tallies)
