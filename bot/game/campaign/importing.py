"""Replacing a table with an export: a preview first, then all or nothing."""

import base64
from dataclasses import dataclass, field, replace
from typing import ClassVar

from bot.game.campaign.export_format import Campaign, EntryRecord
from bot.game.campaign.export_reader import read_campaign
from bot.game.campaign.privacy import other_channels, require_may_wipe
from bot.game.cards import deck
from bot.game.core.events import Event, Notice, Undoing, Who
from bot.game.core.scene import Scene
from bot.rules.deck import Shuffle
from bot.rules.errors import Illegal, Stale
from bot.store import characters, decks, fights, log, saved_npcs, tables, weapons
from bot.store.log import Entry, Span, Weight
from bot.store.prompts import Life, Prompts
from bot.store.weapons import Holder


@dataclass(frozen=True)
class Upload:
    filename: str
    base64: str
    user_ids: list[int] = field(default_factory=list, kw_only=True)  # everyone in it, for forget-me


@dataclass(frozen=True)
class Preview:
    upload_id: int
    campaign: Campaign
    characters_here: int
    weapons_here: int
    channels: tuple[int, ...] = field(default=(), kw_only=True)  # the others that it affects


UPLOADS = Prompts("upload", Upload, Life.A_DAY)


@dataclass(frozen=True)
class Imported(Event):
    kind: ClassVar = "import"
    undoing: ClassVar = Undoing.CONFIRMED

    by: Who
    campaign: Campaign

    @property
    def is_secret(self) -> bool:
        return False


def may_import(scene: Scene) -> None:
    require_may_wipe(scene, "import a table")
    if fights.ids_in_campaign(scene.db, scene.campaign.id):
        raise Illegal("A fight is still going at this table. End it with /initiative end, then import.")


def preview(scene: Scene, filename: str, data: bytes, campaign: Campaign) -> Preview:
    may_import(scene)
    db, table_id = scene.db, scene.campaign.id
    upload = UPLOADS.add(
        db,
        scene.table.id,
        scene.caller.user_id,
        Upload(filename, base64.b64encode(data).decode(), user_ids=_people_in(campaign)),
        keep=1,
    )
    return Preview(
        upload.id,
        campaign,
        len(characters.tags(db, table_id)),
        weapons.count(db, table_id),
        channels=other_channels(scene),
    )


def _people_in(campaign: Campaign) -> list[int]:
    ids = {one.owner.id for one in campaign.characters} | {one.owner.id for one in campaign.weapons}
    ids.update(user for entry in campaign.history for user in (entry.by.id, *entry.others))
    return sorted(map(int, ids))


def _upload(scene: Scene, upload_id: int) -> Upload:
    prompt = UPLOADS.load(scene.db, scene.table.id, upload_id)
    if prompt is None:
        raise Stale("That import has been answered, or has lapsed. Run /table import again.")
    scene.require_gm("import a table")
    return prompt.state


def reread(scene: Scene, upload_id: int) -> Campaign:
    """The slow part of confirming, kept out of the transaction that writes."""
    upload = _upload(scene, upload_id)
    return read_campaign(upload.filename, base64.b64decode(upload.base64))


def cancel(scene: Scene, upload_id: int) -> Notice:
    _upload(scene, upload_id)
    UPLOADS.delete(scene.db, upload_id)
    return Notice("Nothing was imported.", private=True)


def confirm(scene: Scene, upload_id: int, campaign: Campaign) -> Imported:
    _upload(scene, upload_id)
    may_import(scene)
    db, table_id = scene.db, scene.campaign.id
    _, *linked = scene.campaign_tables
    tables.delete(db, table_id)
    scene.change_campaign(replace(scene.campaign, house=campaign.settings))
    for table in linked:
        tables.save(db, table)

    ids: dict[str | None, int] = {}
    for one in campaign.characters:
        ids[one.name] = characters.add(db, table_id, int(one.owner.id), one.owner.name, one.name, one.sheet)
        if one.active:
            characters.activate(db, table_id, int(one.owner.id), ids[one.name])
    for npc in campaign.npcs:
        saved_npcs.save(db, table_id, npc, scene.caller.user_id)
    for owned in campaign.weapons:
        holder = Holder(int(owned.owner.id), owned.owner.name, ids.get(owned.character), "")
        weapon_id = weapons.add(db, table_id, holder, owned.weapon)
        if owned.equipped:
            weapons.equip(db, table_id, holder, weapon_id)
    entry_ids = [log.add(db, table_id, None, _entry(record)) for record in campaign.history]
    for old in campaign.shuffles:
        shuffle_id = decks.add(
            db, scene.table.id, Shuffle(old.salt, old.cards, old.reason), secret=old.secret
        )
        for draw in old.draws:
            decks.note_draw(
                db, shuffle_id, 0 if draw.entry is None else entry_ids[draw.entry], draw.cards, None
            )
    deck.reshuffle(scene)
    return Imported(scene.me, campaign)


def _entry(record: EntryRecord) -> Entry:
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
        imported=True,
    )
