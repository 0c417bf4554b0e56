"""The limits on each record of an export, so that nothing imported can break or flood a message later."""

import re
from itertools import pairwise
from typing import Any

from bot.game.campaign.export_format import (
    MAX_ENTRIES,
    MAX_RECORD_BYTES,
    CharacterRecord,
    EntryRecord,
    Person,
    Record,
    ShuffleRecord,
    WeaponRecord,
)
from bot.rules.cards import BY_CODE
from bot.rules.characters import MAX_COUNT, MAX_NOTES, MAX_PRINTED, MAX_SKILL_NAME, Sheet
from bot.rules.checks import MAX_MODIFIER, MAX_RELIABILITY, cards_for
from bot.rules.creatures import MAX_SPARES, Creature
from bot.rules.effects import MAX_CLAUSES, MAX_WORDS
from bot.rules.errors import Invalid, within
from bot.rules.forge import Build, Stat, forge
from bot.rules.parsing.attack_lists import MAX_ATTACKS
from bot.rules.parsing.attack_phrase import MAX_SHOTS
from bot.rules.parsing.tidying import MAX_NAME, fold, quoted
from bot.rules.weapons import D20Design, Weapon
from bot.store.codec import Mismatch, encode

MAX_SUMMARY = 16_000  # characters
MAX_PARTS = 1000  # an entry's hands, tests, names or shuffles
_MOST_NAMES_IN_1 = 150  # forget-me has to search a summary of version 1 for each
_MOST_CODES = 1000  # characters of one hand
_MOST_NOTE = 1000
_MOST_ITEMS = 100
_DEEPEST = 12
_YEAR_9000 = 221_845_392_000
_ID = re.compile("0|[1-9][0-9]{0,18}")
_KIND = re.compile("[a-z-]{1,20}")
_PLACE = re.compile("([0-9]{1,20}|@me)/[0-9]{1,20}")
_DIGITS = re.compile("[0-9a-f]{16}")


def check_any(value: Any, depth: int = 0) -> None:
    """Bound any JSON in a sheet or a weapon, so that a field with no check of its own still has limits."""
    if isinstance(value, dict | list):
        if depth == _DEEPEST or len(value) > _MOST_ITEMS:
            raise Mismatch(f"nested too deeply, or more than {_MOST_ITEMS} items")
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            try:
                check_any(key)
                check_any(inner, depth + 1)
            except Mismatch as mismatch:
                raise mismatch.under(str(key)[:40]) from None
    elif isinstance(value, str) and len(value) > MAX_NOTES:
        raise Mismatch(f"longer than {MAX_NOTES:,} characters")
    elif isinstance(value, int) and abs(value) > MAX_COUNT:
        raise Mismatch(f"past {MAX_COUNT:,}")


def check(record: Record) -> int:
    """Refuse a record that is past any limit, and otherwise return its size in bytes."""
    size = len(encode(record).encode())  # JSON can hold half an emoji; SQLite can't, and nor can this
    within("Its size in bytes", size, 0, MAX_RECORD_BYTES)
    match record:
        case EntryRecord():
            _check_entry(record)
        case ShuffleRecord():
            _check_shuffle(record)
        case CharacterRecord():
            _check_name(record.name)
            _check_person(record.owner)
            _check_sheet(record.sheet)
            if record.loan:
                _check_id(record.loan.to)
                _require(record.loan.to != "0", "It is lent to no one")
                _require(record.loan.to != record.owner.id, "It is lent to its own player")
        case Creature():
            _check_name(record.name)
            _check_sheet(record.sheet)
            within("The number of spare attacks", len(record.spares), 0, MAX_SPARES)
            is_plain = record == Creature(record.name, record.sheet, record.weapon, record.spares)
            _require(is_plain, "A saved NPC has no owner, and is not hidden")
            for weapon in record.weapons:
                _check_weapon(weapon)
        case WeaponRecord():
            _check_person(record.owner)
            _check_weapon(record.weapon)
    return size


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Invalid(problem)


def _check_id(text: str) -> None:
    if not (_ID.fullmatch(text) and int(text) < 2**63):
        raise Invalid(f"{quoted(text[:100])} is not a Discord id")


def _check_name(name: str, limit: int = MAX_NAME) -> None:
    """Check a name more loosely than a typed one: format 1 allowed symbols that spell out to any length."""
    within("The length of a name", len(name), 1, limit)
    _require(fold(name), "A name can't be blank")


def _check_person(person: Person) -> None:
    _check_id(person.id)
    within("The length of a player's name", len(person.name), 0, MAX_NAME)


def _check_sheet(sheet: Sheet) -> None:
    for skill in sheet.checked().skills:
        _check_name(skill, MAX_SKILL_NAME)


def _check_weapon(weapon: Weapon) -> None:
    _check_name(weapon.name)
    within("The shots spent", weapon.spent, 0, MAX_COUNT)
    within("The number of attacks in a full attack", len(weapon.blows), 0, MAX_ATTACKS)
    for blow in weapon.blows:
        within("The length of an attack's name", len(blow.name), 0, MAX_NAME)
        _check_design(blow.design)
    design = weapon.design
    if isinstance(design, Build):
        forge(design.slots)
        _require(len(set(design.keywords)) == len(design.keywords), "A keyword is given twice")
        for figures in (design.counted, design.basic, design.final):
            for stat in Stat:
                within(stat.title(), figures.get(stat, -1), 0, 10)
    else:
        _check_design(design)


def _check_design(design: D20Design) -> None:
    within("To-hit", design.to_hit, -3 * MAX_PRINTED, 3 * MAX_PRINTED)
    within("The number of sets of extra dice", len(design.extras), 0, MAX_CLAUSES)
    within("The length of a type of damage", len(design.damage_type or ""), 0, MAX_WORDS)
    within("Reliability", 1 if design.reliability is None else design.reliability, 1, MAX_RELIABILITY)
    within("The number of shots", 1 if design.shots is None else design.shots, 1, MAX_SHOTS)
    within("The length of a weapon's note", len(design.note or ""), 0, _MOST_NOTE)


def _check_entry(entry: EntryRecord) -> None:
    others = sum(1 + len(names) for names in entry.others.values())
    longest = max(others, len(entry.hands), len(entry.shuffles), len(entry.luck), len(entry.names))
    within("The number of its hands, shuffles, tests or names", longest, 0, MAX_PARTS)
    if entry.version == 1:
        within("The number of its names", others, 0, _MOST_NAMES_IN_1)
    within("The summary's length", len(entry.summary), 1, MAX_SUMMARY)
    within("The version", entry.version, 1, 1000)
    within("The time", entry.at, 0, _YEAR_9000)
    within("The weight", entry.weight, 0, 2)
    _require(_KIND.fullmatch(entry.kind), "Its kind is not a plain word")
    _require(_PLACE.fullmatch(entry.place), "Its place is not server/channel")
    _require(all(map(_DIGITS.fullmatch, entry.shuffles)), "A shuffle is not 16 hex digits")
    _check_people(entry)
    for hand in entry.hands:
        _require(
            len(hand) == 2 and len(hand[1]) <= _MOST_CODES and BY_CODE.keys() >= set(hand[1].split()),
            "A hand is not a name and card codes",
        )
        within("The length of a hand's name", len(hand[0]), 0, 4 * MAX_NAME)
    for test in entry.luck:
        _require(len(test) == 4, "A test in its luck is not four numbers")
        cards, reliability, rank, natural = test
        within("A test's cards", cards, cards_for(0), cards_for(MAX_MODIFIER))
        within("A test's reliability", reliability, 0, MAX_RELIABILITY)
        within("A test's rank", rank, 0, 10)
        within("A test's natural", natural, 0, 20)


def _check_people(entry: EntryRecord) -> None:
    _check_person(entry.by)
    _require(len(entry.holders) in (0, len(entry.hands)), "Its holders do not match its hands")
    named = [name.id for name in entry.names]
    for text in {*entry.others, *entry.holders, *named, entry.message or "0", entry.channel or "0"}:
        _check_id(text)
    for name in entry.names:
        _require(0 <= name.start < name.end <= len(entry.summary), "A name lies outside the summary")
        within("The length of a name's stand-in", len(name.stand_in), 0, MAX_NAME)
    places = sorted({(name.start, name.end) for name in entry.names})
    _require(all(end <= start for (_, end), (start, _) in pairwise(places)), "Two names overlap")


def _check_shuffle(shuffle: ShuffleRecord) -> None:
    _require(re.fullmatch("[0-9a-f]{32,64}", shuffle.salt), "Its salt is not 32 to 64 hex digits")
    _require(len({card.code for card in shuffle.cards}) == len(shuffle.cards), "It holds a card twice")
    for draw in shuffle.draws:
        within("A draw's cards", draw.cards, 1, len(shuffle.cards))
        within("A draw's entry", draw.entry or 0, 0, MAX_ENTRIES)
    within("The cards drawn", sum(draw.cards for draw in shuffle.draws), 0, len(shuffle.cards))
