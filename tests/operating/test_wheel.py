import importlib.util
import subprocess
import sys
import zipfile

from bot.cli import main
from bot.rules.cards import DECK
from tests.operating.program import ROOT


def test_a_wheel_holds_every_module_the_migrations_and_the_54_cards(tmp_path):
    build = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, "."]
    if importlib.util.find_spec("hatchling"):
        build.append("--no-build-isolation")  # or else pip fetches it
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}

    patterns = ("bot/practice/page/*", "bot/**/*.py", "bot/**/*.sql", "cogs/**/*.py")
    sources = {path.relative_to(ROOT).as_posix() for pattern in patterns for path in ROOT.glob(pattern)}
    assert "bot/store/migrations/0001_tables.sql" in held
    assert held == sources | {f"bot/ui/art/card_{card.code}.png" for card in DECK}


def test_practice_without_its_extra_says_how_to_get_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["practice", "--no-browser"]) == 78
    assert "scripts/run practice" in capsys.readouterr().err
