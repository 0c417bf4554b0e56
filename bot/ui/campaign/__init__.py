"""The messages and sentences for bot.game.campaign."""
