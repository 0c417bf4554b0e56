"""The bot, with a day so short that its first sweep comes after five seconds, not an hour."""

import sys

from bot.cli import main
from bot.relay import sweeper

if __name__ == "__main__":
    vars(sweeper)["DAY"] = 5 * 24
    sys.exit(main())
