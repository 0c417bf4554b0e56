"""A quick way to change a frozen record."""

from typing import TypeVar

T = TypeVar("T")


def changed(record: T, **fields: object) -> T:
    """Like `dataclasses.replace`, but with no call to `__init__`, which a forecast cannot afford."""
    copy = object.__new__(type(record))
    figures = copy.__dict__
    figures.update(record.__dict__)
    figures.update(fields)
    return copy
