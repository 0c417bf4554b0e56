"""A campaign as a file, written a record at a time."""

import gzip
import tempfile
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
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
from bot.game.core.actors import known_npcs
from bot.game.core.scene import Scene
from bot.rules.errors import Illegal, Refusal
from bot.store import character_rows, decks, log, saved_npcs, weapon_rows, wiping
from bot.store.character_rows import Character
from bot.store.codec import encode
from bot.store.log import Entry, Viewer
from bot.store.slices import Work, part
from bot.store.weapon_rows import OwnedWeapon

_SURELY_SMALL = 2000  # bytes; no shorter entry of play can be past a limit of the import's
_PAGE = 8
_BATCH_BYTES = 2**14
_Cast = dict[str, Sequence[Record]]


@dataclass(frozen=True)
class Export:
    filename: str
    data: bytes
    entries: int
    older: int  # entries left out, as the file was full
    oversized: int  # entries left out, as no import would take them
    channels: tuple[int, ...]  # the campaign's others
    withheld: bool  # something that a GM who took an empty seat may not see

    @property
    def complete(self) -> bool:
        return not (self.older or self.oversized or self.withheld)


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
        names=[NameRecord(str(span.user_id), span.start, span.end, span.stand_in) for span in entry.names],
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


class _FileAttempt:
    """One try at writing the file, with all the entries in `ids` but the first `skipped`."""

    def __init__(
        self, scene: Scene, viewer: Viewer, cast: _Cast, file: IO[bytes], ids: Sequence[int], skipped: int
    ) -> None:
        self._scene = scene
        self._viewer = viewer
        self._cast = cast
        self._file = file
        self._wanted = ids[skipped:]
        self._is_cut = skipped > 0
        self._deflater = zlib.compressobj(wbits=31)  # gzip
        self._written = array("q")  # the ids of the entries in the file so far
        self.contents = Contents()
        self.plain_size = self.packed_size = self.oversized = 0

    @property
    def fullness(self) -> float:
        """The share that the file takes of its tightest limit. Over 1, an import would refuse it."""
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
        """Write a list, one record a line, pausing after each."""
        batch = bytearray(f',\n"{name}":['.encode())
        separator = b"\n"
        for found in records:
            if found:
                record, line = found
                self.contents.note(name, record, len(line))
                batch += separator + line
                separator = b",\n"
            # Lines are packed in batches, as each call to zlib lets another thread take over.
            if len(batch) > _BATCH_BYTES:
                self._write(bytes(batch))
                batch.clear()
            yield None
        self._write(bytes(batch) + b"]")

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
        if not self._wanted:
            return
        past, last = self._wanted[0] - 1, self._wanted[-1]
        while past < last and (page := list(log.walk(db, viewer, _PAGE, past=past, newer=True))):
            past = page[-1].id
            for entry in page:
                if entry.id > last:
                    return
                record, line = _with_line(_record(entry))
                # Format 1's import was less strict, and what it took in may still be here.
                if (entry.imported or len(line) > _SURELY_SMALL) and not _can_be_imported(record):
                    self.oversized += 1
                    yield None
                else:
                    self._written.append(entry.id)
                    yield record, line

    def _index_of(self, entry_id: int) -> int | None:
        """Return an entry's index in the file's history, or None if it is not there."""
        index = bisect_left(self._written, entry_id)
        return index if index < len(self._written) and self._written[index] == entry_id else None

    def _shuffles(self) -> Iterator[tuple[Record, bytes] | None]:
        db, viewer = self._scene.db, self._viewer
        for stored in decks.retired(db, wiping.members(db, viewer.campaign_id)):
            draws = [DrawRecord(self._index_of(entry_id), count) for entry_id, count in stored.draws]
            missing_ids = [entry_id for entry_id, _ in stored.draws if self._index_of(entry_id) is None]
            is_veiled = stored.secret and any(0 < entry_id <= viewer.veil for entry_id in missing_ids)
            is_too_old = self._is_cut and len(missing_ids) == len(draws)
            if is_veiled or is_too_old:
                yield None
            else:
                shuffle = stored.shuffle
                yield _with_line(
                    ShuffleRecord(shuffle.salt, shuffle.cards, shuffle.reason, stored.secret, draws)
                )


def _with_line(record: Record) -> tuple[Record, bytes]:
    return record, encode(record).encode()


def _character_record(character: Character, chosen_ids: set[int]) -> CharacterRecord:
    loan = None
    if character.borrower_user_id:
        loan = LoanRecord(to=str(character.borrower_user_id), chosen=character.id in chosen_ids)
    owner = Person(str(character.owner_id), character.owner_name)
    return CharacterRecord(character.name, owner, character.active, character.sheet, loan=loan)


def _weapon_record(owned: OwnedWeapon) -> WeaponRecord:
    holder = owned.holder
    character = holder.name if holder.character_id else None
    return WeaponRecord(
        Person(str(holder.owner_id), holder.owner_name), character, owned.equipped, owned.weapon
    )


def _cast(scene: Scene) -> _Cast:
    """Read the characters, NPCs and weapons at one moment, so that each weapon's character is there."""
    db, campaign_id = scene.db, scene.campaign.id
    chosen_ids = character_rows.chosen_by_borrowers(db, campaign_id)
    return {
        "characters": [
            _character_record(character, chosen_ids)
            for character in character_rows.in_campaign(db, campaign_id)
        ],
        "npcs": [npc.creature for npc in known_npcs(scene)],
        "weapons": [_weapon_record(owned) for owned in weapon_rows.in_campaign(db, campaign_id)],
    }


def _too_much() -> Illegal:
    return Illegal(
        "The characters, NPCs and weapons here are too large for a file, even with no history. "
        "Delete some, or ask the host for a highcard backup."
    )


def require_may_export(scene: Scene) -> None:
    scene.require_gm("export the table")


def write(scene: Scene) -> Work[Export]:
    """Write the campaign's file. Play goes on meanwhile, and the file ends where the history did at first."""
    require_may_export(scene)
    db, campaign_id = scene.db, scene.campaign.id
    cast = _cast(scene)
    channels = other_channels(scene)
    # A GM's export has every channel, but taking an empty seat opens nothing from before.
    viewer = replace(scene.viewer, opened=scene.viewer.veil)
    ids = array("q")
    while page := log.ids_after(db, viewer, past=ids[-1] if ids else 0, limit=200):
        ids.extend(page)
        yield None
    withheld = bool(scene.seizure) and (
        len(ids) < wiping.count_entries(db, campaign_id)
        or len(cast["npcs"]) < len(saved_npcs.in_campaign(db, campaign_id))
    )
    kept = min(len(ids), MAX_ENTRIES)
    progress = 0.0
    while True:
        with tempfile.TemporaryFile() as file:
            attempt = _FileAttempt(scene, viewer, cast, file, ids, skipped=len(ids) - kept)
            yield from part(attempt.write(), progress, 1)
            if attempt.fullness <= 1:
                file.seek(0)
                data = file.read()
                break
        if not kept:
            raise _too_much()
        # Try again, with a little less than the share of the history that would have fitted.
        kept = int(0.98 * kept / attempt.fullness)
        progress = 0.8
    filename = "highcard-table.json.gz"
    if attempt.plain_size < MAX_FILE_BYTES:
        yield None
        filename = filename.removesuffix(".gz")
        data = gzip.decompress(data)
    return Export(
        filename,
        data,
        entries=attempt.contents.counts["history"],
        older=len(ids) - kept,
        oversized=attempt.oversized,
        channels=channels,
        withheld=withheld,
    )
