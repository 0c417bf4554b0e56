"""`highcard practice`: the real bot in a simulated Discord, in the browser, with no account."""

from bot.practice.hosting import practice
from bot.practice.room import Room, furnish

__all__ = ["Room", "furnish", "practice"]
