"""Gives today's classes their released members, for objects that the product makes and an old caller uses."""

from collections.abc import Callable
from typing import Any, TypeVar

C = TypeVar("C", bound=type)


def extends(today: type, *, replacing: str = "") -> Callable[[C], C]:
    """Copies the public members of the class below onto `today`, once an old path has been imported."""

    def extend(members: C) -> C:
        for name, member in vars(members).items():
            if not name.startswith("_"):
                assert name in replacing.split() or not hasattr(today, name), f"{today} has its own {name}"
                setattr(today, name, member)
        return members

    return extend


class StandsFor(type):
    """For a subclass that only has an older constructor: whatever is of its base is of it too."""

    def __instancecheck__(cls, instance: Any) -> bool:
        return isinstance(instance, cls.__mro__[1])
