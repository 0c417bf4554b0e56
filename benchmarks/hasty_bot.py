"""The bot, which sweeps five seconds after it starts, and backs up when the file `back-up-now` appears."""

import sys
from pathlib import Path

from benchmarks.tapped_bot import count_every_tap
from bot import backup
from bot.cli import main
from bot.relay import sweeper
from bot.settings import Settings
from standin.process import until

BACKUP_CUE = "back-up-now"
_back_up_daily = backup.back_up_daily


async def _back_up_on_cue(settings: Settings) -> None:
    await until(Path(BACKUP_CUE).exists, patience=600)
    await _back_up_daily(settings)


if __name__ == "__main__":
    vars(sweeper)["DAY"] = 5 * 24  # the first sweep comes a 24th of a day in
    backup.back_up_daily = _back_up_on_cue
    count_every_tap()
    sys.exit(main())
