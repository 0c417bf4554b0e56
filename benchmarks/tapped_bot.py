"""The bot, which counts every tap however fast. A script taps faster than anyone could double-tap."""

import sys
from functools import partial

from bot import serve
from bot.cli import main
from bot.client import Highcard


def count_every_tap() -> None:
    vars(serve)["Highcard"] = partial(Highcard, reaction=0)


if __name__ == "__main__":
    count_every_tap()
    sys.exit(main())
