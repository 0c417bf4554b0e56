"""The bot can word every event, without a test having imported anything for it."""

import subprocess
import sys

_UNWORDED = """
import pkgutil, importlib
import bot.client, bot.game
from bot.game.core.events import Event
from bot.ui import results

worded = set(results._SENTENCES)
for module in pkgutil.walk_packages(bot.game.__path__, "bot.game."):
    importlib.import_module(module.name)

def leaves(shape):
    children = shape.__subclasses__()
    return [leaf for child in children for leaf in leaves(child)] if children else [shape]

print(*sorted(event.__name__ for event in leaves(Event) if event not in worded))
"""


def test_every_event_has_a_sentence_once_the_client_is_imported():
    run = subprocess.run([sys.executable, "-c", _UNWORDED], capture_output=True, text=True, check=True)
    assert run.stdout.split() == []
