"""Characters and NPCs: their sheets, hit points and conditions."""

from bot.on_demand import on_demand

__getattr__ = on_demand(__name__)
