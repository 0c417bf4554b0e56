"""Reading an export that anyone may have edited. It gives sound records, or a refusal with the cause."""

import json
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.game.campaign import export_checks
from bot.game.campaign.export_format import (
    CAST,
    FORMAT,
    MAX_CAST_BYTES,
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    MAX_JSON_BYTES,
    MAX_PEOPLE,
    SECTIONS,
    VERSION,
    CharacterRecord,
    Contents,
    EntryRecord,
    Record,
    ShuffleRecord,
    WeaponRecord,
)
from bot.game.campaign.json_stream import JsonPart, NotAnObject, Unreadable, parts_of, text_of
from bot.game.creatures.npcs import MAX_NPCS
from bot.game.creatures.player_characters import MAX_CHARACTERS
from bot.game.weapons.armoury import MAX_WEAPONS
from bot.rules.characters import Sheet
from bot.rules.creatures import Creature
from bot.rules.errors import Invalid, Refusal
from bot.rules.house import HouseRules
from bot.rules.parsing.tidying import fold, quoted, tidy_name
from bot.rules.printed_attacks import fitted
from bot.rules.weapons import Weapon
from bot.store.codec import Mismatch, convert, encode
from bot.store.format_1 import npc_of_1
from bot.store.format_2 import has_totals, with_effects_as_clauses

_ADVICE = "Use a file from /table export."
_SHAPES: dict[str, tuple[type[Record], int]] = {
    "characters": (CharacterRecord, MAX_CHARACTERS),
    "npcs": (Creature, MAX_NPCS),
    "weapons": (WeaponRecord, MAX_WEAPONS),
    "history": (EntryRecord, MAX_ENTRIES),
    "shuffles": (ShuffleRecord, MAX_ENTRIES),
}
_FIELDS = ("format", "version", "settings", *SECTIONS)
_MOST_PARTS = 3 * MAX_ENTRIES
_MOST_VALUES = 20_000  # in one record, which is counted before it is looked at


def check_size(size: int, filename: str = "") -> None:
    if size > MAX_FILE_BYTES:
        advice = _ADVICE if filename.lower().endswith(".gz") else "Gzip it, and attach the .json.gz."
        raise Invalid(f"That file is too large: an import is at most {MAX_FILE_BYTES // 2**20} MiB. {advice}")


def read_records(pieces: Iterable[bytes], contents: Contents) -> Iterator[tuple[str, Record] | None]:
    """Yield each record with its section's name, in the file's order, and None as a pause.

    The file is known to be sound only once this has ended.
    """
    try:
        yield from _Reading(contents).records(parts_of(text_of(pieces, MAX_JSON_BYTES)))
    except Unreadable as problem:
        raise Invalid(f"That file {problem}. {_ADVICE}") from None
    except NotAnObject:
        raise Invalid(f"That file is JSON, but not a highcard export. {_ADVICE}") from None
    except UnicodeEncodeError:
        raise Invalid(f"That file holds text that is not valid Unicode. {_ADVICE}") from None
    except UnicodeError:
        raise Invalid("That file is not Unicode text. Save it again as UTF-8.") from None
    except Mismatch as mismatch:
        problem_at = str(mismatch).encode(errors="replace").decode()[:400].rstrip(".")
        raise Invalid(f"That file has a mistake at {problem_at}. Nothing was imported.") from None


class _Reading:
    """One pass over a file. It checks what must hold between records, which can come in any order."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._head: dict[str, Any] = {}
        self._seen: set[Hashable] = set()
        self._owners: dict[str, str] = {}  # by character
        self._carried: list[tuple[int, str, str]] = []  # each weapon's place, character and owner
        self._sheets: dict[str, Sheet] = {}  # by character
        self._played: dict[str, Sheet] = {}  # by owner
        self._last_drawn = (-1, 0)  # the latest entry that any shuffle names, and that shuffle

    def records(self, parts: Iterable[JsonPart | None]) -> Iterator[tuple[str, Record] | None]:
        mistake = None
        for count, part in enumerate(parts):
            if part and part.place is None and part.key in ("format", "version"):
                self._head[part.key] = part.value
            try:
                yield self._record(part) if part and not mistake else None
            except Mismatch as found:
                mistake = found
            # A newer format is no mistake, and the file may say so only at its end.
            if mistake and (len(self._head) == 2 or count > _MOST_PARTS):
                break
        if self._head.get("format") != FORMAT:
            raise NotAnObject
        version = self._head.get("version")
        if isinstance(version, int) and version > VERSION:
            raise Invalid(
                f"That file is from a newer highcard (format {quoted(str(version))}; this one reads "
                f"{VERSION}). Ask whoever hosts the bot to upgrade it."
            )
        if mistake:
            raise mistake
        self._check_whole()

    def _require_first(self, key: Hashable, problem: str) -> None:
        if key in self._seen:
            raise Mismatch(problem)
        self._seen.add(key)

    def _record(self, part: JsonPart) -> tuple[str, Record] | None:
        try:
            record = self._field(part) if part.place is None else self._item(part.key, part.place, part.value)
            if record is None:
                return None
            self._contents.note(part.key, record, export_checks.check(record))
            self._check_among_others(record, part.place or 0)
        except (Mismatch, Refusal) as error:
            mismatch = error if isinstance(error, Mismatch) else Mismatch(str(error))
            if part.place is not None:
                mismatch = mismatch.under(part.place)
            raise mismatch.under(part.key[:40]) from None
        return part.key, record

    def _field(self, part: JsonPart) -> HouseRules | None:
        if part.key not in _FIELDS:
            raise Mismatch("not a known field")
        self._require_first(part.key, "given twice")
        if isinstance(part.value, list) != (part.key in SECTIONS):
            raise Mismatch("expected a list" if part.key in SECTIONS else "expected no list")
        if part.key == "version" and convert(int, part.value) not in range(1, VERSION + 1):
            raise Mismatch(f"expected {VERSION}")
        return convert(HouseRules, part.value, whole=True) if part.key == "settings" else None

    def _item(self, section: str, place: int, value: Any) -> Record:
        shape, limit = _SHAPES[section]
        if place == limit:
            raise Mismatch(f"more than {limit:,} of them")
        _check_count(value)
        if section in CAST:
            export_checks.check_any(value)
            value = _as_typed(value)
        if shape is Creature and isinstance(value, dict) and "sheet" not in value:
            value = _npc_of_version_1(value)
        elif shape is EntryRecord and isinstance(value, dict):
            value["by"] = _as_typed(value.get("by"), deep=False)
        if shape in (CharacterRecord, Creature):
            value = with_effects_as_clauses(value)
        return self._following_its_sheet(convert(shape, value, whole=True), value)

    def _following_its_sheet(self, record: Record, value: Any) -> Record:
        """Version 2 kept a book's attacks as totals. They now move with their bearer's sheet."""
        match record:
            case CharacterRecord():
                self._sheets[record.name] = record.sheet
                if record.active:
                    self._played[record.owner.id] = record.sheet
            case Creature() if any(map(has_totals, [value["weapon"], *value["spares"]])):
                spares = tuple(fitted(spare, record.sheet) for spare in record.spares)
                return replace(record, weapon=fitted(record.in_hand, record.sheet), spares=spares)
            case WeaponRecord() if has_totals(value["weapon"]):
                if record.character is not None and record.character not in self._sheets:
                    raise Mismatch(f"there is no character {quoted(record.character)} before it in the file")
                sheet = (
                    self._sheets[record.character]
                    if record.character
                    else self._played.get(record.owner.id, Sheet())
                )
                return replace(record, weapon=fitted(record.weapon, sheet))
        return record

    def _check_among_others(self, record: Record, place: int) -> None:
        contents = self._contents
        if len(contents.people) > MAX_PEOPLE:
            raise Mismatch(f"the file names more than {MAX_PEOPLE:,} people")
        if isinstance(record, EntryRecord):
            return
        if contents.cast_size > MAX_CAST_BYTES:
            raise Mismatch(f"characters, NPCs and weapons come to over {MAX_CAST_BYTES // 2**20} MiB")
        match record:
            case ShuffleRecord(draws=draws):
                drawn = ((draw.entry, place) for draw in draws if draw.entry is not None)
                self._last_drawn = max([self._last_drawn, *drawn])
            case CharacterRecord(name=name, owner=owner):
                self._require_first(("character", fold(name)), "two have the same name")
                self._owners[name] = owner.id
                if record.active:
                    self._require_first(("active", owner.id), "a player has two active")
                if record.loan and record.loan.chosen:
                    self._require_first(("chosen", record.loan.to), "a player has chosen two borrowed ones")
            case Creature(name=name):
                self._require_first(("npc", fold(name)), "two have the same name")
            case WeaponRecord(owner=owner, character=character):
                if character is not None:
                    self._carried.append((place, character, owner.id))
                if record.equipped:
                    self._require_first(("equipped", owner.id, character), "someone has two equipped")

    def _check_whole(self) -> None:
        for key in _FIELDS:
            if key not in self._seen:
                raise Mismatch("missing", (key,))
        for place, character, owner_id in self._carried:
            if self._owners.get(character) != owner_id:
                raise Mismatch(f"Its owner has no character {quoted(character)}", ("weapons", str(place)))
        last_entry, shuffle = self._last_drawn
        if last_entry >= self._contents.counts["history"]:
            raise Mismatch("A draw's entry is not in the history", ("shuffles", str(shuffle)))
        # Fields that were left out have their defaults now, so this can be more than the file was.
        if self._contents.size > MAX_JSON_BYTES:
            raise Unreadable(f"is too large: it comes to over {MAX_JSON_BYTES // 2**20} MiB")


def _check_count(record: Any) -> None:
    """Refuse a record with too many values, as time and memory go by the value and not by the byte."""
    waiting, count = [record], 0
    while waiting:
        value = waiting.pop()
        if type(value) in (dict, list):
            count += len(value)
            if count > _MOST_VALUES:
                raise Mismatch(f"too large: it holds more than {_MOST_VALUES:,} values")
            waiting += value.values() if type(value) is dict else value


def _as_typed(value: Any, *, deep: bool = True) -> Any:
    """Return JSON with its names tidied like typed ones, since editors respell accents and spaces."""
    if isinstance(value, list) and deep:
        return [_as_typed(item) for item in value]
    if not isinstance(value, dict):
        return value
    record = dict(value)
    for key, inner in value.items():
        if key in ("name", "character") and isinstance(inner, str):
            record[key] = tidy_name(inner[:1000])
        elif key == "skills" and isinstance(inner, dict):
            record[key] = {tidy_name(name[:1000]): bonus for name, bonus in inner.items()}
            if len(record[key]) < len(inner):
                raise Mismatch("two skills have the same name")
        elif deep and key not in ("notes", "counters"):  # whose keys are players' own words
            record[key] = _as_typed(inner)
    return record


@dataclass(frozen=True)
class _Npc1:
    name: str
    initiative: int
    ac: int
    hp: int
    attack: int
    saves: int
    weapon: Weapon


def _npc_of_version_1(value: dict[str, Any]) -> dict[str, Any]:
    """Convert a saved NPC, the only record whose shape has changed since version 1."""
    plain: dict[str, Any] = json.loads(encode(Creature("")))
    npc = npc_of_1(json.loads(encode(convert(_Npc1, value, whole=True))))
    return plain | npc | {"sheet": plain["sheet"] | npc["sheet"]}
