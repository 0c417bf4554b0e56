"""Three-word names for card-built weapons."""

from bot.rules.forge import Build

# By the highest card, ace to king.
_LOOKS = (
    *("Tiny", "Rusty", "Crooked", "Dusty", "Smoky", "Oiled", "Lucky"),
    *("Brass", "Grim", "Silver", "Blunt", "Gilded", "Royal"),
)
# By the card in the first filled slot, ace to king.
_DEEDS = (
    *("Whispering", "Spitting", "Rattling", "Barking", "Biting", "Howling", "Pummelling"),
    *("Scorching", "Splintering", "Thundering", "Slashing", "Wailing", "Roaring"),
)
# By the sum of the cards, counted round the table.
_THINGS = (
    *("Persuader", "Widowmaker", "Sidewinder", "Equaliser", "Undertaker", "Hornet", "Mule"),
    *("Preacher", "Devastator", "Buzzard", "Contraption", "Coyote", "Reckoner"),
)


def name_of(build: Build) -> str:
    values = [card.value for card in build.slots.values()]
    return f"{_LOOKS[max(values) - 1]} {_DEEDS[values[0] - 1]} {_THINGS[sum(values) % len(_THINGS)]}"
