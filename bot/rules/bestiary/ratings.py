from bot.rules.bestiary.rating import Rating

RATINGS: dict[str, Rating] = {}
