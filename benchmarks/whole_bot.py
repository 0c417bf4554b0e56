"""The bot with all of its modules loaded, as it is once every feature has been used."""

import pkgutil
import sys
from importlib import import_module

from bot.cli import main

if __name__ == "__main__":
    for package in map(import_module, ("bot.rules", "bot.store", "bot.game", "bot.ui", "bot.relay")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    sys.exit(main())
