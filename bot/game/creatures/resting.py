"""Rest, between fights."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.rules import rest as rules
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal
from bot.rules.rest import Rest
from bot.store import fights


@dataclass(frozen=True)
class Sleeper:
    who: Who
    rest: Rest
    health: str


@dataclass(frozen=True)
class Rested(Event):
    kind: ClassVar = "rest"

    by: Who
    days: int
    sleepers: tuple[Sleeper, ...]
    fighting: tuple[Who, ...]


def rest(scene: Scene, days: int, names: str | None) -> Rested:
    scene.require_charge("call a rest")
    if scene.fight:
        raise Illegal("No one can rest in a fight. End it first with /initiative end.")
    # The dying and the dead are taken in too, so that the result can say why they did not heal.
    chosen = (
        roster.everyone(scene, roster.anyone) if names is None else roster.choose(scene, names, roster.anyone)
    )
    if not chosen.found:
        raise Illegal("There are no characters here to rest. Try /character create.")
    busy = _in_fights(scene)
    fighting = [creature for creature in chosen.found if creature.character_id in busy]
    if fighting == chosen.found:
        raise Illegal(
            f"{fighting[0].name} is in the fight {busy[fighting[0].character_id]}, and no one else is free "
            "to rest. End it first with /initiative end."
        )
    sleepers = tuple(_sleep(creature, days) for creature in chosen.found if creature not in fighting)
    return Rested(scene.me, days, sleepers, tuple(map(who_is, fighting)))


def _in_fights(scene: Scene) -> dict[int | None, str]:
    """Return the name of the fight that each character is in, once it has been dealt."""
    fight_ids = fights.ids_in_campaign(scene.db, scene.campaign.id)
    loaded = (fights.load(scene.db, fight_id) for fight_id in fight_ids)
    begun = (stored.state for stored in loaded if stored and stored.state.round)
    return {combatant.character_id: fight.name for fight in begun for combatant in fight.combatants}


def _sleep(creature: Creature, days: int) -> Sleeper:
    night = rules.rest(creature.sheet, creature.weapons, days)
    for before, after in zip(creature.weapons, night.weapons, strict=True):
        if after != before:
            creature.change_weapon(before, after)
    if night.sheet != creature.sheet:
        creature.sheet = night.sheet
    return Sleeper(who_is(creature), night, creature.health)
