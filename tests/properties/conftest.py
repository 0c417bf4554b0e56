"""After a long run, says what the random player never managed, since that went unjudged."""

from collections import Counter

import pytest

_LONG_RUN = 50


def pytest_terminal_summary(terminalreporter):
    reports = [
        report for outcome in ("passed", "failed") for report in terminalreporter.stats.get(outcome, [])
    ]
    walks = [found for report in reports if "playable" in (found := dict(report.user_properties))]
    if len(walks) < _LONG_RUN:
        return
    tried, succeeded = (
        Counter(name for walk in walks for name in walk[key]) for key in ("tried", "succeeded")
    )
    never = [f"{name} ({tried[name]} tries)" for name in walks[0]["playable"] if not succeeded[name]]
    terminalreporter.section("random play")
    terminalreporter.line(f"{len(walks)} seeds: {succeeded.total():,} of {tried.total():,} moves succeeded.")
    terminalreporter.line(f"Never succeeded: {', '.join(never) or 'nothing'}")


@pytest.fixture(autouse=True)
def short_forecasts(monkeypatch):
    monkeypatch.setattr("bot.relay.simulations.FIGHTS", 3)
    monkeypatch.setattr("bot.relay.simulations.SAMPLES", 200)
