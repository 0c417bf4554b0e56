"""What lasts between evenings: GMs, house rules, the history, exports and privacy."""

from bot.on_demand import on_demand

__getattr__ = on_demand(__name__)
