"""What befalls combatants between one turn and the next. It is told along with whatever passed the turn."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.events import Event, Who
from bot.game.core.roster import who_is
from bot.game.core.scene import Scene
from bot.rules.cards import Card
from bot.rules.characters import Health
from bot.rules.fights.passing import Passed
from bot.rules.fights.turn_order import order
from bot.rules.initiative_hands import InitiativeHand
from bot.store.log import Weight


@dataclass(frozen=True)
class WoreOff(Event):
    kind: ClassVar = "condition"

    bearers: tuple[Who, ...]
    condition: str


@dataclass(frozen=True)
class TurnsLost(Event):
    kind: ClassVar = "turn"

    losers: tuple[Who, ...]
    cause: str


@dataclass(frozen=True)
class HealthPutBack(Event):
    """Going back a turn took back the damage, or the healing, that had come between turns."""

    kind: ClassVar = "hp"

    who: Who
    was_damage: bool
    health: str
    stood_or_fell: bool

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if self.stood_or_fell else Weight.ORDINARY


@dataclass(frozen=True)
class Burned(Event):
    kind: ClassVar = "hp"

    who: Who
    causes: tuple[str, ...]
    amount: int  # before its defences stopped any; below 0, it was healed
    stopped: int
    health: str
    fell: bool
    rose: bool

    @property
    def weight(self) -> Weight:
        return Weight.NOTABLE if self.fell or self.rose else Weight.ORDINARY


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


def note_passing(scene: Scene, passed: Passed) -> None:
    """Note what the table may know of all that happened as the turn passed."""
    in_view = {combatant.id: combatant for combatant in scene.need_fight().visible}

    def by_condition(pairs: Iterable[tuple[str, int]]) -> dict[str, tuple[Who, ...]]:
        bearers: dict[str, list[Who]] = {}
        for name, combatant_id in dict.fromkeys(pairs):
            if combatant_id in in_view:
                bearers.setdefault(name, []).append(who_is(in_view[combatant_id]))
        return {name: tuple(those) for name, those in bearers.items()}

    lost = by_condition((turn.cause, turn.combatant_id) for turn in passed.lost)
    scene.between_turns += [TurnsLost(losers, cause) for cause, losers in lost.items()]
    for burn in passed.burns:
        if bearer := in_view.get(burn.combatant_id):
            scene.between_turns.append(
                Burned(
                    who_is(bearer),
                    burn.causes,
                    burn.amount,
                    burn.stopped,
                    burn.health,
                    fell=burn.fell,
                    rose=burn.rose,
                )
            )
    for bleed in passed.bleeds:
        dying = in_view[bleed.combatant_id]
        died = dying.state is Health.DEAD
        scene.between_turns.append(Bled(who_is(dying), bleed.card, bleed.stable, bleed.health, died))
    ended = by_condition((end.condition.name, end.combatant_id) for end in passed.ended)
    scene.between_turns += [WoreOff(bearers, name) for name, bearers in ended.items()]
