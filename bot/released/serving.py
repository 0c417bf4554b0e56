"""Makes a released module out of the table in `moves`, when a program imports it."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from bot.released.moves import MODULES, NAMES


def find(module: str, name: str) -> object:
    for home, names in NAMES.get(module, {}).items():
        if name in names.split():
            return getattr(import_module(f"bot.{home}"), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _Loader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        path, contents = module.__name__, vars(module)
        if home := MODULES.get(path):
            today = vars(import_module(f"bot.{home}"))
            contents.update({name: value for name, value in today.items() if not name.startswith("_")})
        for names in NAMES.get(path, {}).values():
            contents.update({name: find(path, name) for name in names.split()})
        if path.startswith("bot.play."):
            served = import_module(
                "bot.released.action"
            ).served  # here, as the rules must load without Discord
            contents.update({name: served(value) for name, value in contents.items()})


def spec_for(module: str) -> ModuleSpec | None:
    if module == "bot.play" or module in MODULES or module in NAMES:
        return ModuleSpec(module, _Loader(), is_package=module == "bot.play")
    return None
