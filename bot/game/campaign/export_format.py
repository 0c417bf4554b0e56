"""The export format, version 3. docs/export-format.md describes each field."""

from collections import Counter
from dataclasses import KW_ONLY, dataclass, field

from bot.rules.cards import Card
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.deck import Reason
from bot.rules.house import AS_WRITTEN, HouseRules
from bot.rules.weapons import Weapon

FORMAT = "highcard"
VERSION = 3
MAX_FILE_BYTES = 10 * 2**20  # Discord's limit
MAX_JSON_BYTES = 96 * 2**20  # unpacked
MAX_ENTRIES = 250_000  # and as many shuffles
MAX_RECORD_BYTES = 300_000
MAX_CAST_BYTES = 12 * 2**20  # characters, NPCs and weapons together, as commands load a whole list of them
MAX_PEOPLE = 10_000
CAST = ("characters", "npcs", "weapons")
SECTIONS = (*CAST, "history", "shuffles")


@dataclass(frozen=True)
class Person:
    id: str  # as text, since many JSON tools round numbers this large
    name: str


@dataclass(frozen=True)
class LoanRecord:
    to: str  # the borrower's id
    chosen: bool  # they play it in place of their own


@dataclass(frozen=True)
class CharacterRecord:
    name: str
    owner: Person
    active: bool
    sheet: Sheet
    _: KW_ONLY
    loan: LoanRecord | None = None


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
    outcome: str | None  # version 1 only. JSON of its own, kept as text: an import carries it along unread
    _: KW_ONLY
    names: list[NameRecord] = field(default_factory=list)
    holders: list[str] = field(default_factory=list)
    weight: int = 1
    channel: str | None = None  # the linked channel that it was played in, if not the home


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


Record = HouseRules | CharacterRecord | Creature | WeaponRecord | EntryRecord | ShuffleRecord


@dataclass(frozen=True)
class Summary:
    """What a file holds, in brief."""

    settings: HouseRules = AS_WRITTEN
    characters: int = 0
    npcs: int = 0
    weapons: int = 0
    history: int = 0
    shuffles: int = 0
    size: int = 0
    from_linked: int = 0  # entries


@dataclass
class Contents:
    """A running count of a file's records."""

    settings: HouseRules = AS_WRITTEN
    counts: Counter[str] = field(default_factory=Counter)  # by section
    sizes: Counter[str] = field(default_factory=Counter)  # in bytes, with no spacing
    people: set[int] = field(default_factory=set)
    from_linked: int = 0

    def note(self, section: str, record: Record, size: int) -> None:
        self.counts[section] += 1
        self.sizes[section] += size
        if isinstance(record, EntryRecord):
            named = (record.by.id, *record.others, *record.holders, *(name.id for name in record.names))
            self.people.update(map(int, named))
            self.from_linked += record.channel is not None
        elif isinstance(record, CharacterRecord | WeaponRecord):
            self.people.add(int(record.owner.id))
            if isinstance(record, CharacterRecord) and record.loan:
                self.people.add(int(record.loan.to))
        elif isinstance(record, HouseRules):
            self.settings = record

    @property
    def summary(self) -> Summary:
        return Summary(
            self.settings,
            size=self.size,
            from_linked=self.from_linked,
            **{section: self.counts[section] for section in SECTIONS},
        )

    @property
    def size(self) -> int:
        return self.sizes.total()

    @property
    def cast_size(self) -> int:
        return sum(self.sizes[section] for section in CAST)
