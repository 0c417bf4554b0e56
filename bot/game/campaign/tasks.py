"""Changes too long for one transaction.

An action checks who may, and returns a Task. That is stored as a Job, worked through in slices, and
ended by one more action. Until then the tables concerned are closed, so no one sees it half done.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.game.core.caller import Caller
from bot.game.core.events import Notice
from bot.game.core.scene import Scene
from bot.store import job_rows
from bot.store.codec import decode, encode
from bot.store.slices import Work
from bot.store.sql import Tx

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

FINISHED = Notice("That is done.", private=True)


_TASKS: dict[str, type["Task[Any]"]] = {}


class Task(Generic[T_co]):
    """A frozen dataclass, whose fields are a stored format."""

    kind: ClassVar[str]
    doing: ClassVar[str]  # for its progress
    erases: ClassVar[bool] = True  # so no old copy of a page may outlast it
    at_a_table: ClassVar[bool] = (
        True  # if not, it ends with no scene, and takes no turn among a server's jobs
    )

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _TASKS[cls.kind] = cls  # so that a stored job can be read after a restart

    @property
    def closes(self) -> tuple[int, ...]:
        """Tables, each with any that are linked to it."""
        return ()

    @property
    def upload(self) -> int | None:
        return None

    @property
    def waits_for(self) -> tuple[int, ...]:
        """Earlier jobs."""
        return ()

    def work(self, db: Tx) -> Work[None]:
        raise NotImplementedError

    def end(self, scene: Scene) -> T_co:
        raise NotImplementedError


@dataclass(frozen=True)
class _Starter:
    user_id: int
    name: str
    table_id: int
    channel_id: int
    guild_id: int | None
    interaction_id: int | None
    parent_id: int | None


@dataclass(frozen=True)
class Job:
    id: int
    caller: Caller
    task: Task[object]


def begin(db: Tx, caller: Caller, task: Task[object]) -> Job:
    starter = _Starter(*(getattr(caller, name) for name in _Starter.__annotations__))
    return Job(
        job_rows.add(db, task.kind, encode(starter), encode(task), task.closes, task.upload), caller, task
    )


def beginning(play: Callable[[Scene], T]) -> Callable[[Scene], T | Job]:
    """The same action, which begins a job if it gives a task."""

    def played(scene: Scene) -> T | Job:
        result = play(scene)
        return begin(scene.db, scene.caller, result) if isinstance(result, Task) else result

    return played


def load(db: Tx, job_id: int) -> Job | None:
    if (row := job_rows.load(db, job_id)) is None:
        return None
    kind, starter, task = row
    shape = _TASKS[kind]
    return Job(job_id, Caller(**vars(decode(_Starter, starter))), decode(shape, task))
