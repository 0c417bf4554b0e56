"""Storing the records of a sound export at an emptied table, in whatever order they come."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game.campaign.export_format import (
    CharacterRecord,
    EntryRecord,
    Record,
    ShuffleRecord,
    Summary,
    WeaponRecord,
)
from bot.rules.creatures import Creature
from bot.rules.deck import Shuffle
from bot.store import characters, decks, log, saved_npcs, weapons
from bot.store.log import Entry, Span, Weight
from bot.store.slices import Work
from bot.store.sql import Tx
from bot.store.weapons import Holder


@dataclass(frozen=True)
class Place:
    campaign_id: int
    table_id: int  # which gets the shuffles
    maker_user_id: int  # of the NPCs


def store(db: Tx, place: Place, summary: Summary, records: Iterable[tuple[str, Record] | None]) -> Work[None]:
    home, total = place.campaign_id, summary.history + summary.shuffles
    first_id, entries, shuffles = log.reserve(db, summary.history), 0, 0
    character_ids: dict[str | None, int] = {}
    held: list[tuple[int, Holder, str | None, bool]] = []
    for found in records:
        match found and found[1]:
            case EntryRecord() as entry:
                log.add(db, home, None, _entry(entry, place), first_id + entries)
                entries += 1
            case ShuffleRecord() as old:
                draws = [(0 if one.entry is None else first_id + one.entry, one.cards) for one in old.draws]
                shuffle = Shuffle(old.salt, old.cards, old.reason)
                decks.add(db, place.table_id, shuffle, secret=old.secret, draws=draws)
                shuffles += 1
            case CharacterRecord(name=name, owner=owner) as one:
                character_ids[name] = characters.add(db, home, int(owner.id), owner.name, name, one.sheet)
                if one.active:
                    characters.activate(db, home, int(owner.id), character_ids[name])
                if one.loan:
                    characters.restore_loan(db, character_ids[name], int(one.loan.to), chosen=one.loan.chosen)
            case Creature() as npc:
                saved_npcs.save(db, home, npc, place.maker_user_id)
            case WeaponRecord(owner=owner) as owned:
                holder = Holder(int(owner.id), owner.name, None, "")
                held.append(
                    (weapons.add(db, home, holder, owned.weapon), holder, owned.character, owned.equipped)
                )
        yield (entries + shuffles) / total if total else None
    # Characters' weapons first, as equipping one of those puts away its player's own.
    for weapon_id, player, character, equipped in sorted(held, key=lambda one: one[2] is None):
        holder = replace(player, character_id=character_ids.get(character))
        weapons.hand_over(db, weapon_id, holder)
        if equipped:
            weapons.equip(db, home, holder, weapon_id)
        yield None


def _entry(record: EntryRecord, place: Place) -> Entry:
    # It stays its own channel's, or a restricted channel's history would be shown to everyone.
    origin_id = int(record.channel) if record.channel else place.table_id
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
        origin_id=None if origin_id == place.campaign_id else origin_id,
        imported=True,
    )
