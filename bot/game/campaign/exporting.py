"""A campaign as a file, written a record at a time."""

import gzip
import tempfile
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import IO

from bot.game.campaign import export_checks
from bot.game.campaign.export_format import (
    FORMAT,
    MAX_CAST_BYTES,
    MAX_ENTRIES,
    MAX_FILE_BYTES,
    MAX_JSON_BYTES,
    MAX_PEOPLE,
    VERSION,
    CharacterRecord,
    Contents,
    DrawRecord,
    EntryRecord,
    LoanRecord,
    NameRecord,
    Person,
    Record,
    ShuffleRecord,
    WeaponRecord,
)
from bot.game.campaign.privacy import other_channels
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.rules.errors import Illegal, Refusal
from bot.store import character_rows, decks, log, saved_npcs, weapon_rows, wiping
from bot.store.character_rows import Character
from bot.store.codec import encode
from bot.store.log import Entry, Viewer
from bot.store.slices import Work, part

_SURELY_SMALL = 2000  # bytes; no shorter entry of play can be past a limit of the import's
_PAGE = 8
_Cast = dict[str, Sequence[Record]]


@dataclass(frozen=True)
class Export:
    filename: str
    data: bytes
    entries: int
    complete: bool
    _: KW_ONLY
    older: int = 0  # entries left out, as the file was full
    oversized: int = 0  # entries left out, as no import would take them
    channels: tuple[int, ...] = ()  # the campaign's others
    withheld: bool = False  # something that a GM who took an empty seat may not see


def _record(entry: Entry) -> EntryRecord:
    return EntryRecord(
        version=entry.version,
        at=entry.at,
        by=Person(str(entry.user_id), entry.user_name),
        kind=entry.kind,
        summary=entry.summary,
        hands=entry.hands,
        shuffles=entry.shuffles.split(),
        luck=entry.luck,
        others=entry.others,
        secret=entry.secret,
        undone=entry.undone,
        place=entry.place,
        message=str(entry.message_id) if entry.message_id else None,
        outcome=entry.outcome if entry.version == 1 else None,
        names=[NameRecord(str(span.user_id), *span[1:]) for span in entry.names],
        holders=list(map(str, entry.holders)),
        weight=entry.weight,
        channel=str(entry.origin_id) if entry.origin_id else None,
    )


def _can_be_imported(record: Record) -> bool:
    try:
        export_checks.check(record)
    except Refusal:
        return False
    return True


class _Attempt:
    """One try at the file, with the history that comes after an entry."""

    def __init__(
        self, scene: Scene, viewer: Viewer, cast: _Cast, file: IO[bytes], ids: "array[int]", skipped: int
    ) -> None:
        self._cast = cast
        self._scene, self._viewer, self._file, self._wanted = scene, viewer, file, ids[skipped:]
        self._is_cut = skipped > 0
        self._deflater = zlib.compressobj(wbits=31)
        self._written = array("q")
        self.contents, self.plain_size, self.packed_size, self.oversized = Contents(), 0, 0, 0

    @property
    def fullness(self) -> float:
        """Over 1 if an import would refuse it."""
        return max(
            self.packed_size / MAX_FILE_BYTES,
            self.plain_size / MAX_JSON_BYTES,
            max(self.contents.counts.values(), default=0) / MAX_ENTRIES,
            len(self.contents.people) / MAX_PEOPLE,
        )

    def _put(self, packed: bytes) -> None:
        self.packed_size += len(packed)
        if self.packed_size <= MAX_FILE_BYTES:
            self._file.write(packed)

    def _write(self, data: bytes) -> None:
        self.plain_size += len(data)
        self._put(self._deflater.compress(data))

    def _section(self, name: str, records: Iterable[tuple[Record, bytes] | None]) -> Iterator[None]:
        """One record a line. Lines are packed in batches, as each call lets another thread take over."""
        lines, size, comma = [f',\n"{name}":['.encode()], 0, b"\n"
        for found in records:
            if found:
                record, line = found
                self.contents.note(name, record, len(line))
                lines += [comma, line]
                size, comma = size + len(line), b",\n"
            if size > 2**14:
                self._write(b"".join(lines))
                lines, size = [], 0
            yield None
        self._write(b"".join([*lines, b"]"]))

    def write(self) -> Work[None]:
        scene = self._scene
        self._write(f'{{\n"format":"{FORMAT}",\n"version":{VERSION},\n"settings":'.encode())
        self._write(encode(scene.house).encode())
        for name, records in self._cast.items():
            yield from self._section(name, map(_with_line, records))
        if self.contents.cast_size > MAX_CAST_BYTES:
            raise _too_much()
        for _ in self._section("history", self._history()):
            yield 0.8 * len(self._written) / max(len(self._wanted), 1)
        yield from self._section("shuffles", self._shuffles())
        self._write(b"\n}\n")
        self._put(self._deflater.flush())

    def _history(self) -> Iterator[tuple[Record, bytes] | None]:
        db, viewer = self._scene.db, self._viewer
        past, last = (self._wanted[0] - 1, self._wanted[-1]) if self._wanted else (0, 0)
        while past < last and (page := list(log.walk(db, viewer, _PAGE, past=past, newer=True))):
            past = page[-1].id
            for entry in (one for one in page if one.id <= last):
                record, line = _with_line(_record(entry))
                # Format 1's import was less strict, and what it took in may still be here.
                if (entry.imported or len(line) > _SURELY_SMALL) and not _can_be_imported(record):
                    self.oversized += 1
                    yield None
                else:
                    self._written.append(entry.id)
                    yield record, line

    def _place_of(self, entry_id: int) -> int | None:
        place = bisect_left(self._written, entry_id)
        return place if place < len(self._written) and self._written[place] == entry_id else None

    def _shuffles(self) -> Iterator[tuple[Record, bytes] | None]:
        db, veil = self._scene.db, self._viewer.veil
        for one in decks.retired(db, wiping.members(db, self._viewer.table_id)):
            draws = [(entry_id, DrawRecord(self._place_of(entry_id), count)) for entry_id, count in one.draws]
            is_veiled = one.secret and any(0 < id_ <= veil and draw.entry is None for id_, draw in draws)
            if is_veiled or (self._is_cut and all(draw.entry is None for _, draw in draws)):
                yield None
            else:
                old = one.shuffle
                yield _with_line(
                    ShuffleRecord(old.salt, old.cards, old.reason, one.secret, [draw for _, draw in draws])
                )


def _with_line(record: Record) -> tuple[Record, bytes]:
    return record, encode(record).encode()


def _character_record(character: Character, chosen_ids: set[int]) -> CharacterRecord:
    loan = None
    if character.borrower_user_id:
        loan = LoanRecord(to=str(character.borrower_user_id), chosen=character.id in chosen_ids)
    owner = Person(str(character.owner_id), character.owner_name)
    return CharacterRecord(character.name, owner, character.active, character.sheet, loan=loan)


def _cast(scene: Scene) -> _Cast:
    """All read at one moment, so that each weapon's character is there."""
    db, campaign_id = scene.db, scene.campaign.id
    chosen_ids = character_rows.chosen_by_borrowers(db, campaign_id)
    return {
        "characters": [
            _character_record(character, chosen_ids)
            for character in character_rows.in_campaign(db, campaign_id)
        ],
        "npcs": [one.creature for one in npcs.known(scene)],
        "weapons": [
            WeaponRecord(
                Person(str(one.holder.owner_id), one.holder.owner_name),
                one.holder.name if one.holder.character_id else None,
                one.equipped,
                one.weapon,
            )
            for one in weapon_rows.in_campaign(db, campaign_id)
        ],
    }


def _too_much() -> Illegal:
    return Illegal(
        "The characters, NPCs and weapons here are too large for a file, even with no history. "
        "Delete some, or ask the host for a highcard backup."
    )


def may_export(scene: Scene) -> None:
    scene.require_gm("export the table")


def write(scene: Scene) -> Work[Export]:
    """Play goes on meanwhile, and the file ends where the history did at the start."""
    may_export(scene)
    db, home_id, cast, ids = scene.db, scene.campaign.id, _cast(scene), array("q")
    # A GM's export has every channel, but taking an empty seat opens nothing from before.
    viewer, channels = replace(scene.viewer, opened=scene.viewer.veil), other_channels(scene)
    while page := log.ids_after(db, viewer, ids[-1] if ids else 0, 200):
        ids.extend(page)
        yield None
    withheld = bool(scene.seizure) and (
        len(ids) < wiping.count_entries(db, home_id)
        or len(cast["npcs"]) < len(saved_npcs.in_campaign(db, home_id))
    )
    kept, start = min(len(ids), MAX_ENTRIES), 0.0
    while True:
        with tempfile.TemporaryFile() as file:
            attempt = _Attempt(scene, viewer, cast, file, ids, len(ids) - kept)
            yield from part(attempt.write(), start, 1)
            if attempt.fullness <= 1:
                file.seek(0)
                name, data = "highcard-table.json.gz", file.read()
                break
        if not kept:
            raise _too_much()
        kept, start = int(0.98 * kept / attempt.fullness), 0.8
    if attempt.plain_size < MAX_FILE_BYTES:
        yield None
        name, data = name.removesuffix(".gz"), gzip.decompress(data)
    older = len(ids) - kept
    return Export(
        *(name, data, attempt.contents.counts["history"], not (older or attempt.oversized or withheld)),
        older=older,
        oversized=attempt.oversized,
        channels=channels,
        withheld=withheld,
    )
