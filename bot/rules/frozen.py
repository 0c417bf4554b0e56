"""Frozen dataclasses that take little memory, and quick ways to make and copy them."""

from dataclasses import FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


def _refuse(self: Any, name: str) -> None:
    """A subclass that is no dataclass may have attributes of its own."""
    if name in self.__dataclass_fields__ or "__dataclass_fields__" in vars(type(self)):
        raise FrozenInstanceError(f"cannot change field {name!r}")


def _setattr(self: object, name: str, value: object) -> None:
    _refuse(self, name)
    object.__setattr__(self, name, value)


def _delattr(self: object, name: str) -> None:
    _refuse(self, name)
    object.__delattr__(self, name)


def _equal(self: Any, other: Any) -> Any:
    return self._compared(self) == self._compared(other) if type(other) is type(self) else NotImplemented


def _hash(self: Any) -> int:
    return hash(self._compared(self))


def _repr(self: Any) -> str:
    shown = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


_SHARED = {"__eq__": _equal, "__hash__": _hash, "__repr__": _repr}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(shape: type[T]) -> type[T]:
    """`@dataclass(frozen=True)`, but sharing the methods that it would compile anew for every class."""
    made: Any = dataclass(frozen=True, eq=False, repr=False)(shape)
    made.__setattr__, made.__delattr__ = _setattr, _delattr
    made._compared = attrgetter("__class__", *(one.name for one in fields(made) if one.compare))
    for name, method in _SHARED.items():
        if vars(made).get(name) is None:
            setattr(made, name, method)
    return shape


def changed(original: T, **values: object) -> T:
    """Like `dataclasses.replace`, but with no call to `__init__`, which a forecast cannot afford."""
    copy = _new(type(original))
    # A whole new dict: Python 3.11 reads fields four times slower from one that was filled by `update`.
    _set(copy, "__dict__", {**original.__dict__, **values})
    return copy


def quick(shape: type[T]) -> type[T]:
    """Goes above `@frozen`, whose `__init__` makes a call for every field."""
    made: Any = shape
    names, careful = made.__match_args__, made.__init__
    count = len(made.__dataclass_fields__)

    def init(self: T, *values: object, **named: object) -> None:
        if len(values) == count and not named:
            _set(self, "__dict__", dict(zip(names, values)))  # noqa: B905
        else:
            careful(self, *values, **named)

    made.__init__ = init
    return shape
