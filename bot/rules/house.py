"""House rules. Every default is the rule as written."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Shuffling(StrEnum):
    EMPTY = "empty"
    JOKER = "joker"
    ALWAYS = "always"


class Rounding(StrEnum):
    UP = "up"
    NEAREST = "nearest"
    DOWN = "down"


class Dice(StrEnum):
    WRITTEN = "written"
    SCALED = "scaled"


class Doubling(StrEnum):
    AFTER_CAP = "after-cap"
    BEFORE_CAP = "before-cap"


class Dealing(StrEnum):
    KEPT = "kept"
    EACH_ROUND = "each-round"


class Faces(StrEnum):
    EMOJI = "emoji"
    TEXT = "text"


@dataclass(frozen=True)
class HouseRules:
    shuffle: Shuffling = Shuffling.EMPTY
    rounding: Rounding = Rounding.UP
    dice: Dice = Dice.WRITTEN
    natural_20: Doubling = Doubling.AFTER_CAP
    initiative: Dealing = Dealing.KEPT
    cards: Faces = Faces.EMOJI

    def tuned(self) -> "HouseRules":
        return replace(self, rounding=Rounding.NEAREST, dice=Dice.SCALED, shuffle=Shuffling.JOKER)

    def as_written(self) -> "HouseRules":
        # Text cards are for a reader's eyes, and no rule of the game.
        return HouseRules(cards=self.cards)


AS_WRITTEN = HouseRules()
