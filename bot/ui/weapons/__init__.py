"""The messages and sentences for bot.game.weapons."""

from bot import released_names
from bot.on_demand import on_demand

__getattr__ = on_demand(__name__, released_names(__name__))
