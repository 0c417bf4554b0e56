"""Makes a released module out of the table in `moves`, when a program imports it."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

from bot.released.moves import MODULES, NAMES


def _moved(module: str) -> dict[str, tuple[str, str]]:
    """For each old name, today's module and name."""
    return {
        name.partition("=")[0]: (home, name.rpartition("=")[2])
        for home, names in NAMES.get(module, {}).items()
        for name in names.split()
    }


def find(module: str, name: str) -> object:
    if moved := _moved(module).get(name):
        return getattr(import_module(f"bot.{moved[0]}"), moved[1])
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _Module(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        """A limit that is changed at its old path must change where the code reads it."""
        home, _ = _moved(self.__name__).get(name) or (MODULES.get(self.__name__), name)
        if name.isupper() and home:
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
        contents.update({name: find(path, name) for name in _moved(path)})
        if path.startswith("bot.play."):
            # Imported here, since the released rules must load without Discord.
            served = import_module("bot.released.action").served
            contents.update({name: served(value) for name, value in contents.items()})


def spec_for(module: str) -> ModuleSpec | None:
    if module == "bot.play" or module in MODULES or module in NAMES:
        return ModuleSpec(module, _Loader(), is_package=module == "bot.play")
    return None
