import importlib
import logging
import re
from pathlib import Path

import pytest

from bot.client import Highcard
from bot.practice import furnish
from bot.relay.cog import route_tap
from bot.settings import Settings
from bot.ui.taps import every_tap

pytest.register_assert_rewrite("tests.game", "tests.limits")

from tests.game import Game, assert_whole_decks  # noqa: E402
from tests.limits import check_request  # noqa: E402
from tests.stacking import Loaded  # noqa: E402

_offered, _used = {f"tap {tap}" for tap in every_tap().values()}, set()


def pytest_addoption(parser):
    parser.addoption("--every-command", action="store_true", help="fail if a command or a tap went untested")


def pytest_runtest_logreport(report):
    properties = dict(report.user_properties)
    _offered.update(properties.get("offered", ()))
    # These two reach every command by themselves, and neither judges what it says.
    if not report.nodeid.startswith(("tests/properties/", "tests/test_who_may.py")):
        _used.update(properties.get("used", ()))


def pytest_sessionfinish(session):
    config = session.config
    if config.getoption("every_command") and not hasattr(config, "workerinput") and _offered - _used:
        print(f"\nNever tested: {', '.join(sorted(_offered - _used))}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True, scope="session")
def no_settings_of_the_developers():
    """Above all their token, with which a test might reach Discord."""
    example = (Path(__file__).parent.parent / ".env.example").read_text("utf-8")
    names = re.findall(r"(?m)^(?:# ?)?([A-Z_]+)=", example)
    assert "DISCORD_TOKEN" in names
    with pytest.MonkeyPatch.context() as patch:
        for name in names:
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def settings(tmp_path):
    return Settings(database_path=tmp_path / "highcard.db")


@pytest.fixture
def rng():
    return Loaded()


async def _load_imported(client, name):
    await importlib.import_module(name).setup(client)


@pytest.fixture
def simcord_bot(settings, rng, monkeypatch):
    # discord.py would run every cog's module again for each test. The process tests use its own loader.
    monkeypatch.setattr(Highcard, "load_extension", _load_imported)
    return Highcard(settings, rng=rng, pause=0, reaction=0)


@pytest.fixture
async def game(simcord_env, settings, rng, caplog, request, monkeypatch):
    """After each test: every request fitted Discord, nothing logged an error, and no card was lost."""
    played = Game(simcord_env, await furnish(simcord_env, ("Ann", "Ben", "Cat", "Dan")), settings, rng)

    async def note_and_route(interaction):
        played.tapped += interaction.data["custom_id"].split(":")[1:2]
        await route_tap(interaction)

    monkeypatch.setattr("bot.client.route_tap", note_and_route)
    yield played
    await played.bot.db.close()
    commands = [
        command.qualified_name
        for command in played.bot.tree.walk_commands()
        if not hasattr(command, "commands")
    ]
    used = [*played.typed, *(f"tap {tap}" for tap in played.tapped)]
    request.node.user_properties += [("offered", commands), ("used", used)]

    records = caplog.get_records("setup") + caplog.get_records("call")
    errors = [caplog.handler.format(record) for record in records if record.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_an_error"), "\n".join(errors)
    for sent in simcord_env.http_requests:
        check_request(sent)
    assert_whole_decks(settings.database_path)
