"""Fights: joining, turns, attacks, and what the tracker and the controls offer."""

from bot.on_demand import on_demand

__getattr__ = on_demand(__name__)
