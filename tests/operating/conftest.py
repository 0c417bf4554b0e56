import time

import pytest

from bot.settings import Settings
from tests.operating.program import played


@pytest.fixture
def database(tmp_path):
    return played(tmp_path / "highcard.db")


@pytest.fixture
def host(tmp_path):
    """The settings of a bot in the test's folder."""
    return Settings(database_path=tmp_path / "highcard.db")


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on, by a number of seconds."""
    real_time, waited = time.time, []
    monkeypatch.setattr(time, "time", lambda: real_time() + sum(waited))
    return waited.append
