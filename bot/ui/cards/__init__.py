"""The messages and sentences for bot.game.cards."""

from bot.on_demand import on_demand

__getattr__ = on_demand(__name__)
