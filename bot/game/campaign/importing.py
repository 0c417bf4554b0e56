"""Replacing a campaign with an export: a preview first, and then a job that stores its records."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar

from bot.game.campaign.export_format import (
    CharacterRecord,
    Contents,
    EntryRecord,
    Record,
    ShuffleRecord,
    Summary,
    WeaponRecord,
)
from bot.game.campaign.export_reader import read_records
from bot.game.campaign.holdings import Holdings, holdings_of
from bot.game.campaign.privacy import other_channels, require_may_wipe
from bot.game.campaign.tasks import Task
from bot.game.cards import table_deck
from bot.game.core.confirming import AskedAgain, confirm_or_ask_again
from bot.game.core.events import Event, Notice, Undoing, Who
from bot.game.core.scene import Scene
from bot.rules.creatures import Creature
from bot.rules.deck import Shuffle
from bot.rules.errors import Illegal, Stale
from bot.store import character_rows, decks, fights, log, saved_npcs, uploads, weapon_rows, wiping
from bot.store.log import Entry, Span, Weight
from bot.store.prompts import Life, Prompt, Prompts
from bot.store.slices import Work, part
from bot.store.sql import Tx
from bot.store.weapon_rows import Holder

QUOTA_BYTES = 128 * 2**20  # of all that a server has imported and still holds; a DM holds one import
MAX_WAITING = 3  # previews in a server
# Stored with its indexes, a file takes up to twice its size. The rest is for the write-ahead log, and play.
_DISK_PER_BYTE, _SPARE_DISK_BYTES = 2, 16 * 2**20


@dataclass(frozen=True)
class Upload:
    """A file that waits to be imported, and what it would replace."""

    filename: str
    base64: str = ""  # only format 1 kept the file here; bot.store.uploads has it
    _: KW_ONLY
    user_ids: list[int] = field(default_factory=list)  # everyone in it, for forget-me
    summary: Summary = field(default_factory=Summary)
    replaces: Holdings | None = None
    channels: tuple[int, ...] = ()  # the others that it affects


UPLOADS = Prompts("upload", Upload, Life.A_DAY)


@dataclass(frozen=True)
class Imported(Event):
    kind: ClassVar = "import"
    undoing: ClassVar = Undoing.CONFIRMED

    by: Who
    campaign: Summary

    @property
    def is_secret(self) -> bool:
        return False


@dataclass(frozen=True)
class Importing(Task[Imported]):
    kind: ClassVar = "import"
    doing: ClassVar = "Importing"

    upload_id: int
    file: Upload
    campaign_id: int
    table_id: int  # which gets the shuffles
    user_id: int  # who becomes the NPCs' maker

    @property
    def closes(self) -> tuple[int, ...]:
        return (self.campaign_id,)

    @property
    def upload(self) -> int:
        return self.upload_id

    def work(self, db: Tx) -> Work[None]:
        records = read_records(uploads.pieces(db, self.upload_id), Contents())
        yield from part(wiping.empty(db, wiping.members(db, self.campaign_id)), 0, 0.2)
        yield from part(_store_records(db, self, records), 0.2, 1)

    def end(self, scene: Scene) -> Imported:
        scene.change_campaign(replace(scene.campaign, house=self.file.summary.settings))
        table_deck.reshuffle(scene)
        return Imported(scene.me, self.file.summary)


def require_may_import(scene: Scene) -> None:
    require_may_wipe(scene, "import a table")
    if fights.ids_in_campaign(scene.db, scene.campaign.id):
        raise Illegal("A fight is still going at this table. End it with /initiative end, then import.")


def _require_room(scene: Scene, size: int) -> None:
    """Refuse a file that would not fit in the server's quota, or on the disk."""
    # What this campaign imported before does not count, as it is about to be replaced.
    held = uploads.imported_elsewhere(scene.db, scene.caller.guild_id, scene.campaign.id)
    if held + size > QUOTA_BYTES:
        raise Illegal(
            f"A server can hold {QUOTA_BYTES // 2**20} MiB of imports. Its other tables hold "
            f"{held / 2**20:.1f}, and this file unpacks to {size / 2**20:.1f}. "
            "Use /table delete at one that was imported, or import over it."
        )
    needed = _DISK_PER_BYTE * (size + uploads.bytes_being_imported(scene.db)) + _SPARE_DISK_BYTES
    if uploads.free_bytes(scene.db) < needed:
        raise Illegal(
            f"The bot's disk lacks room for this import, which needs {needed / 2**20:.0f} MiB free. "
            "Nothing was changed. Tell whoever hosts the bot."
        )


def examine(pieces: Iterable[bytes], size: int) -> Work[Contents]:
    """Check a file of `size` bytes from end to end, and return a count of what it holds."""
    contents = Contents()
    read = 0

    def counted(piece: bytes) -> bytes:
        nonlocal read
        read += len(piece)
        return piece

    for _ in read_records(map(counted, pieces), contents):
        yield read / size
    return contents


def _as_things_stand(scene: Scene, file: Upload) -> Upload:
    """Return the upload with what it would replace now, or refuse it."""
    require_may_import(scene)
    _require_room(scene, file.summary.size)
    return replace(file, replaces=holdings_of(scene), channels=other_channels(scene))


def offer(scene: Scene, filename: str, contents: Contents) -> Prompt[Upload]:
    """Ask whether to import a file. The caller then stores its bytes under the prompt's id."""
    file = _as_things_stand(
        scene, Upload(filename, user_ids=sorted(contents.people), summary=contents.summary)
    )
    prompt = UPLOADS.add(scene.db, scene.table.id, scene.caller.user_id, file, keep=1)
    uploads.keep_latest(scene.db, scene.caller.guild_id, MAX_WAITING)
    return prompt


def _waiting(scene: Scene, upload_id: int) -> Prompt[Upload]:
    prompt = UPLOADS.load(scene.db, scene.table.id, upload_id)
    if prompt is None:
        raise Stale("That import has been answered, or has lapsed. Run /table import again.")
    scene.require_gm("import a table")
    return prompt


def decline(scene: Scene, upload_id: int) -> Notice:
    """Drop the preview. The caller then drops the file's bytes."""
    UPLOADS.delete(scene.db, _waiting(scene, upload_id).id)
    return Notice("Nothing was imported.", private=True)


def accept(scene: Scene, upload_id: int, step: int) -> Importing | AskedAgain:
    prompt = _waiting(scene, upload_id)
    file = _as_things_stand(scene, prompt.state)
    if again := confirm_or_ask_again(scene, UPLOADS, prompt, step=step, current=file):
        return again
    uploads.note_import(scene.db, scene.campaign.id, scene.table.id, file.summary.size)
    return Importing(upload_id, file, scene.campaign.id, scene.table.id, scene.caller.user_id)


def _store_records(db: Tx, task: Importing, records: Iterable[tuple[str, Record] | None]) -> Work[None]:
    """Store the records of a sound export in an emptied campaign, in whatever order they come."""
    campaign_id, summary = task.campaign_id, task.file.summary
    first_entry_id = log.reserve(db, summary.history)
    entries = shuffles = 0
    character_ids: dict[str | None, int] = {}
    weapon_records: dict[int, WeaponRecord] = {}  # by the id of each one's new row
    for found in records:
        record = found[1] if found else None
        match record:
            case EntryRecord():
                log.add(db, campaign_id, None, _entry(record, task), reserved_id=first_entry_id + entries)
                entries += 1
            case ShuffleRecord():
                _store_shuffle(db, task.table_id, record, first_entry_id)
                shuffles += 1
            case CharacterRecord():
                character_ids[record.name] = _store_character(db, campaign_id, record)
            case Creature():
                saved_npcs.save(db, campaign_id, record, maker_user_id=task.user_id)
            case WeaponRecord():
                # Its character may come later in the file, so its player holds it until the end.
                weapon_records[weapon_rows.add(db, campaign_id, _holder(record), record.weapon)] = record
        total = summary.history + summary.shuffles
        yield (entries + shuffles) / total if total else None
    # Characters' weapons first, as equipping one of those puts away its player's own.
    for weapon_id in sorted(weapon_records, key=lambda row_id: weapon_records[row_id].character is None):
        weapon = weapon_records[weapon_id]
        holder = _holder(weapon, character_ids.get(weapon.character))
        weapon_rows.hand_over(db, weapon_id, holder)
        if weapon.equipped:
            weapon_rows.equip(db, campaign_id, holder, weapon_id)
        yield None


def _holder(record: WeaponRecord, character_id: int | None = None) -> Holder:
    return Holder(int(record.owner.id), record.owner.name, character_id, name="")


def _store_character(db: Tx, campaign_id: int, record: CharacterRecord) -> int:
    owner_id = int(record.owner.id)
    character_id = character_rows.add(db, campaign_id, owner_id, record.owner.name, record.name, record.sheet)
    if record.active:
        character_rows.activate(db, campaign_id, owner_id, character_id)
    if record.loan:
        character_rows.restore_loan(db, character_id, int(record.loan.to), chosen=record.loan.chosen)
    return character_id


def _store_shuffle(db: Tx, table_id: int, record: ShuffleRecord, first_entry_id: int) -> None:
    draws = [(0 if draw.entry is None else first_entry_id + draw.entry, draw.cards) for draw in record.draws]
    shuffle = Shuffle(record.salt, record.cards, record.reason)
    decks.add(db, table_id, shuffle, secret=record.secret, draws=draws)


def _entry(record: EntryRecord, task: Importing) -> Entry:
    # It stays its own channel's, or a restricted channel's history would be shown to everyone.
    origin_id = int(record.channel) if record.channel else task.table_id
    return Entry(
        at=record.at,
        user_id=int(record.by.id),
        user_name=record.by.name,
        kind=record.kind,
        summary=record.summary,
        place=record.place,
        hands=record.hands,
        shuffles=" ".join(record.shuffles),
        luck=record.luck,
        outcome=record.outcome,
        others=record.others,
        secret=record.secret,
        undone=record.undone,
        message_id=int(record.message) if record.message else None,
        version=record.version,
        names=[Span(int(name.id), name.start, name.end, name.stand_in) for name in record.names],
        holders=list(map(int, record.holders)),
        weight=Weight(record.weight),
        origin_id=None if origin_id == task.campaign_id else origin_id,
        imported=True,
    )
