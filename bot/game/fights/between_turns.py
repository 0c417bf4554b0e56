"""What befalls combatants between one turn and the next. It is told along with whatever passed the turn."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.rules.cards import Card
from bot.rules.characters import Health
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.order import order
from bot.rules.fights.passing import Events
from bot.rules.initiative_hands import InitiativeHand
from bot.store.log import Weight


@dataclass(frozen=True)
class WoreOff(Event):
    kind: ClassVar = "condition"

    bearers: tuple[Who, ...]
    condition: str


@dataclass(frozen=True)
class Burned(Event):
    kind: ClassVar = "hp"

    who: Who
    causes: tuple[str, ...]
    amount: int  # below 0, it healed
    health: str
    fell: bool

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if self.fell else Weight.ORDINARY


@dataclass(frozen=True)
class Bled(Event):
    kind: ClassVar = "hp"

    who: Who
    card: Card
    stable: bool
    health: str
    died: bool

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if self.died else Weight.ORDINARY


@dataclass(frozen=True)
class DealtAgain(Event):
    kind: ClassVar = "initiative"

    who: Who
    hand: InitiativeHand

    @property
    def weight(self) -> Weight:
        return Weight.ROUTINE


def note_deal(scene: Scene) -> None:
    """Note a new round's initiative cards. They are shown this once, since the tracker names only hands."""
    for slot in order(scene.need_fight()):
        if slot.able and not (first := slot.members[0]).hidden:
            scene.between_turns.append(DealtAgain(Who(slot.name, first.user_id), slot.hand))


def _with_id(scene: Scene, combatant_id: int) -> Combatant:
    combatant = scene.need_fight().with_id(combatant_id)
    assert combatant is not None
    return combatant


def note(scene: Scene, events: Events) -> None:
    bearers: dict[str, list[Who]] = {}
    for end in events.ended:
        if not end.hidden:
            who = who_is(_with_id(scene, end.combatant_id))
            bearers.setdefault(end.condition.name, []).append(who)
    scene.between_turns += [WoreOff(tuple(those), name) for name, those in bearers.items()]
    for bleed in events.bleeds:
        combatant = _with_id(scene, bleed.combatant_id)
        scene.between_turns.append(
            Bled(who_is(combatant), bleed.card, bleed.stable, bleed.health, combatant.state is Health.DEAD)
        )
    for burn in events.burns:
        who, causes = who_is(_with_id(scene, burn.combatant_id)), tuple(term.name for term in burn.terms)
        scene.between_turns.append(Burned(who, causes, burn.amount, burn.health, burn.fell))
