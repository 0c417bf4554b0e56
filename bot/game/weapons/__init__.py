"""Weapons of both kinds: finding, keeping and forging them."""

from bot.on_demand import on_demand

__getattr__ = on_demand(__name__)
