"""Hit points, changed by hand."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.actors import find_actor
from bot.game.core.events import Event, Who
from bot.game.core.roster import Chosen, who_is
from bot.game.core.scene import Scene
from bot.rules import harm
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid
from bot.rules.harm import Lot
from bot.store.log import Weight


@dataclass(frozen=True)
class HitPointChange:
    who: Who
    by: Who | None  # who did it to another player's character
    amount: int  # of damage taken, or of hit points really regained
    health: str
    felled: bool
    eased: int = 0  # nonlethal damage that healing removed
    steadied: bool = False


@dataclass(frozen=True)
class HitPointsChanged(Event):
    kind: ClassVar = "hp"

    how: str  # the option that was given: damage, heal or set; or else nonlethal
    changes: tuple[HitPointChange, ...]
    left_out: tuple[Who, ...]

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if any(change.felled for change in self.changes) else Weight.ORDINARY


def patients(
    scene: Scene, names: str | None, reaches: Callable[[Creature], bool], *, anyones: bool = False
) -> Chosen:
    """Return those named, or else the caller's own. With `anyones`, they may be other players' characters."""
    if names is None:
        own = find_actor(scene, None)
        if not own.combatant and (scene.fight or not own.creature.character_id):
            raise Invalid("Who is this for? Add a name, such as who:Ada.")
        return Chosen([own.creature])
    chosen = roster.choose(scene, names, reaches)
    for creature in chosen.found:
        if creature.is_npc or not anyones:
            scene.require_owner(creature.user_id, creature.name, creature.player_user_id)
    roster.keep_hidden(scene, chosen.found)
    return chosen


def change_hp(
    scene: Scene,
    names: str | None,
    damage: int | None,
    heal: int | None,
    to: int | None,
    nonlethal: bool = False,
) -> HitPointsChanged:
    if [damage, heal, to].count(None) != 2:
        raise Invalid("Give exactly one of damage, heal and set, such as /hp who:Ada damage:4.")
    if nonlethal and not damage:
        raise Invalid(
            "Nonlethal goes with damage, as in /hp damage:4 nonlethal:True. Any healing removes it."
        )
    chosen = patients(scene, names, roster.is_standing if damage else roster.is_living, anyones=bool(heal))
    changes = []
    for creature in chosen.found:
        if heal and not roster.is_living(creature):
            scene.require_owner(creature.user_id, f"{creature.name}, who is dead", creature.player_user_id)
        if to is not None and to > creature.full_hp:
            if creature.character_id:
                raise Illegal(
                    f"{creature.name} has {creature.full_hp} hit points in all. "
                    "Raise that with /character edit hp."
                )
            creature.sheet = replace(creature.sheet, hp=to, wounds=to - creature.hp)
        before, stood, was_dying = creature.sheet, not creature.is_out, creature.is_dying
        if to is not None:
            harm.set_hp(creature, to)
        elif damage:
            harm.land(creature, [Lot(damage)], nonlethal=nonlethal)
        else:
            harm.heal(creature, heal or 0)
        changes.append(
            HitPointChange(
                who=who_is(creature),
                by=None if creature.is_npc or creature.is_played_by(scene.caller.user_id) else scene.me,
                amount=damage or creature.hp - before.hp_left,
                health=creature.health,
                felled=stood and creature.is_out,
                eased=max(before.nonlethal - creature.sheet.nonlethal, 0),
                steadied=was_dying and creature.sheet.stable,
            )
        )
    how = "nonlethal" if nonlethal else "damage" if damage else "heal" if heal else "set"
    return HitPointsChanged(how, tuple(changes), chosen.left_out)
