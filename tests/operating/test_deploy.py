import re
import shutil
import subprocess
import sys

import pytest

from bot.cli import MISCONFIGURED, parser
from tests.operating.program import ROOT, environment, missing

DEPLOY = ROOT / "deploy"
DAY = 24 * 60 * 60


def setting(name):
    return re.search(rf"(?m)^{name}=(.*)$", (DEPLOY / "highcard.service").read_text())[1]


@pytest.fixture
def analyze(tmp_path):
    if not shutil.which("systemd-analyze"):
        missing("systemd-analyze")
    # It checks that each program exists, so the units are aimed at this checkout, by links
    # since its path may hold spaces.
    (tmp_path / "python").symlink_to(sys.executable)
    (tmp_path / "checkout").symlink_to(ROOT)
    for unit in DEPLOY.glob("highcard*.*"):
        text = unit.read_text().replace("/opt/highcard/.venv/bin/highcard", str(tmp_path / "python"))
        (tmp_path / unit.name).write_text(text.replace("/opt/highcard", str(tmp_path / "checkout")))

    def analyze(*arguments):
        command = ["systemd-analyze", *arguments[:-1], tmp_path / arguments[-1]]
        return subprocess.run(command, capture_output=True, text=True)

    return analyze


def test_systemd_accepts_every_line(analyze):
    done = analyze("verify", "highcard.service")
    assert done.returncode == 0, done.stderr
    assert "highcard" not in done.stdout + done.stderr  # an unknown key is only a warning


def test_systemd_rates_the_exposure_at_2_of_10_or_less(analyze):
    done = analyze("security", "--offline=yes", "--threshold=20", "highcard.service")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_program_takes_the_units_arguments():
    assert parser().parse_args(setting("ExecStart").split()[1:]).command == "serve"


class Service:
    """Calls the unit's hooks as systemd does, on a clock that only pretends."""

    def __init__(self, folder):
        self.folder, self.now = folder, 0
        for name, body in {"date": 'echo "$NOW"', "sleep": 'echo "slept $1"; exit "$CUT"'}.items():
            (folder / name).write_text(f"#!/bin/sh\n{body}\n")
            (folder / name).chmod(0o755)

    def hook(self, name, **variables):
        env = environment(RUNTIME_DIRECTORY=str(self.folder), NOW=str(self.now), **variables)
        env["PATH"] = f"{self.folder}:{env['PATH']}"
        program, argument = setting(name).split()
        command = [ROOT / program.removeprefix("/opt/highcard/"), argument]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    def run(self, seconds=0, result="exit-code", status=1):
        """How long the start was put off."""
        started = self.hook("ExecStartPre", CUT="0")
        self.now += seconds
        stopped = self.hook("ExecStopPost", SERVICE_RESULT=result, EXIT_STATUS=str(status))
        assert (started.returncode, stopped.returncode, started.stderr + stopped.stderr) == (0, 0, "")
        return sum(map(int, re.findall(r"slept (\d+)", started.stdout)))


@pytest.fixture
def service(tmp_path):
    return Service(tmp_path)


def test_a_crash_loop_backs_off_and_never_gives_up(service):
    waits = [service.run() for _ in range(10)]
    assert waits == [0, 5, 10, 20, 40, 80, 160, 320, 600, 600]
    assert max(waits) < int(setting("TimeoutStartSec"))
    assert (setting("Restart"), setting("StartLimitIntervalSec")) == ("always", "0")


@pytest.mark.parametrize("lives", [[0], [60], [*[0] * 7, 3600]])
def test_five_shards_stay_under_the_days_logins(service, lives):
    elapsed = logins = 0
    while elapsed < DAY and logins < 1000:
        life = lives[logins // 5 % len(lives)]
        elapsed += service.run(life) + life
        logins += 5
    assert logins < 1000


@pytest.mark.parametrize(
    ("ending", "wait"),
    [
        ({"seconds": 3600}, 5),
        ({"result": "success", "status": 0}, 0),
        ({"status": MISCONFIGURED}, 600),
        ({"result": "oom-kill", "status": "KILL"}, 40),
    ],
)
def test_the_wait_after_three_crashes_and_another_ending(service, ending, wait):
    for _ in range(3):
        service.run()
    service.run(**ending)
    assert service.run() == wait


def test_a_restart_cuts_the_wait_short(service):
    service.run(status=MISCONFIGURED)
    assert "slept" in service.hook("ExecStartPre", CUT="143").stdout
    service.hook("ExecStopPost", SERVICE_RESULT="signal")
    assert service.run() == 0
