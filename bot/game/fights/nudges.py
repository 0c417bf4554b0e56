"""Reminding whoever is up, for games played by post."""

from dataclasses import dataclass
from typing import ClassVar

from bot.game.core.events import Event
from bot.game.core.scene import Scene
from bot.rules.errors import Invalid
from bot.store.fights import StoredFight

MAX_HOURS = 14 * 24
MAX_MINUTES = 60 * MAX_HOURS


@dataclass(frozen=True)
class Wait:
    minutes: int  # 0 if no one is nudged


@dataclass(frozen=True)
class WaitSet(Event):
    kind: ClassVar = "fight"

    minutes: int


@dataclass(frozen=True)
class Nudge:
    channel_id: int
    user_id: int
    name: str
    minutes: int


def set_wait(scene: Scene, hours: int | None, minutes: int | None) -> WaitSet | Wait:
    """With neither figure, it only says what the wait is."""
    fight = scene.need_fight()
    scene.require_charge("set a nudge")
    wait = fight.nudge_minutes if hours is None and minutes is None else 60 * (hours or 0) + (minutes or 0)
    if wait > MAX_MINUTES:
        raise Invalid(
            f"The longest wait is {MAX_HOURS} hours, which is two weeks. Try /initiative nudge hours:24."
        )
    if wait == fight.nudge_minutes:
        return Wait(wait)
    # This moves the fight's step on, as any change to the turn does, and so the wait starts from now.
    fight.nudge_minutes = wait
    return WaitSet(wait)


def due_at(stored: StoredFight) -> float | None:
    """In seconds by the host's clock, which a step is a reading of. None if no nudge is owed."""
    fight = stored.state
    if not (fight.nudge_minutes and fight.round) or stored.nudged_step == stored.step:
        return None
    return stored.step / 1000 + 60 * fight.nudge_minutes
