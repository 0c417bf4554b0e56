"""highcard: a Discord bot for an RPG played with a deck of cards."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec

_SERVING = "bot.released.serving"


class _ReleasedModules:
    """Python asks this last, so bot.released is loaded only by a program that imports an old path."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_ours = name.startswith("bot.") and name.count(".") <= 2 and not name.startswith("bot.released")
        return import_module(_SERVING).spec_for(name) if is_ours else None


def released_names(module: str) -> Callable[[str], object]:
    """The `__getattr__` of a module that a released name has left."""

    def find(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return import_module(_SERVING).find(module, name)

    return find


sys.meta_path.append(_ReleasedModules)
