"""What the deck decides: checks, saves, calls for them, secrets and odds."""

from bot.on_demand import on_demand

__getattr__ = on_demand(__name__)
