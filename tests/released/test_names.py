"""Every name of version 1.0.0 is at its old path, and takes the calls that it took."""

import inspect
import subprocess
import sys
from dataclasses import fields, is_dataclass
from importlib import import_module

import pytest

from scripts.keep_signatures import NAMES, function_of

RELEASED = [line.split(":") for line in NAMES.read_text("utf-8").split()]
SIGNATURES = NAMES.with_name("python-signatures.txt").read_text("utf-8").splitlines()


def _has(module, name):
    try:
        return hasattr(import_module(module), name)
    except ModuleNotFoundError:
        return False


def test_every_released_name_can_be_imported():
    assert len(RELEASED) == 787
    assert [f"{module}:{name}" for module, name in RELEASED if not _has(module, name)] == []


def _fault_in(released, function):
    """Why a call that was right for the released signature could fail or land on another argument."""
    old = inspect.signature(eval(f"lambda {released.removesuffix(' async')[1:-1]}: None")).parameters.values()
    new = inspect.signature(function)
    if released.endswith(" async") != inspect.iscoroutinefunction(function):
        return "only one of them is a coroutine"
    named = [one for one in old if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    placed = [one.name for one in named if one.kind is not one.KEYWORD_ONLY]
    by_place = {one.name: one.name for one in named if one.kind is one.POSITIONAL_ONLY}
    try:
        new.bind(*by_place, **{o.name: 0 for o in named if o.default is o.empty and o.name not in by_place})
        new.bind(*by_place, **{o.name: 0 for o in named if o.name not in by_place})
        landed = new.bind(*placed, **{o.name: o.name for o in named if o.name not in placed}).arguments
    except TypeError as error:
        return str(error)
    if any(landed.get(name, name) != name for name in placed):
        return "the arguments are in another order"
    if {one.kind for one in old if one not in named} - {one.kind for one in new.parameters.values()}:
        return "it no longer takes any number of arguments"
    return None


def _fault_of(line):
    path, _, released = line.partition(" ")
    module, _, dotted = path.partition(":")
    name, _, member = dotted.partition(".")
    if not _has(module, name):
        return "it is gone"
    value = getattr(import_module(module), name)
    if member and not hasattr(value, member):
        return None if is_dataclass(value) and member in [one.name for one in fields(value)] else "it is gone"
    return _fault_in(released, function_of(getattr(value, member) if member else value)) if released else None


def test_every_released_call_is_still_accepted():
    assert [f"{line}: {fault}" for line in SIGNATURES if (fault := _fault_of(line))] == []


@pytest.mark.parametrize("today", [lambda b, a=0: 0, lambda a, b: 0, lambda a, c=0: 0, lambda a, *, b=0: 0])
def test_a_changed_signature_is_noticed(today):
    assert _fault_in("(a, b=...)", today)
    assert not _fault_in("(a, b=...)", lambda a, b=0, c=0: 0)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("bot.play.nothing")
    assert not hasattr(import_module("bot.ui.weapons"), "nothing")


def _loaded_by(code):
    command = [sys.executable, "-c", f"import sys\n{code}\nprint(*sys.modules)"]
    return subprocess.check_output(command, cwd=NAMES.parents[2], text=True).split()


def test_the_bot_itself_loads_none_of_this():
    code = (
        "import importlib, bot.cli, bot.client, pkgutil\n"
        "[importlib.import_module(one.name) for one in pkgutil.walk_packages(bot.ui.__path__, 'bot.ui.')]\n"
        "[importlib.import_module(cog) for cog in bot.client.EXTENSIONS]"
    )
    assert "bot.released" not in _loaded_by(code)


def test_the_released_rules_still_need_no_library():
    loaded = _loaded_by("import bot.rules.fight, bot.rules.turns")
    assert "bot.released" in loaded
    assert {"discord", "aiosqlite"}.isdisjoint(loaded)
