"""Changes too long for one transaction.

An action checks who may, and returns a Task. That is stored as a Job, worked through in slices, and
ended by one more action. Until then the tables concerned are closed, so no one sees it half done.
"""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, TypeVar

from bot.game.core.caller import Caller
from bot.game.core.events import Notice
from bot.game.core.scene import Scene
from bot.store import job_rows
from bot.store.codec import decode, encode
from bot.store.slices import Work
from bot.store.sql import Tx

T_co = TypeVar("T_co", covariant=True)

FINISHED = Notice("That is done.", private=True)


_TASKS: dict[str, type["Task[Any]"]] = {}


class Task(Generic[T_co]):
    """What a job does. Each subclass is a frozen dataclass, whose fields are a stored format."""

    kind: ClassVar[str]
    doing: ClassVar[str]  # for its progress
    erases: ClassVar[bool] = True  # so no old copy of a page may outlast it
    # If not, it ends with no scene, and takes no turn among a server's jobs.
    at_a_table: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        _TASKS[cls.kind] = cls  # so that a stored job can be read after a restart

    @property
    def closes(self) -> tuple[int, ...]:
        """The tables that are closed while it runs, each with any that are linked to it."""
        return ()

    @property
    def upload(self) -> int | None:
        """The id of the uploaded file that it reads."""
        return None

    @property
    def waits_for(self) -> tuple[int, ...]:
        """The ids of the jobs that must be finished first."""
        return ()

    def work(self, db: Tx) -> Work[None]:
        """Do the long part. After a restart it is run again from the top."""
        raise NotImplementedError

    def end(self, scene: Scene) -> T_co:
        """Do the last part, as an action, and return its result."""
        raise NotImplementedError


@dataclass(frozen=True)
class _Starter:
    """The part of a Caller that is stored with a job."""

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
    """Store a task as a job, which closes its tables."""
    starter = {field.name: getattr(caller, field.name) for field in fields(_Starter)}
    job_id = job_rows.add(db, task.kind, encode(starter), encode(task), task.closes, task.upload)
    return Job(job_id, caller, task)


def load(db: Tx, job_id: int) -> Job | None:
    if (row := job_rows.load(db, job_id)) is None:
        return None
    kind, starter, task = row
    shape = _TASKS[kind]
    return Job(job_id, Caller(**vars(decode(_Starter, starter))), decode(shape, task))
