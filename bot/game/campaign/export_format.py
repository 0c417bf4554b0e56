"""The export format, version 2. docs/export-format.md describes each field."""

from dataclasses import KW_ONLY, dataclass, field

from bot.rules.cards import Card
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.deck import Reason
from bot.rules.house import HouseRules
from bot.rules.weapons import Weapon

FORMAT, VERSION = "highcard", 2
MAX_FILE_BYTES = 10 * 2**20  # Discord's limit
MAX_JSON_BYTES = 24 * 2**20  # unpacked; reading more would not fit a small host's memory


@dataclass(frozen=True)
class Person:
    id: str  # as text, since many JSON tools round numbers this large
    name: str


@dataclass(frozen=True)
class CharacterRecord:
    name: str
    owner: Person
    active: bool
    sheet: Sheet


@dataclass(frozen=True)
class WeaponRecord:
    owner: Person
    character: str | None
    equipped: bool
    weapon: Weapon


@dataclass(frozen=True)
class NameRecord:
    """The part of a summary that is one person's."""

    id: str
    start: int
    end: int
    stand_in: str


@dataclass(frozen=True)
class EntryRecord:
    version: int
    at: int
    by: Person
    kind: str
    summary: str
    hands: list[list[str]]
    shuffles: list[str]
    luck: list[list[int]]
    others: dict[str, list[str]]
    secret: bool
    undone: bool
    place: str
    message: str | None
    outcome: str | None  # JSON of its own, kept as text: an import carries it along unread
    _: KW_ONLY
    names: list[NameRecord] = field(default_factory=list)
    holders: list[str] = field(default_factory=list)
    weight: int = 1


@dataclass(frozen=True)
class DrawRecord:
    entry: int | None  # an index into the history
    cards: int


@dataclass(frozen=True)
class ShuffleRecord:
    salt: str
    cards: tuple[Card, ...]
    reason: Reason
    secret: bool
    draws: list[DrawRecord]


@dataclass(frozen=True)
class Campaign:
    format: str
    version: int
    settings: HouseRules
    characters: list[CharacterRecord]
    npcs: list[Creature]
    weapons: list[WeaponRecord]
    history: list[EntryRecord]
    shuffles: list[ShuffleRecord]  # retired ones only
