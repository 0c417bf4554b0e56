"""Makes a released module out of the table in `moves`, when a program imports it."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from bot.released.moves import MODULES, NAMES


def _home_of(module: str, name: str) -> str | None:
    return next((home for home, names in NAMES.get(module, {}).items() if name in names.split()), None)


def find(module: str, name: str) -> object:
    if home := _home_of(module, name):
        return getattr(import_module(f"bot.{home}"), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _Module(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """A limit that is changed at its old path must change where the code reads it."""
        if name.isupper() and (home := _home_of(self.__name__, name) or MODULES.get(self.__name__)):
            setattr(import_module(f"bot.{home}"), name, value)
        super().__setattr__(name, value)


class _Loader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        path, contents = module.__name__, vars(module)
        if home := MODULES.get(path):
            today = vars(import_module(f"bot.{home}"))
            contents.update({name: value for name, value in today.items() if not name.startswith("_")})
        for names in NAMES.get(path, {}).values():
            contents.update({name: find(path, name) for name in names.split()})
        if path.startswith("bot.play."):
            # Imported here, since the released rules must load without Discord.
            served = import_module("bot.released.action").served
            contents.update({name: served(value) for name, value in contents.items()})


def spec_for(module: str) -> ModuleSpec | None:
    if module == "bot.play" or module in MODULES or module in NAMES:
        return ModuleSpec(module, _Loader(), is_package=module == "bot.play")
    return None
