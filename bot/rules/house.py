"""House rules. Every default is the rule as written."""

from dataclasses import KW_ONLY, dataclass, field, fields, replace
from enum import StrEnum
from typing import TypeVar

R = TypeVar("R", bound=StrEnum)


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


class EnemyAc(StrEnum):
    SHOWN = "shown"
    HIDDEN = "hidden"


class Dying(StrEnum):
    WAIT = "wait"
    BLEED = "bleed"


class Ammunition(StrEnum):
    FREE = "free"
    COUNTED = "counted"


class Keywords(StrEnum):
    ALL = "all"
    PUBLISHED = "published"


class Saving(StrEnum):
    HAND = "hand"
    BLACKJACK = "blackjack"


def _rule(about: str, meanings: dict[R, str]) -> R:
    """Declare a house rule as a field, with the words for its option and for each of its values.

    The first value in `meanings` is the default.
    """
    return field(default=next(iter(meanings)), metadata={"about": about, "meanings": meanings})


@dataclass(frozen=True)
class HouseRules:
    shuffle: Shuffling = _rule(
        "When to shuffle: when the pile is empty, also after a joker, or before every action",
        {
            Shuffling.EMPTY: "the deck is shuffled when the pile runs out",
            Shuffling.JOKER: "the deck is also shuffled after an action that showed a joker",
            Shuffling.ALWAYS: "the deck is shuffled before every action but a blackjack hit",
        },
    )
    rounding: Rounding = _rule(
        "Which hand a DC between two hands needs",
        {
            Rounding.UP: "a DC between two hands rounds up, so 11 needs two pair",
            Rounding.NEAREST: "a DC between two hands goes to the nearer, so 12 needs a pair and 13 two pair",
            Rounding.DOWN: "a DC between two hands rounds down, so 14 needs a pair",
        },
    )
    dice: Dice = _rule(
        "Whether ranks over and the cap count one die, or all of them",
        {
            Dice.WRITTEN: "ranks over and the cap count one die, however many the weapon has",
            Dice.SCALED: "ranks over and the cap count all the weapon's dice",
        },
    )
    natural_20: Doubling = _rule(
        "Whether a natural 20 doubles damage after the cap or before it",
        {
            Doubling.AFTER_CAP: "a natural 20 doubles damage after the cap",
            Doubling.BEFORE_CAP: "a natural 20 doubles damage, but not past the cap",
        },
    )
    initiative: Dealing = _rule(
        "Whether hands are kept, or dealt again each round",
        {
            Dealing.KEPT: "initiative hands are kept for the whole fight",
            Dealing.EACH_ROUND: "initiative is dealt again each round",
        },
    )
    cards: Faces = _rule(
        "Whether cards are shown as pictures, or as text for screen readers",
        {
            Faces.EMOJI: "cards are shown as pictures",
            Faces.TEXT: "cards are shown as text, for screen readers",
        },
    )
    _: KW_ONLY
    enemy_ac: EnemyAc = _rule(
        "Whether an attack on an NPC shows the hand that it needed",
        {
            EnemyAc.SHOWN: "an attack shows the hand that it needed",
            EnemyAc.HIDDEN: "an attack on an NPC gives the verdict and the damage, but not the AC",
        },
    )
    dying: Dying = _rule(
        "Whether a dying character waits, or turns a card each round",
        {
            Dying.WAIT: "a dying character waits for help",
            Dying.BLEED: "a dying character turns a card each round, and is stable or loses 1 hit point",
        },
    )
    ammunition: Ammunition = _rule(
        "Whether shots are counted, and guns reloaded",
        {
            Ammunition.FREE: "no gun runs dry",
            Ammunition.COUNTED: "shots are counted, and reloading takes a turn",
        },
    )
    keywords: Keywords = _rule(
        "Whether every face card adds a keyword to a new weapon, or only Bladed",
        {
            Keywords.ALL: "every face card gives a new weapon a keyword",
            Keywords.PUBLISHED: "Bladed is the only keyword that a new weapon can get",
        },
    )
    saves: Saving = _rule(
        "Whether a save against a power is a poker hand, drawn at once, or a hand of blackjack",
        {
            Saving.HAND: "a save against a power is a hand, drawn at once",
            Saving.BLACKJACK: "a save against a power is blackjack, and players play their own",
        },
    )

    def tuned(self) -> "HouseRules":
        """Return these rules with the recommended rounding, dice and shuffling."""
        return replace(self, rounding=Rounding.NEAREST, dice=Dice.SCALED, shuffle=Shuffling.JOKER)

    def as_written(self) -> "HouseRules":
        """Return these rules with every rule of the game back at its default."""
        # Text cards are for a reader's eyes, and no rule of the game.
        return HouseRules(cards=self.cards)


AS_WRITTEN = HouseRules()
RULES = {rule.name: rule.metadata for rule in fields(HouseRules)}
