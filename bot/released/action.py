"""Playing a released function: today's does the work, its event is logged, and the old result comes back."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from random import Random
from typing import Any, Generic, TypeVar

from bot.game import action
from bot.game.action import Done, Play
from bot.game.core.caller import Caller
from bot.game.core.events import Event, Shown
from bot.game.core.scene import Scene
from bot.game.core.undo import Undone
from bot.relay.call import Call
from bot.released.extending import extends
from bot.released.results import as_released, as_today
from bot.released.scene import event_in, lines_of, note
from bot.store.fights import _seated
from bot.store.sql import Tx
from bot.ui.results import sentence_of

T = TypeVar("T")


def served(value: Any) -> Any:
    """Any function of a scene gives its released result. All else is left as it is."""
    if not inspect.isfunction(value) or [*inspect.signature(value).parameters][:1] != ["scene"]:
        return value

    @wraps(value)
    def play(scene: Scene, *arguments: object, **options: object) -> object:
        result = value(scene, *map(as_today, arguments), **{k: as_today(v) for k, v in options.items()})
        event = result.event if isinstance(result, Shown) else result
        if isinstance(event, Event):
            note(scene, event)
            scene.secret |= event.is_secret
            scene.save()  # a caller may read the rows back before its play ends
        return as_released(scene, result)

    return play


class _Logging(Generic[T]):
    """A play that may return anything, as one that returns its event."""

    def __init__(self, play: Play[T]) -> None:
        self._play = play

    def __call__(self, scene: Scene) -> object:
        self._result = self._play(scene)
        event = event_in(scene)
        if event is None:
            return self._result
        return event if isinstance(event, Undone) else Shown(event, self._result)

    def with_own_result(self, done: Done[object]) -> Done[T]:
        return replace(done, result=self._result)  # type: ignore[return-value]


def act(db: Tx, caller: Caller, chance: Random, play: Play[T]) -> Done[T]:
    logging = _Logging(play)
    done = logging.with_own_result(action.act(db, caller, chance, logging, sentence_of))
    if turn := done.turn:
        turn = replace(turn, ended_conditions=tuple(lines_of(turn.befell)), befell=())
    return replace(done, turn=turn, retired=tuple(_seated(db, stored) for stored in done.retired))


_todays_act: Callable[..., Any] = Call.act


@extends(Call, replacing="act")
class _Call:
    async def act(self, play: Play[T], *, draft: bool = False) -> Done[T]:
        """So that someone's own cog can still hand it a released function."""
        logging = _Logging(play)
        return logging.with_own_result(await _todays_act(self, logging))
