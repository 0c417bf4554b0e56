"""A table as a file."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.game.campaign.export_format import (
    FORMAT,
    MAX_FILE_BYTES,
    MAX_JSON_BYTES,
    VERSION,
    Campaign,
    CharacterRecord,
    DrawRecord,
    EntryRecord,
    NameRecord,
    Person,
    ShuffleRecord,
    WeaponRecord,
)
from bot.game.core.scene import Scene
from bot.game.creatures import npcs
from bot.store import characters, decks, log, weapons
from bot.store.codec import encode
from bot.store.log import Entry

_ROOM_FOR_THE_REST = 2 * 2**20  # characters, weapons and NPCs at their limits
_SHUFFLE_BYTES = 700


@dataclass(frozen=True)
class Export:
    filename: str
    data: bytes
    entries: int
    complete: bool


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
        outcome=entry.outcome,
        names=[NameRecord(str(span.user_id), *span[1:]) for span in entry.names],
        holders=list(map(str, entry.holders)),
        weight=entry.weight,
    )


def _history(scene: Scene) -> tuple[dict[int, bytes], bool]:
    """As much of the newest history as an import could read, as JSON by entry id, and whether that is all."""
    records: dict[int, bytes] = {}
    seen: set[str] = set()
    size = _ROOM_FOR_THE_REST
    for entry in log.walk(scene.db, replace(scene.viewer, closed=()), -1):
        record = encode(_record(entry)).encode()
        seen.update(entry.shuffles.split())
        size += len(record) + 2
        if size + len(seen) * _SHUFFLE_BYTES > MAX_JSON_BYTES:
            return records, False
        records[entry.id] = record
    return records, True


def export(scene: Scene) -> Export:
    scene.require_gm("export the table")
    db, table_id = scene.db, scene.campaign.id
    records, complete = _history(scene)
    index = {entry_id: position for position, entry_id in enumerate(reversed(records))}
    retired = decks.retired_since(db, table_id, 0 if complete else min(records))
    campaign = Campaign(
        format=FORMAT,
        version=VERSION,
        settings=scene.house,
        characters=[
            CharacterRecord(one.name, Person(str(one.owner_id), one.owner_name), one.active, one.sheet)
            for one in characters.at_table(db, table_id)
        ],
        npcs=[one.creature for one in npcs.known(scene)],
        weapons=[
            WeaponRecord(
                Person(str(one.holder.owner_id), one.holder.owner_name),
                one.holder.name if one.holder.character_id else None,
                one.equipped,
                one.weapon,
            )
            for one in weapons.at_table(db, table_id)
        ],
        history=[],  # written already
        shuffles=[
            ShuffleRecord(
                *(one.shuffle.salt, one.shuffle.cards, one.shuffle.reason, one.secret),
                [DrawRecord(index.get(entry_id), count) for entry_id, count in one.draws],
            )
            for one in retired
            if not (
                one.secret
                and any(0 < entry <= scene.viewer.veil and entry not in index for entry, _ in one.draws)
            )
        ],
    )
    data = b"".join(_one_record_a_line(campaign, list(reversed(records.values()))))
    if len(data) < MAX_FILE_BYTES:
        return Export("highcard-table.json", data, len(records), complete)
    return Export("highcard-table.json.gz", gzip.compress(data, 6), len(records), complete)


def _one_record_a_line(campaign: Campaign, history: list[bytes]) -> Iterator[bytes]:
    """In bytes throughout: as one string, a single emoji would make it take four times the memory."""
    for position, (key, value) in enumerate(vars(campaign).items()):
        yield f'{"," if position else "{"}\n"{key}":'.encode()
        if isinstance(value, list):
            yield b"["
            for index, line in enumerate(
                history if key == "history" else [encode(one).encode() for one in value]
            ):
                yield from (b",\n" if index else b"\n", line)
            yield b"]"
        else:
            yield encode(value).encode()
    yield b"\n}\n"
