"""Loading a subject's modules only when they are used, since few tables use the whole game."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec

_loaded = cache(import_module)


# importlib's own LazyLoader is not safe between threads before Python 3.11.9.
class _Later:
    def __init__(self, module: str) -> None:
        object.__setattr__(self, "module", module)

    def __getattribute__(self, name: str) -> object:
        return getattr(_loaded(object.__getattribute__(self, "module")), name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(_loaded(object.__getattribute__(self, "module")), name, value)


def on_demand(package: str, otherwise: Callable[[str], object] | None = None) -> Callable[[str], object]:
    """A package's `__getattr__`. With it, `from package import module` loads nothing until it is used."""

    def find(name: str) -> object:
        if name.isidentifier() and find_spec(f"{package}.{name}"):
            return _Later(f"{package}.{name}")
        if otherwise:
            return otherwise(name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
