"""Everything that waits on Discord: answering interactions, and work in the background."""

from bot.on_demand import on_demand

__getattr__ = on_demand(__name__)
