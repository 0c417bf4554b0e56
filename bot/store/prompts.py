"""Whatever waits for a tap. A button carries its prompt's id, and the step it was made for."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import Any, Generic, TypeVar

from bot.rules.errors import NotYours, Stale
from bot.store import serials
from bot.store.codec import decode, encode
from bot.store.sql import Tx, insert

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Prompt(Generic[T_co]):
    id: int
    table_id: int
    owner_id: int
    step: int
    state: T_co
    trail: str | None = None


class Life(Enum):
    KEPT = auto()  # until it is finished or dropped; /undo can bring it back
    CARDS = auto()  # it holds cards of the deck, so /undo leaves it alone
    A_DAY = auto()  # a question or a preview, which lapses, and goes with anyone it names


@dataclass(frozen=True)
class Prompts(Generic[T]):
    """The prompts of one kind."""

    kind: str
    shape: type[T]
    life: Life = Life.KEPT

    def __post_init__(self) -> None:
        _KINDS[self.kind] = self

    def _where(self, db: Tx, where: str, *values: object) -> list[Prompt[T]]:
        sql = f"SELECT id, table_id, owner_id, step, state, trail FROM prompts WHERE kind = ? AND {where}"
        rows = db.execute(f"{sql} ORDER BY id", (self.kind, *values))
        return [
            Prompt(prompt_id, table_id, owner_id, step, decode(self.shape, state), trail)
            for prompt_id, table_id, owner_id, step, state, trail in rows
        ]

    def load(self, db: Tx, table_id: int, prompt_id: int | None) -> Prompt[T] | None:
        return next(iter(self._where(db, "id = ? AND table_id = ?", prompt_id, table_id)), None)

    def at_table(self, db: Tx, table_id: int) -> list[Prompt[T]]:
        return self._where(db, "table_id = ?", table_id)

    def involving(self, db: Tx, user_id: int, table_id: int) -> list[Prompt[T]]:
        """Return a table's prompts that this user owns or is named in."""
        names_them = "EXISTS (SELECT 1 FROM json_tree(state) WHERE key = 'user_id' AND value = ?)"
        return self._where(db, f"table_id = ? AND (owner_id = ? OR {names_them})", table_id, user_id, user_id)

    def add(self, db: Tx, table_id: int, owner_id: int, state: T, *, keep: int | None = None) -> Prompt[T]:
        """Store a new prompt. With `keep`, drop all but that many of the owner's latest of this kind."""
        prompt_id = insert(
            db,
            "INSERT INTO prompts (id, table_id, kind, owner_id, at, state)"
            " VALUES (?, ?, ?, ?, strftime('%s'), ?)",
            (serials.next_id(db, "prompts"), table_id, self.kind, owner_id, encode(state)),
        )
        if keep is not None:
            db.execute(
                "DELETE FROM prompts WHERE id IN (SELECT id FROM prompts WHERE table_id = ? AND kind = ?"
                " AND owner_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (table_id, self.kind, owner_id, keep),
            )
        return Prompt(prompt_id, table_id, owner_id, 0, state)

    def advance(self, db: Tx, prompt: Prompt[T], state: T) -> Prompt[T]:
        """Store a new state under a new step, which makes the old buttons stale."""
        step = serials.after(prompt.step)
        db.execute("UPDATE prompts SET step = ?, state = ? WHERE id = ?", (step, encode(state), prompt.id))
        return Prompt(prompt.id, prompt.table_id, prompt.owner_id, step, state, prompt.trail)

    def put_to(self, db: Tx, table_id: int, prompt_id: int, user_id: int) -> Prompt[T]:
        """Load a question for the person who is answering it, and refuse anyone else."""
        prompt = self.load(db, table_id, prompt_id)
        if prompt is None:
            raise Stale("That question has been answered, or has lapsed. Run the command again.")
        if prompt.owner_id != user_id:
            raise NotYours("That question was put to someone else.")
        return prompt

    def delete(self, db: Tx, prompt_id: int) -> None:
        db.execute("DELETE FROM prompts WHERE id = ?", (prompt_id,))

    def expire(self, db: Tx, before: int) -> None:
        db.execute("DELETE FROM prompts WHERE kind = ? AND at < ?", (self.kind, before))


# Each kind adds itself, so that a row can be read knowing only its id.
_KINDS: dict[str, Prompts[Any]] = {}


def life_of(kind: str) -> Life:
    return _KINDS[kind].life if kind in _KINDS else Life.KEPT


def count(db: Tx, table_ids: Iterable[int], kinds: Iterable[str]) -> int:
    sql = "SELECT count(*) FROM prompts WHERE table_id = ? AND kind = ?"
    return sum(db.execute(sql, pair).fetchone()[0] for pair in product(table_ids, kinds))


def expire(db: Tx, before: int) -> None:
    """Drop the questions and previews that are older than this."""
    for (kind,) in db.execute("SELECT DISTINCT kind FROM prompts WHERE at < ?", (before,)).fetchall():
        if life_of(kind) is Life.A_DAY:
            _KINDS[kind].expire(db, before)


def messages_in(column: str) -> list[tuple[int, int]]:
    """Read a prompt's `messages` column as pairs of a channel id and a message id."""
    pairs = (pair.split("/") for pair in column.split())
    return [(int(channel_id), int(message_id)) for channel_id, message_id in pairs]


def load_any(db: Tx, prompt_id: int) -> Prompt[object] | None:
    """Load a prompt of any kind, at any table."""
    row = db.execute("SELECT kind, table_id FROM prompts WHERE id = ?", (prompt_id,)).fetchone()
    if row is None:
        return None
    kind, table_id = row
    return _KINDS[kind].load(db, table_id, prompt_id) if kind in _KINDS else None


def link(db: Tx, messages: Iterable[tuple[int, int, int]]) -> None:
    """Record messages that show prompts, given as (prompt id, channel id, message id)."""
    db.executemany(
        "UPDATE prompts SET messages = messages || :pair WHERE id = :id AND NOT instr(messages, :pair)",
        ({"id": prompt, "pair": f" {channel}/{message}"} for prompt, channel, message in messages),
    )


def note_trail(db: Tx, prompt_id: int, trail: str) -> None:
    db.execute("UPDATE prompts SET trail = ? WHERE id = ?", (trail, prompt_id))
