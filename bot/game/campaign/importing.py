"""Replacing a campaign with an export: a preview first, and then a job."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import ClassVar

from bot.game.campaign import unpacking
from bot.game.campaign.export_format import Campaign, Contents, Record, Summary
from bot.game.campaign.export_reader import read_records
from bot.game.campaign.jobs import Task
from bot.game.campaign.privacy import other_channels, require_may_wipe
from bot.game.cards import deck
from bot.game.core.events import Event, Notice, Undoing, Who
from bot.game.core.scene import Scene
from bot.rules.errors import Illegal, Stale
from bot.store import characters, fights, uploads, weapons, wiping
from bot.store.prompts import Life, Prompts
from bot.store.slices import Work, part
from bot.store.sql import Tx

QUOTA_BYTES = 128 * 2**20  # of all that a server has imported and still holds; a DM holds one import
MAX_WAITING = 3  # previews in a server


@dataclass(frozen=True)
class Upload:
    filename: str
    base64: str = ""  # only format 1 kept the file here; bot.store.uploads has it
    _: KW_ONLY
    user_ids: list[int] = field(default_factory=list)  # everyone in it, for forget-me
    summary: Summary = field(default_factory=Summary)


@dataclass(frozen=True)
class Preview:
    upload_id: int
    campaign: Campaign | Summary
    characters_here: int
    weapons_here: int
    channels: tuple[int, ...] = field(default=(), kw_only=True)  # the others that it affects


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
    table_id: int
    user_id: int

    @property
    def closes(self) -> tuple[int, ...]:
        return (self.campaign_id,)

    @property
    def upload(self) -> int:
        return self.upload_id

    def work(self, db: Tx) -> Work[None]:
        yield from self.replace_with(db, read_records(uploads.pieces(db, self.upload_id), Contents()))

    def replace_with(self, db: Tx, records: Iterable[tuple[str, Record] | None]) -> Work[None]:
        yield from part(wiping.empty(db, wiping.members(db, self.campaign_id)), 0, 0.2)
        place = unpacking.Place(self.campaign_id, self.table_id, self.user_id)
        yield from part(unpacking.store(db, place, self.file.summary, records), 0.2, 1)

    def end(self, scene: Scene) -> Imported:
        scene.change_campaign(replace(scene.campaign, house=self.file.summary.settings))
        deck.reshuffle(scene)
        return Imported(scene.me, self.file.summary)


def may_import(scene: Scene) -> None:
    require_may_wipe(scene, "import a table")
    if fights.ids_in_campaign(scene.db, scene.campaign.id):
        raise Illegal("A fight is still going at this table. End it with /initiative end, then import.")


def _require_room(scene: Scene, size: int) -> None:
    """What this campaign imported before does not count, as it is about to be replaced."""
    held = uploads.imported_elsewhere(scene.db, scene.caller.guild_id, scene.campaign.id)
    if held + size > QUOTA_BYTES:
        raise Illegal(
            f"A server can hold {QUOTA_BYTES // 2**20} MiB of imports. Its other tables hold "
            f"{held / 2**20:.1f}, and this file unpacks to {size / 2**20:.1f}. "
            "Use /table delete at one that was imported, or import over it."
        )


def examine(pieces: Iterable[bytes], size: int) -> Work[Contents]:
    """Read a file of this many bytes through, and keep nothing of it."""
    contents, read = Contents(), 0

    def counted(piece: bytes) -> bytes:
        nonlocal read
        read += len(piece)
        return piece

    for _ in read_records(map(counted, pieces), contents):
        yield read / size
    return contents


def offer(scene: Scene, filename: str, contents: Contents) -> Preview:
    """Its file is still to be kept."""
    may_import(scene)
    _require_room(scene, contents.size)
    db, campaign_id = scene.db, scene.campaign.id
    file = Upload(filename, user_ids=sorted(contents.people), summary=contents.summary)
    prompt = UPLOADS.add(db, scene.table.id, scene.caller.user_id, file, keep=1)
    uploads.keep_latest(db, scene.caller.guild_id, MAX_WAITING)
    here = len(characters.tags(db, campaign_id)), weapons.count(db, campaign_id)
    return Preview(prompt.id, file.summary, *here, channels=other_channels(scene))


def waiting(scene: Scene, upload_id: int) -> Upload:
    prompt = UPLOADS.load(scene.db, scene.table.id, upload_id)
    if prompt is None:
        raise Stale("That import has been answered, or has lapsed. Run /table import again.")
    scene.require_gm("import a table")
    return prompt.state


def decline(scene: Scene, upload_id: int) -> Notice:
    """Its file is still to be dropped."""
    waiting(scene, upload_id)
    UPLOADS.delete(scene.db, upload_id)
    return Notice("Nothing was imported.", private=True)


def accept(scene: Scene, upload_id: int) -> Importing:
    file = waiting(scene, upload_id)
    may_import(scene)
    _require_room(scene, file.summary.size)
    uploads.note_import(scene.db, scene.campaign.id, scene.table.id, file.summary.size)
    UPLOADS.delete(scene.db, upload_id)
    return Importing(upload_id, file, scene.campaign.id, scene.table.id, scene.caller.user_id)
