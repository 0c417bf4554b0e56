"""`highcard practice`: the real bot in a simulated Discord, in the browser, with no account."""

from bot.practice.hosting import practice
from bot.practice.room import Room, card_assets, furnish

__all__ = ["Room", "card_assets", "furnish", "practice"]
