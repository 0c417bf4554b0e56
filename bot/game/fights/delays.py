"""Stepping in, after a turn was put off."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.actors import Credit
from bot.game.core.events import Event
from bot.game.core.scene import Scene
from bot.game.fights.turns import Control, credit_of, fight_for
from bot.rules.errors import NotYours, Stale
from bot.rules.fights import turns
from bot.rules.fights.turns import Slot


@dataclass(frozen=True)
class SteppedIn(Event):
    kind: ClassVar = "turn"

    credit: Credit


@dataclass(frozen=True)
class Delay:
    slot: int
    round: int  # in which it began, which tells it from a later one
    name: str


@dataclass(frozen=True)
class WhichDelay:
    """The caller plays several who are delaying."""

    fight_id: int
    delays: tuple[Delay, ...]


def _delay_of(slot: Slot) -> Delay | None:
    rounds = [one.delayed_in for one in slot.members if one.is_delaying]
    return Delay(slot.members[0].slot, rounds[0], slot.name) if rounds else None


def step_in(scene: Scene, control: Control, delay: tuple[int, int] | None = None) -> SteppedIn | WhichDelay:
    """`delay` is a slot and a round. Without it, whichever the caller plays."""
    fight = fight_for(scene, control)
    waiting = {
        found: slot
        for slot in turns.order(fight)
        if (found := _delay_of(slot)) and delay in (None, (found.slot, found.round))
    }
    if not waiting:
        raise Stale("That delay is over, so there is nothing to step in from. The tracker shows the order.")
    own = [
        one
        for one, slot in waiting.items()
        if scene.is_gm or slot.members[0].is_played_by(scene.caller.user_id)
    ]
    if not own:
        raise NotYours("Only whoever delayed, or a GM, can step in.")
    if len(own) > 1:
        return WhichDelay(control.fight_id, tuple(own))
    slot = waiting[own[0]]
    turns.step_in(fight, slot.members[0])
    return SteppedIn(credit_of(scene, slot))
