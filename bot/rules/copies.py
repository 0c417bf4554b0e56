"""Quick ways to make and change frozen records, for what a forecast does at every turn."""

from typing import Any, TypeVar

T = TypeVar("T")


def changed(record: T, **fields: object) -> T:
    """Like `dataclasses.replace`, but with no call to `__init__`, which a forecast cannot afford."""
    copy = object.__new__(type(record))
    figures = copy.__dict__
    figures.update(record.__dict__)
    figures.update(fields)
    return copy


def quick(shape: type[T]) -> type[T]:
    """Goes above `@dataclass(frozen=True)`, whose `__init__` makes a call for every field."""
    record: Any = shape
    names, careful = record.__match_args__, record.__init__
    count = len(record.__dataclass_fields__)

    def init(self: T, *values: object, **named: object) -> None:
        if len(values) == count and not named:
            self.__dict__.update(zip(names, values))  # noqa: B905
        else:
            careful(self, *values, **named)

    record.__init__ = init
    return shape
