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
class NudgeWait:
    minutes: int  # 0 if no one is nudged


@dataclass(frozen=True)
class NudgeWaitSet(Event):
    kind: ClassVar = "fight"

    minutes: int


@dataclass(frozen=True)
class Nudge:
    channel_id: int
    user_id: int
    name: str
    minutes: int


def set_wait(scene: Scene, hours: int | None, minutes: int | None) -> NudgeWaitSet | NudgeWait:
    """Set how long whoever is up has before a reminder. With neither figure, only report it."""
    fight = scene.need_fight()
    scene.require_charge("set a nudge")
    wait = fight.nudge_minutes if hours is None and minutes is None else 60 * (hours or 0) + (minutes or 0)
    if wait > MAX_MINUTES:
        raise Invalid(
            f"The longest wait is {MAX_HOURS} hours, which is two weeks. Try /initiative nudge hours:24."
        )
    if wait == fight.nudge_minutes:
        return NudgeWait(wait)
    # This moves the fight's step on, as any change to the turn does, and so the wait starts from now.
    fight.nudge_minutes = wait
    return NudgeWaitSet(wait)


def due_at(stored: StoredFight) -> float | None:
    """Return when a nudge is due, in seconds by the host's clock, or None if none is owed."""
    fight = stored.state
    if not (fight.nudge_minutes and fight.round) or stored.nudged_step == stored.step:
        return None
    return stored.step / 1000 + 60 * fight.nudge_minutes
