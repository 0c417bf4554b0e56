"""Weapons built from cards, and their names."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.cards import JACK, Card, Suit
from bot.rules.errors import Illegal, Invalid


class Stat(StrEnum):
    ATTACKS = "attacks"
    DAMAGE = "damage"
    RANGE = "range"
    HIT = "hit"
    RADIUS = "radius"
    RELIABILITY = "reliability"


class Keyword(StrEnum):
    BLADED = "Bladed"
    RUGGED = "Rugged"
    UNBREAKABLE = "Unbreakable"
    PIERCING = "Piercing"
    BRUTAL = "Brutal"
    HEAVY = "Heavy"
    STEADY = "Steady"
    RAPID = "Rapid"
    TWINNED = "Twinned"
    SCOPED = "Scoped"
    SCATTERING = "Scattering"
    SHATTERING = "Shattering"


# Jack, queen, king.
_KEYWORDS: dict[Suit, tuple[Keyword, ...]] = {
    Suit.HEARTS: (Keyword.BLADED, Keyword.RUGGED, Keyword.UNBREAKABLE),
    Suit.SPADES: (Keyword.PIERCING, Keyword.BRUTAL, Keyword.HEAVY),
    Suit.CLUBS: (Keyword.STEADY, Keyword.RAPID, Keyword.TWINNED),
    Suit.DIAMONDS: (Keyword.SCOPED, Keyword.SCATTERING, Keyword.SHATTERING),
}


def keyword_of(card: Card, published_only: bool = False) -> Keyword | None:
    """Return the keyword that a face card gives, or None for any other card.

    `published_only` leaves just Bladed, the one keyword that the game's source gives.
    """
    if card.suit is None or card.value < JACK:
        return None
    keyword = _KEYWORDS[card.suit][card.value - JACK]
    return None if published_only and keyword is not Keyword.BLADED else keyword


@dataclass(frozen=True)
class Build:
    slots: dict[Stat, Card]
    counted: dict[Stat, int]  # the cards or suits behind each basic value
    basic: dict[Stat, int]
    final: dict[Stat, int]
    keywords: tuple[Keyword, ...]

    @property
    def reach(self) -> int:
        """The range in inches, with keywords counted."""
        return self.final[Stat.RANGE] + (4 if Keyword.SCOPED in self.keywords else 0)

    @property
    def spread(self) -> int:
        """The radius in inches, with keywords counted."""
        radius = self.final[Stat.RADIUS]
        if Keyword.SCATTERING in self.keywords:
            radius += 1
        if Keyword.SHATTERING in self.keywords:
            radius += 2
        return radius

    @property
    def never_hits(self) -> bool:
        return self.final[Stat.HIT] > 6

    @property
    def always_breaks(self) -> bool:
        return self.final[Stat.RELIABILITY] > 6 and Keyword.UNBREAKABLE not in self.keywords


def forge(slots: Mapping[Stat, Card], published_only: bool = False) -> Build:
    """Build a weapon from the card in each slot."""
    placed = {stat: slots[stat] for stat in Stat if stat in slots}
    cards = list(placed.values())
    if not cards:
        raise Invalid("A weapon needs at least one card. Try attacks:7C hit:JH range:3D.")
    for card in cards:
        if card.is_joker:
            raise Illegal("A weapon holds no jokers. Use any other card, such as 7C.")
        if cards.count(card) > 1:
            raise Illegal(f"The {card.name} is in two slots. Each card can be used once, as in 7C, JH, 3D.")

    suits = Counter(card.suit for card in cards)
    counted = {
        Stat.ATTACKS: max(suits.values()),
        Stat.DAMAGE: suits[Suit.SPADES],
        Stat.RANGE: len(suits),
        Stat.HIT: suits[Suit.CLUBS],
        Stat.RADIUS: suits[Suit.DIAMONDS],
        Stat.RELIABILITY: suits[Suit.HEARTS],
    }
    basic = counted | {
        Stat.DAMAGE: 1 + counted[Stat.DAMAGE],
        Stat.RANGE: 2 + 2 * counted[Stat.RANGE],
        Stat.HIT: max(5 - counted[Stat.HIT], 1),
        Stat.RELIABILITY: max(5 - counted[Stat.RELIABILITY], 1),
    }
    keywords = tuple(keyword for card in cards if (keyword := keyword_of(card, published_only)))
    return Build(placed, counted, basic, final_figures(basic, placed), keywords)


def final_figures(basic: dict[Stat, int], slots: Mapping[Stat, Card]) -> dict[Stat, int]:
    """Return the basic figures, with each replaced by the number card in its slot, if there is one."""
    return basic | {stat: card.value for stat, card in slots.items() if card.value < JACK}


# By the highest card, ace to king.
_LOOKS = (
    "Tiny",
    "Rusty",
    "Crooked",
    "Dusty",
    "Smoky",
    "Oiled",
    "Lucky",
    "Brass",
    "Grim",
    "Silver",
    "Blunt",
    "Gilded",
    "Royal",
)
# By the card in the first filled slot, ace to king.
_DEEDS = (
    "Whispering",
    "Spitting",
    "Rattling",
    "Barking",
    "Biting",
    "Howling",
    "Pummelling",
    "Scorching",
    "Splintering",
    "Thundering",
    "Slashing",
    "Wailing",
    "Roaring",
)
# By the sum of the cards, counted round the table.
_THINGS = (
    "Persuader",
    "Widowmaker",
    "Sidewinder",
    "Equaliser",
    "Undertaker",
    "Hornet",
    "Mule",
    "Preacher",
    "Devastator",
    "Buzzard",
    "Contraption",
    "Coyote",
    "Reckoner",
)


def three_word_name(build: Build) -> str:
    """Make up a name such as "Rusty Barking Mule". The same cards in the same slots give the same name."""
    values = [card.value for card in build.slots.values()]
    return f"{_LOOKS[max(values) - 1]} {_DEEDS[values[0] - 1]} {_THINGS[sum(values) % len(_THINGS)]}"
