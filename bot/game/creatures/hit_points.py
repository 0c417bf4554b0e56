"""Hit points, changed by hand."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import ClassVar

from bot.game.core import roster
from bot.game.core.actors import find_actor
from bot.game.core.events import Event, Who
from bot.game.core.roster import Chosen, who_is
from bot.game.core.scene import Scene
from bot.rules import harm
from bot.rules.creatures import Creature
from bot.rules.errors import Illegal, Invalid
from bot.rules.harm import Harm, Lot
from bot.rules.parsing.effect_lines import read_named_type
from bot.rules.parsing.name_lists import Crowd
from bot.store.log import Weight


class How(Enum):
    DAMAGE = auto()
    HEAL = auto()
    SET = auto()
    TEMPORARY = auto()


@dataclass(frozen=True)
class HitPointChange:
    who: Who
    by: Who | None  # who did it to another player's character
    health: str
    felled: bool
    harm: Harm | None = None
    gained: int = 0  # hit points really regained, or temporary ones given
    eased: int = 0  # nonlethal damage that healing removed
    steadied: bool = False


@dataclass(frozen=True)
class HitPointsChanged(Event):
    kind: ClassVar = "hp"

    how: How
    changes: tuple[HitPointChange, ...]
    left_out: tuple[Who, ...]

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if any(change.felled for change in self.changes) else Weight.ORDINARY


def patients(
    scene: Scene,
    names: str | None,
    reaches: Callable[[Creature], bool],
    *,
    anyones: bool = False,
    everyone: Crowd = Crowd.EVERYONE,
) -> Chosen:
    """Return those named, or else the caller's own. With `anyones`, they may be other players' characters."""
    if names is None:
        own = find_actor(scene, None)
        if not own.combatant and (scene.fight or not own.creature.character_id):
            raise Invalid("Who is this for? Add a name, such as who:Ada.")
        return Chosen([own.creature])
    chosen = roster.choose(scene, names, reaches, everyone=everyone)
    for creature in chosen.found:
        if creature.is_npc or not anyones:
            scene.require_owner(creature.user_id, creature.name, creature.player_user_id)
    roster.keep_hidden(chosen.found)
    return chosen


def change_hp(
    scene: Scene,
    names: str | None,
    *,
    damage: int | None = None,
    heal: int | None = None,
    to: int | None = None,
    temporary: int | None = None,
    nonlethal: bool = False,
    damage_type: str | None = None,
) -> HitPointsChanged:
    amounts = {How.DAMAGE: damage, How.HEAL: heal, How.SET: to, How.TEMPORARY: temporary}
    given = [(how, amount) for how, amount in amounts.items() if amount is not None]
    if len(given) != 1:
        raise Invalid("Give exactly one of damage, heal, set and temporary, such as /hp who:Ada damage:4.")
    how, amount = given[0]
    if nonlethal and not damage:
        raise Invalid(
            "Nonlethal goes with damage, as in /hp damage:4 nonlethal:True. Any healing removes it."
        )
    if damage_type is not None and not damage:
        raise Invalid("A type goes with damage, as in /hp damage:8 type:fire.")
    lot = Lot(amount, type=None if damage_type is None else read_named_type(damage_type))
    is_help = how in (How.HEAL, How.TEMPORARY) and amount > 0
    chosen = patients(scene, names, roster.is_standing if damage else roster.is_living, anyones=is_help)
    changes = []
    for creature in chosen.found:
        if how is not How.DAMAGE and not roster.is_living(creature):
            scene.require_charge("raise the dead")
        before, stood, was_dying = creature.sheet, not creature.is_out, creature.is_dying
        done, gained = None, 0
        if how is How.DAMAGE:
            done = harm.land(creature, [lot], nonlethal=nonlethal)
        elif how is How.HEAL:
            gained = harm.heal(creature, amount)
        elif how is How.TEMPORARY:
            gained = amount if harm.give_temporary(creature, amount) else 0
        else:
            _set(creature, amount)
        changes.append(
            HitPointChange(
                who=who_is(creature),
                by=None if creature.is_npc or creature.is_played_by(scene.caller.user_id) else scene.me,
                health=creature.health,
                felled=stood and creature.is_out,
                harm=done,
                gained=gained,
                eased=max(before.nonlethal - creature.sheet.nonlethal, 0),
                steadied=was_dying and creature.sheet.stable,
            )
        )
    return HitPointsChanged(how, tuple(changes), chosen.left_out)


def _set(creature: Creature, hp: int) -> None:
    """Set a creature's hit points. An NPC's full hit points grow to hold the figure."""
    if hp > creature.full_hp:
        if creature.character_id:
            raise Illegal(
                f"{creature.name} has {creature.full_hp} hit points in all. Raise that with "
                "/character edit hp."
            )
        creature.sheet = replace(creature.sheet, hp=hp, wounds=hp - creature.hp)
    harm.set_hp(creature, hp)
