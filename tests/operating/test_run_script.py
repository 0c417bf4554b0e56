"""scripts/run picks the command. Its set-up and the program are stand-ins that print their arguments."""

import shlex
import shutil
import subprocess
import sys

import pytest

from tests.operating.program import ROOT, environment


@pytest.mark.parametrize(
    ("arguments", "token", "calls"),
    [
        ([], "", ["setup", "setup practice", "highcard practice"]),
        (["--no-browser"], "", ["setup", "setup practice", "highcard practice --no-browser"]),
        ([], "not.a.token", ["setup", "highcard serve"]),
        (["doctor"], "", ["setup", "highcard doctor"]),
        (["--help"], "", ["setup", "highcard --help"]),
    ],
)
def test_it_serves_with_a_token_and_practises_without(tmp_path, arguments, token, calls):
    for name, line in {
        "scripts/setup": 'echo setup "$@"',
        ".venv/bin/highcard": 'echo highcard "$@"',
        ".venv/bin/python": f'exec {shlex.quote(sys.executable)} "$@"',
    }.items():
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)
    command = [shutil.copy(ROOT / "scripts/run", tmp_path / "scripts"), *arguments]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment(DISCORD_TOKEN=token), capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()) == (0, calls), done.stderr
