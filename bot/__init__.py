"""highcard: a Discord bot for an RPG played with a deck of cards."""
