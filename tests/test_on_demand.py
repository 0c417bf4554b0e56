"""Modules load when first used. Tests share a process that has loaded them all, so these check the tables
by which a fresh process finds its way."""

import ast
import importlib
import inspect
import pkgutil

import pytest

import bot.game
import bot.ui
from bot import kinds
from bot.game.campaign.jobs import Task
from bot.game.core.events import Draw, Notice
from bot.on_demand import on_demand
from bot.store.prompts import Prompts
from bot.ui.results import twin_of


def modules_of(package):
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(one.name) for one in found]


@pytest.mark.parametrize(
    ("listed", "base"), [(kinds.DRAWS, Draw), (kinds.TASKS, Task), (kinds.PROMPTS, Prompts)]
)
def test_every_stored_kind_is_listed(listed, base):
    defined = {
        one.kind: one
        for module in modules_of(bot.game)
        for one in vars(module).values()
        if type(one) is base or (inspect.isclass(one) and issubclass(one, base) and one is not base)
    }
    assert {kind: kinds.defined_at(home) for kind, home in listed.items()} == defined


def test_each_result_is_worded_by_its_modules_twin():
    worded = [
        (shape, module.__name__)
        for module in modules_of(bot.ui)
        for node in ast.walk(ast.parse(inspect.getsource(module)))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("shows", "tells")
        for shape in eval(f"[{', '.join(map(ast.unparse, node.args))}]", vars(module))
    ]
    assert worded
    assert [one for one in worded if twin_of(one[0].__module__) != one[1]] == [(Notice, "bot.ui.results")]


def test_a_module_is_run_at_its_first_use(tmp_path, monkeypatch):
    (tmp_path / "saloon").mkdir()
    (tmp_path / "saloon" / "piano.py").write_text("raise RuntimeError('played')")
    monkeypatch.syspath_prepend(tmp_path)
    piano = on_demand("saloon")("piano")
    with pytest.raises(RuntimeError, match="played"):
        _ = piano.keys
    with pytest.raises(AttributeError, match="banjo"):
        on_demand("saloon")("banjo")
