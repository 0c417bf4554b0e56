"""The messages and sentences for bot.game.weapons."""

from bot import released_names

__getattr__ = released_names(__name__)
