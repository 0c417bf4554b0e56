"""Reading an export that anyone may have edited. It gives a sound Campaign, or a refusal with the cause."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.game.campaign.export_format import (
    FORMAT,
    MAX_FILE_BYTES,
    MAX_JSON_BYTES,
    VERSION,
    Campaign,
    CharacterRecord,
    EntryRecord,
    Person,
    ShuffleRecord,
    WeaponRecord,
)
from bot.game.creatures.characters import MAX_CHARACTERS
from bot.game.creatures.npcs import MAX_NPCS
from bot.game.weapons.finding import MAX_WEAPONS
from bot.rules.cards import BY_CODE
from bot.rules.characters import MAX_SKILL_NAME
from bot.rules.checks import MAX_MODIFIER, MAX_RELIABILITY, cards_for
from bot.rules.creatures import MAX_SPARES, Creature
from bot.rules.errors import Invalid, Refusal, within
from bot.rules.forge import Build, Stat, forge
from bot.rules.typed.text import MAX_NAME, fold, quoted, read_name, tidy_name
from bot.rules.weapons import Weapon
from bot.store.codec import Mismatch, convert, encode
from bot.store.upgrades import npc_of_1

T = TypeVar("T")
_ADVICE = "Use a file from /table export."
# Parsing costs memory by the value, not by the byte. A real export at the size limit has far fewer.
_MOST_CONTAINERS, _MOST_COMMAS = 1_000_000, 3_000_000
_YEAR_9000 = 221_845_392_000


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Invalid(
            f"That file is too large: an import is at most {MAX_FILE_BYTES // 2**20} MiB. {_ADVICE}"
        )


def read_campaign(filename: str, data: bytes) -> Campaign:
    check_size(len(data))
    document = _parse(_unpack(data) if filename.lower().endswith(".gz") else data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Invalid(f"That file is JSON, but not a highcard export. {_ADVICE}")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Invalid(
            f"That file is from a newer highcard (format {quoted(str(version))}; this one reads {VERSION}). "
            "Ask whoever hosts the bot to upgrade it."
        )
    try:
        campaign = convert(Campaign, _from_version_1(document) if version == 1 else document, whole=True)
        _check(campaign)
    except UnicodeEncodeError:
        raise Invalid(f"That file holds text that is not valid Unicode. {_ADVICE}") from None
    except Mismatch as mismatch:
        problem = str(mismatch).encode(errors="replace").decode()[:400].rstrip(".")
        raise Invalid(f"That file has a mistake at {problem}. Nothing was imported.") from None
    return campaign


def _from_version_1(document: dict[str, Any]) -> dict[str, Any]:
    """Only saved NPCs changed shape. Whatever else is new has a default."""
    upgraded = document | {"version": 2}
    if "npcs" in document:
        old = convert(_Version1, {"npcs": document["npcs"]}, whole=True).npcs
        plain = json.loads(encode(Creature("")))
        new = (npc_of_1(json.loads(encode(npc))) for npc in old)
        upgraded["npcs"] = [plain | npc | {"sheet": plain["sheet"] | npc["sheet"]} for npc in new]
    return upgraded


@dataclass(frozen=True)
class _Npc1:
    name: str
    initiative: int
    ac: int
    hp: int
    attack: int
    saves: int
    weapon: Weapon


@dataclass(frozen=True)
class _Version1:
    npcs: list[_Npc1]


def _unpack(data: bytes) -> bytes:
    try:
        text = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_JSON_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Invalid(f"That file is named .gz but can't be unpacked. {_ADVICE}") from None
    if len(text) > MAX_JSON_BYTES:
        raise Invalid(f"That file is too large: it unpacks to over {MAX_JSON_BYTES // 2**20} MiB. {_ADVICE}")
    return text


def _parse(data: bytes) -> object:
    if data.count(b"[") + data.count(b"{") > _MOST_CONTAINERS or data.count(b",") > _MOST_COMMAS:
        raise Invalid(f"That file is nested too deeply, or holds too many values. {_ADVICE}")
    try:
        return json.loads(data, object_hook=_as_typed)
    except RecursionError:
        raise Invalid(f"That file is nested too deeply. {_ADVICE}") from None
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise Invalid(f"That file is not valid JSON ({where}). {_ADVICE}") from None
    except UnicodeDecodeError:
        raise Invalid("That file is not Unicode text. Save it again as UTF-8.") from None
    except ValueError:
        raise Invalid(f"That file holds a number too long to read. {_ADVICE}") from None


def _as_typed(record: dict[str, object]) -> dict[str, object]:
    """Names get the same tidying as typed ones, since editors respell accents and spaces."""
    for key in ("name", "character"):
        if isinstance(name := record.get(key), str):
            record[key] = tidy_name(name)
    if isinstance(skills := record.get("skills"), dict):
        record["skills"] = {tidy_name(name): bonus for name, bonus in skills.items()}
    return record


def _each(section: str, records: list[T], check: Callable[[T], None], limit: int | None = None) -> None:
    if limit is not None and len(records) > limit:
        raise Mismatch(f"more than {limit:,} of them", (section,))
    for index, record in enumerate(records):
        try:
            encode(record).encode()  # JSON can hold half an emoji; SQLite can't
            check(record)
        except Refusal as refusal:
            raise Mismatch(str(refusal), (section, str(index))) from None


def _once(section: str, problem: str, keys: Iterable[object]) -> None:
    if any(count > 1 for count in Counter(keys).values()):
        raise Mismatch(problem, (section,))


def _check(campaign: Campaign) -> None:
    if campaign.version != VERSION:
        raise Mismatch(f"expected {VERSION}", ("version",))
    owners = {one.name: one.owner.id for one in campaign.characters}
    _each("characters", campaign.characters, _character, MAX_CHARACTERS)
    _once("characters", "two have the same name", (fold(one.name) for one in campaign.characters))
    _each("npcs", campaign.npcs, _npc, MAX_NPCS)
    _each("weapons", campaign.weapons, lambda one: _owned(one, owners), MAX_WEAPONS)
    _each("history", campaign.history, _entry)
    _each("shuffles", campaign.shuffles, lambda one: _shuffle(one, len(campaign.history)))
    _once(
        "characters", "a player has two active", (one.owner.id for one in campaign.characters if one.active)
    )
    _once("npcs", "two have the same name", (fold(one.name) for one in campaign.npcs))
    equipped = ((one.owner.id, one.character) for one in campaign.weapons if one.equipped)
    _once("weapons", "someone has two equipped", equipped)


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Invalid(problem)


def _id(text: str) -> None:
    _require(
        re.fullmatch("0|[1-9][0-9]{0,18}", text) and int(text) < 2**63, f"{quoted(text)} is not a Discord id"
    )


def _person(person: Person) -> None:
    _id(person.id)
    within("The length of a player's name", len(person.name), 0, MAX_NAME)


def _character(one: CharacterRecord) -> None:
    read_name(one.name)
    _person(one.owner)
    for skill in one.sheet.checked().skills:
        read_name(skill, limit=MAX_SKILL_NAME)


def _npc(npc: Creature) -> None:
    read_name(npc.name)
    npc.sheet.checked()
    within("The number of spare attacks", len(npc.spares), 0, MAX_SPARES)
    for weapon in (npc.weapon, *npc.spares):
        _weapon(weapon)


def _owned(one: WeaponRecord, owners: dict[str, str]) -> None:
    _person(one.owner)
    _require(
        one.character is None or owners.get(one.character) == one.owner.id, "Its owner has no such character"
    )
    _weapon(one.weapon)


def _weapon(weapon: Weapon) -> None:
    read_name(weapon.name)
    design = weapon.design
    if isinstance(design, Build):
        forge(design.slots)
        _require(len(set(design.keywords)) == len(design.keywords), "A keyword is given twice")
        for figures in (design.counted, design.basic, design.final):
            for stat in Stat:
                within(stat.title(), figures.get(stat, -1), 0, 10)
    else:
        within("To-hit", design.to_hit, -MAX_MODIFIER, MAX_MODIFIER)
        within("Reliability", 1 if design.reliability is None else design.reliability, 1, MAX_RELIABILITY)


def _entry(entry: EntryRecord) -> None:
    _person(entry.by)
    _people(entry)
    within("The version", entry.version, 1, 1000)
    within("The time", entry.at, 0, _YEAR_9000)
    within("The summary's length", len(entry.summary), 1, 200_000)
    _require(re.fullmatch("[a-z-]{1,20}", entry.kind), "Its kind is not a plain word")
    _require(re.fullmatch("([0-9]{1,20}|@me)/[0-9]{1,20}", entry.place), "Its place is not server/channel")
    _require(
        all(re.fullmatch("[0-9a-f]{16}", one) for one in entry.shuffles), "A shuffle is not 16 hex digits"
    )
    for text in [*entry.others, *filter(None, [entry.message])]:
        _id(text)
    for hand in entry.hands:
        _require(
            len(hand) == 2 and BY_CODE.keys() >= set(hand[1].split()), "A hand is not a name and card codes"
        )
    for test in entry.luck:
        _require(len(test) == 4, "A test in its luck is not four numbers")
        within("A test's cards", test[0], cards_for(0), cards_for(MAX_MODIFIER))
        within("A test's reliability", test[1], 0, MAX_RELIABILITY)
        within("A test's rank", test[2], 0, 10)


def _people(entry: EntryRecord) -> None:
    within("The weight", entry.weight, 0, 2)
    _require(len(entry.holders) in (0, len(entry.hands)), "Its holders do not match its hands")
    for text in (*entry.holders, *(name.id for name in entry.names)):
        _id(text)
    for name in entry.names:
        _require(0 <= name.start < name.end <= len(entry.summary), "A name lies outside the summary")
        within("The length of a name's stand-in", len(name.stand_in), 0, MAX_NAME)


def _shuffle(one: ShuffleRecord, entries: int) -> None:
    _require(re.fullmatch("[0-9a-f]{32,64}", one.salt), "Its salt is not 32 to 64 hex digits")
    _require(len(set(one.cards)) == len(one.cards), "It holds a card twice")
    for draw in one.draws:
        within("A draw's cards", draw.cards, 1, len(one.cards))
        if draw.entry is not None:
            within("A draw's entry", draw.entry, 0, entries - 1)
    within("The cards drawn", sum(draw.cards for draw in one.draws), 0, len(one.cards))
