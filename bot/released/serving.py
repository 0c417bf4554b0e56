"""Makes a released module out of the table in `moves`, when a program imports it."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from bot.released.moves import MODULES, NAMES


def find(module: str, name: str) -> object:
    for home, names in NAMES.get(module, {}).items():
        for old, _, new in (one.partition("=") for one in names.split()):
            if old == name:
                return getattr(import_module(f"bot.{home}"), new or old)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _Loader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        path, contents = module.__name__, vars(module)
        if home := MODULES.get(path):
            today = vars(import_module(f"bot.{home}"))
            contents.update({name: value for name, value in today.items() if not name.startswith("_")})
        for names in NAMES.get(path, {}).values():
            for old, _, _ in (one.partition("=") for one in names.split()):
                contents[old] = find(path, old)


def spec_for(module: str) -> ModuleSpec | None:
    if module == "bot.play" or module in MODULES or module in NAMES:
        return ModuleSpec(module, _Loader(), is_package=module == "bot.play")
    return None
