"""Dataclasses to JSON and back, strictly, by their annotations.

Field names are therefore a stored format: renaming one needs a migration.
"""

import dataclasses
import json
import types
from collections.abc import Callable
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from bot.rules.cards import BY_CODE, Card
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.d20_attacks import Attack, Suppression
from bot.rules.effects import Clause, DiceSum
from bot.rules.errors import Refusal
from bot.rules.fights.combatant import Combatant
from bot.rules.fights.fight import PastTurn, PriorState
from bot.rules.forge import Build
from bot.rules.powers import Power
from bot.rules.shooting import Shot
from bot.rules.weapons import D20Design, Weapon

T = TypeVar("T")
_Reader = Callable[[Any], Any]


class Mismatch(ValueError):
    """The JSON is not of the shape asked for."""

    def __init__(self, problem: str, path: tuple[str, ...] = ()) -> None:
        super().__init__(f"{'.'.join(path)}: {problem}" if path else problem)
        self.problem, self.path = problem, path

    def under(self, key: object) -> "Mismatch":
        return Mismatch(self.problem, (str(key), *self.path))


# A class that shares a field with others is stored with a "kind", which says which it is.
_KINDS: dict[type, str] = {
    D20Design: "d20",
    Build: "cards",
    Attack: "attack",
    Suppression: "suppression",
    Shot: "shot",
}


def _with_kind(value: object) -> object:
    return {"kind": _KINDS[type(value)], **vars(value)}


def _stored_fields(value: Any) -> object:
    return {field.name: getattr(value, field.name) for field in _fields_of(value.__class__)}


@cache
def _fields_of(shape: Any) -> list["dataclasses.Field[Any]"]:
    return [field for field in dataclasses.fields(shape) if field.metadata.get("stored", True)]


def _without_defaults(value: Any) -> object:
    """Return the fields that differ from their defaults, to keep a record of many fields short."""
    fields = _fields_of(value.__class__)
    return {
        field.name: getattr(value, field.name)
        for field in fields
        if getattr(value, field.name) != field.default
    }


def _without_blanks(value: object) -> object:
    """Return the fields that are not blank. It suits only a record whose defaults are all blank."""
    return {name: held for name, held in vars(value).items() if held or held == ()}


_WRITERS: dict[type, Callable[[Any], object]] = {
    Card: attrgetter("code"),
    Creature: Creature.stored,
    Combatant: Combatant.stored,
    Weapon: _stored_fields,
    Sheet: _stored_fields,
    **dict.fromkeys((Power, Clause, DiceSum), _without_defaults),
    **dict.fromkeys((PriorState, PastTurn), _without_blanks),
    **dict.fromkeys(_KINDS, _with_kind),
}


def _plain(value: object) -> object:
    return _WRITERS.get(type(value), vars)(value)


encode: Callable[[object], str] = json.JSONEncoder(
    default=_plain, ensure_ascii=False, separators=(",", ":"), check_circular=False, allow_nan=False
).encode


def decode(shape: type[T], text: str) -> T:
    return convert(shape, json.loads(text))


def convert(shape: type[T], data: object, *, whole: bool = False) -> T:
    """Build a value of this shape from parsed JSON, or raise Mismatch.

    A field that is left out takes its default, unless the data must be `whole`. Keyword-only fields
    came after format 1, and can always be left out.
    """
    value: T = _reader(shape, whole)(data)  # type: ignore[arg-type]
    return value


@cache
def _reader(shape: Any, whole: bool) -> _Reader:
    origin, args = get_origin(shape), get_args(shape)
    if shape is Card:
        return _choice(BY_CODE, "a card code such as 10H")
    if origin in (types.UnionType, Union):
        return _union(args, whole)
    if origin in (list, tuple):
        return _sequence(origin, _reader(args[0], whole))
    if origin is dict:
        return _mapping(_reader(args[0], whole), _reader(args[1], whole))
    if issubclass(shape, Enum):
        return _choice({member.value: member for member in shape}, "one of " + ", ".join(map(str, shape)))
    return _record(shape, whole) if dataclasses.is_dataclass(shape) else _scalar(shape)


_WORDS = {int: "a whole number", str: "text", bool: "true or false", list: "a list", dict: "an object"}


def _scalar(shape: type) -> _Reader:
    def read(data: Any) -> Any:
        if type(data) is not shape:
            raise Mismatch(f"expected {_WORDS[shape]}")
        return data

    return read


_list, _dict = _scalar(list), _scalar(dict)


def _choice(choices: dict[str, Any], expected: str) -> _Reader:
    def read(data: Any) -> Any:
        if type(data) is not str or data not in choices:
            raise Mismatch(f"expected {expected}")
        return choices[data]

    return read


def _sequence(kind: type, read_item: _Reader) -> _Reader:
    def read(data: Any) -> Any:
        items: list[Any] = []
        _list(data)
        try:
            for item in data:
                items.append(read_item(item))
        except Mismatch as mismatch:
            raise mismatch.under(len(items)) from None
        return kind(items)

    return read


def _mapping(read_key: _Reader, read_value: _Reader) -> _Reader:
    return lambda data: {read_key(key): read_value(value) for key, value in _dict(data).items()}


def _union(shapes: tuple[Any, ...], whole: bool) -> _Reader:
    """Return a reader for one shape or None, or else for classes that have kinds."""
    others = [shape for shape in shapes if shape is not type(None)]
    if len(others) == 1:
        only = _reader(others[0], whole)
        return lambda data: None if data is None else only(data)
    by_kind = _choice({_KINDS[shape]: _reader(shape, whole) for shape in others}, "a known kind")
    return lambda data: by_kind(_dict(data).get("kind"))(data)


def _record(shape: Any, whole: bool) -> _Reader:
    hints = get_type_hints(shape)
    fields = _fields_of(shape)
    readers = {field.name: _reader(hints[field.name], whole) for field in fields}
    required = {
        f.name
        for f in fields
        if (whole and not f.kw_only) or f.default is f.default_factory is dataclasses.MISSING
    }

    def read(data: Any) -> Any:
        values = {}
        for key, value in _dict(data).items():
            if key not in readers:
                if key == "kind" and shape in _KINDS:
                    continue
                raise Mismatch("not a known field", (key[:40],))
            try:
                values[key] = readers[key](value)
            except Mismatch as mismatch:
                raise mismatch.under(key) from None
        if not required <= values.keys():
            raise Mismatch("missing", (min(required - values.keys()),))
        try:
            return shape(**values)
        except Refusal as refusal:
            raise Mismatch(str(refusal)) from None

    return read
