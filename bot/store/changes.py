"""What an action changed, field by field, and putting it back."""

import copy
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bot.store import journal
from bot.store.journal import Fields, Touched
from bot.store.sql import Tx

# Which messages show a row, and which ids and steps are spent. Undo must not wind these back.
BOOKKEEPING = frozenset(
    {"step", "revision", "tracker_id", "tracker_revision", "controls_id", "controls_step", "next_id"}
    | {"trail", "messages", "gone_at", "nudged_step"}
)
# Those are columns, or top fields of a column's JSON. Further in, "step" could be the name of a counter.
_DEEPEST_BOOKKEEPING = 1
_ABSENT = object()


class Change(NamedTuple):
    """`before` and `after` each hold the value, or are empty where there was none."""

    sql_table: str
    row_id: int
    path: list[str | int]  # from the column down; a number picks the item of a list with that id
    before: list[Any]
    after: list[Any]
    owners: list[int]  # whose row or combatant it is

    def overlaps(self, other: "Change") -> bool:
        depth = min(len(self.path), len(other.path))
        return self[:2] == other[:2] and self.path[:depth] == other.path[:depth]


class Overtaken(Exception):
    """What the action left has been changed since."""


def changes_in(rows: Iterable[Touched]) -> list[Change]:
    return [
        Change(row.sql_table, row.id, *found)
        for row in rows
        for found in _differences([], _boxed(row.before), _boxed(row.after), [])
    ]


def _boxed(fields: Fields | None) -> list[Any]:
    return [] if fields is None else [fields]


def _parts(value: Any) -> dict[Any, Any] | None:
    """What changes separately within a value: an object's fields, or a list's items if they have ids."""
    if isinstance(value, list) and all(isinstance(item, dict) and "id" in item for item in value):
        return {item["id"]: item for item in value}
    return value if isinstance(value, dict) else None


def _is_bookkeeping(key: object, depth: int) -> bool:
    return depth <= _DEEPEST_BOOKKEEPING and key in BOOKKEEPING


def _differences(
    path: list[str | int], before: list[Any], after: list[Any], owners: list[int]
) -> Iterator[tuple[list[str | int], list[Any], list[Any], list[int]]]:
    if not path or isinstance(path[-1], int):
        records = [value for value in (*before, *after) if isinstance(value, dict)]
        named = (record.get(key) for record in records for key in ("owner_id", "user_id"))
        owners = sorted({*owners, *filter(None, named)})
    old = _parts(before[0]) if before and after and type(before[0]) is type(after[0]) else None
    if old is None or (new := _parts(after[0])) is None:
        yield path, before, after, owners
        return
    for key in [key for key in old | new if old.get(key, _ABSENT) != new.get(key, _ABSENT)]:
        if not _is_bookkeeping(key, len(path)):
            was, now = [old[key]] if key in old else [], [new[key]] if key in new else []
            yield from _differences([*path, key], was, now, owners)


def _agrees(recorded: Any, now: Any, depth: int) -> bool:
    """Return whether a value is still as it was recorded, apart from bookkeeping.

    A column that was first filled in since, such as a new fight's thread, does not count as a change.
    """
    if depth > _DEEPEST_BOOKKEEPING or not (isinstance(recorded, dict) and isinstance(now, dict)):
        return bool(recorded == now)
    return all(
        _is_bookkeeping(key, depth)
        or (value is None and not depth)
        or _agrees(value, now.get(key), depth + 1)
        for key, value in recorded.items()
    )


def _put_back(now: list[Any], change: Change, depth: int = 0) -> list[Any]:
    if depth == len(change.path):
        # A prompt is scratch work: whatever was tapped on it goes with it.
        is_scratch = change.sql_table == "prompts" and not change.path and not change.before
        as_left = len(now) == len(change.after) and (not now or _agrees(change.after[0], now[0], depth))
        if not (as_left or is_scratch or now == change.before):
            raise Overtaken
        return change.before
    parts = _parts(now[0]) if now else None
    if parts is None:
        if change.sql_table == "prompts":
            return now  # it has lapsed, and the rest of the action can still go back
        raise Overtaken
    key = change.path[depth]
    if restored := _put_back([parts[key]] if key in parts else [], change, depth + 1):
        parts[key] = restored[0]
    else:
        parts.pop(key, None)
    return [[parts[item] for item in sorted(parts)] if isinstance(key, int) else parts]


def row_before(row: Fields | None, changes: Sequence[Change]) -> Fields | None:
    """Return a row as it was before these changes to it. Raises Overtaken if it is not as they left it."""
    boxed = _boxed(copy.deepcopy(row))
    for change in reversed(changes):
        boxed = _put_back(boxed, change)
    return boxed[0] if boxed else None


def reverse(db: Tx, changes: Sequence[Change]) -> None:
    """Raises Overtaken, perhaps part-way, if any of them can't go back without harm to something else."""
    rows: dict[tuple[str, int], list[Any]] = {}
    for change in reversed(changes):
        key = (change.sql_table, change.row_id)
        rows[key] = _put_back(rows[key] if key in rows else _boxed(journal.read(db, *key)), change)
    with journal.recording(db) as written:
        waiting = list(rows)
        while waiting:
            # One row may have to make way for another, as when two weapons swap being equipped.
            stuck = [key for key in waiting if not _written(db, key, rows[key])]
            if len(stuck) == len(waiting):
                raise Overtaken
            waiting = stuck
    if written.before.keys() - rows.keys():
        raise Overtaken  # a deletion spread to something made since


def _written(db: Tx, key: tuple[str, int], row: list[Any]) -> bool:
    try:
        journal.write(db, *key, row[0] if row else None)
    except sqlite3.IntegrityError:
        return False
    return True
