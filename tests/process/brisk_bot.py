"""The bot, without the two seconds that it leaves between a tracker's edits, and counting every fast tap."""

import sys
from functools import partial

from bot import serve
from bot.cli import main

if __name__ == "__main__":
    serve.Highcard = partial(serve.Highcard, pause=0.05, reaction=0)
    sys.exit(main())
