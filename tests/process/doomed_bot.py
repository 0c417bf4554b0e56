"""The bot, which kills itself inside a job's slice once the query in the file `doom` is true."""

import os
import signal
import sys
from pathlib import Path

from benchmarks.tapped_bot import count_every_tap
from bot.cli import main
from bot.store import slices

_run_next, _DOOM = slices.Slices.run_next, Path("doom")


def _run_or_die(self, db):
    _run_next(self, db)
    if _DOOM.exists() and db.execute(_DOOM.read_text()).fetchone()[0]:
        _DOOM.unlink()
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    slices.SLICE_SECONDS, slices.Slices.run_next = 0, _run_or_die
    count_every_tap()
    sys.exit(main())
