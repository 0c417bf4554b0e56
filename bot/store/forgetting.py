"""Taking one person out of everything that is stored, and leaving the rest as it is.

It goes by three conventions, so a new field or kind of row needs no code here:
- A row whose `owner_id` is theirs is deleted, and so is a combatant whose `user_id` is.
- Any other field that ends in `user_id` is emptied, and the name beside it becomes "someone".
- An entry knows which parts of its sentence are whose.
"""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, groupby
from typing import Any

from bot.store import character_rows, journal, log, prompts, wiping
from bot.store.changes import Change
from bot.store.codec import encode
from bot.store.log import SOMEONE, Entry, Span
from bot.store.slices import Work
from bot.store.sql import Tx

_ENTRIES_AT_ONCE = 100
# Names times letters. Past it, which only an edited import is, the whole sentence goes.
_MOST_SEARCHED = 300_000
_NAMES_BESIDE = {"user_id": ("name", "who"), "by_user_id": ("by",)}
_NAME_KEYS = {key for keys in _NAMES_BESIDE.values() for key in keys}
_LABELLED = ("terms", "given")
_USER_ID = re.compile(r'user_id":([0-9]+)')


def user_ids_in(text: str) -> list[int]:
    """Everyone whom this JSON names."""
    return [int(digits) for digits in _USER_ID.findall(text)]


def _is_their_combatant(value: Any, user_id: int) -> bool:
    return isinstance(value, dict) and "id" in value and value.get("user_id") == user_id


def without(value: Any, user_id: int, key: str | int = "", names: Collection[str] = ()) -> Any:
    """JSON that was found under `key`, less this person. Format 1 has no ids, and goes by their `names`."""
    if isinstance(value, dict):
        fields = {inner: without(part, user_id, inner, names) for inner, part in value.items()}
        for id_key, name_keys in _NAMES_BESIDE.items():
            if value.get(id_key) == user_id:
                fields |= {name_key: SOMEONE for name_key in name_keys if value.get(name_key)}
        return _without_labels(fields) if value.get("user_id") == user_id else fields
    if isinstance(value, list):
        if str(key).endswith(("users", "user_ids")):
            return [item for item in value if item != user_id]
        return [without(item, user_id, "", names) for item in value if not _is_their_combatant(item, user_id)]
    if value == user_id and str(key).endswith(("user_id", "gm_id")):
        return None
    return SOMEONE if key in _NAME_KEYS and value in names else value


def _without_labels(value: Any) -> Any:
    """Empty the lists in a person's record that name their powers and conditions."""
    if not isinstance(value, dict):
        return value
    return {key: [] if key in _LABELLED else _without_labels(part) for key, part in value.items()}


def _person_columns(db: Tx, sql_table: str) -> list[str]:
    columns = [column[1] for column in db.execute(f"PRAGMA table_info({sql_table})")]
    return [column for column in columns if column.endswith(("owner_id", "user_id", "gm_id"))]


def _naming(db: Tx) -> dict[str, str]:
    """Return, for each SQL table, the FROM and WHERE that pick the rows that may name a person."""
    found = {}
    for sql_table, json_columns in journal.KEPT.items():
        tests = [f"{column} = :user" for column in _person_columns(db, sql_table)]
        tests += [f"instr({column}, :user)" for column in json_columns]
        key = "id" if sql_table == "tables" else "table_id"
        found[sql_table] = f"{sql_table} WHERE {key} = :table AND ({' OR '.join(tests)})"
    return found


def possible_user_ids(db: Tx) -> set[int]:
    """Every number that is stored where a person's id can be. Some are hit points and the like."""
    places = {"entries": ["user_id", "others"], "jobs": ["caller", "task"]}
    for sql_table, json_columns in journal.KEPT.items():
        places[sql_table] = [*_person_columns(db, sql_table), *json_columns]
    found: set[int] = set()
    for sql_table, columns in places.items():
        for column in columns:
            for (value,) in db.execute(f"SELECT DISTINCT {column} FROM {sql_table}"):
                found.update(int(digits) for digits in re.findall("[0-9]{1,19}", str(value)))
    return found


def time_of_last_entry(db: Tx) -> int:
    return int(db.execute("SELECT coalesce(max(at), 0) FROM entries WHERE NOT imported").fetchone()[0])


def every_table(db: Tx) -> Iterator[int]:
    later, table_id = "SELECT min(id) FROM tables WHERE id > ?", -1
    while (table_id := db.execute(later, (table_id,)).fetchone()[0]) is not None:
        yield table_id


def tables_naming(db: Tx, user_id: int) -> Iterator[tuple[int, bool]]:
    """Yield each table's id, with whether its rows may name this person."""
    places = _naming(db).values()
    names_them = "SELECT " + " OR ".join(f"EXISTS (SELECT 1 FROM {place})" for place in places)
    for table_id in every_table(db):
        yield table_id, bool(db.execute(names_them, {"table": table_id, "user": user_id}).fetchone()[0])


def direct_tables(db: Tx, user_id: int) -> list[int]:
    return [table_id for (table_id,) in db.execute("SELECT id FROM tables WHERE dm_user_id = ?", (user_id,))]


def erase_steps(db: Tx, campaign_id: int, user_id: int) -> Work[None]:
    """Take the person out of a campaign's undo steps.

    Run it while their rows are still there, to tell which of other people's steps changed those rows.
    """
    channel_ids = wiping.channels_with_steps(db, campaign_id)
    if (first := next(channel_ids, None)) is None:
        return
    theirs = {
        (sql_table, row_id)
        for sql_table, place in _naming(db).items()
        if "owner_id" in place
        for table_id in wiping.members(db, campaign_id)
        for (row_id,) in db.execute(
            f"SELECT id FROM {place} AND owner_id = :user", {"table": table_id, "user": user_id}
        )
    }
    here = "table_id = ? AND channel_id = ?"
    for channel_id in chain([first], channel_ids):
        channel = (campaign_id, channel_id)
        for (entry_id,) in db.execute(f"SELECT entry_id FROM undos WHERE {here}", channel).fetchall():
            step, key = f"{here} AND entry_id = ?", (*channel, entry_id)
            for (text,) in db.execute(f"SELECT changes FROM undos WHERE {step}", key).fetchall():
                if (kept := _step_without(text, user_id, theirs)) != text:
                    db.execute(f"UPDATE undos SET changes = ? WHERE {step}", (kept, *key))
            yield None


def _step_without(text: str, user_id: int, theirs: set[tuple[str, int]]) -> str:
    rows = ((sql_table, int(row_id)) for sql_table, row_id in re.findall(r'\["([a-z]+)",([0-9]+),', text))
    if str(user_id) not in text and theirs.isdisjoint(rows):
        return text
    return encode(list(_changes_without([Change(*change) for change in json.loads(text)], user_id, theirs)))


def erase_rows(db: Tx, table_id: int, user_id: int) -> None:
    values = {"table": table_id, "user": user_id}
    for sql_table, place in _naming(db).items():
        if "owner_id" in place:
            db.execute(f"DELETE FROM {place} AND owner_id = :user", values)
        for (row_id,) in db.execute(f"SELECT id FROM {place}", values).fetchall():
            _erase_row(db, sql_table, row_id, user_id)


def _erase_row(db: Tx, sql_table: str, row_id: int, user_id: int) -> None:
    fields = journal.read(db, sql_table, row_id)
    if fields and (scrubbed := without(fields, user_id)) != fields:
        lapses = sql_table == "prompts" and prompts.life_of(fields["kind"]) is prompts.Life.A_DAY
        journal.write(db, sql_table, row_id, None if lapses else scrubbed)


def erase_entries(db: Tx, user_id: int) -> Work[None]:
    """Take the person out of the log, oldest first, so as to meet entries that are written meanwhile too."""
    ids, past = log.id_range(db), 0
    while True:
        found, last = log.next_involving(db, user_id, past, _ENTRIES_AT_ONCE)
        if last is None:
            return
        for entry_id in found:
            if entry := log.load_anywhere(db, entry_id):
                log.redact(db, _entry_without(db, entry, user_id))
            yield None
        past = last
        yield min((past - ids.start) / len(ids), 1)


def _changes_without(changes: list[Change], user_id: int, deleted: set[tuple[str, int]]) -> Iterator[Change]:
    for change in changes:
        if user_id not in change.owners and (change.sql_table, change.row_id) not in deleted:
            key = change.path[-1] if change.path else ""
            before, after = ([without(value, user_id, key) for value in side] for side in change[3:5])
            yield change._replace(before=before, after=after)


def _entry_without(db: Tx, entry: Entry, user_id: int) -> Entry:
    is_author, others = entry.user_id == user_id, dict(entry.others)
    names = others.pop(str(user_id), [])
    if entry.version > 1:
        # A part of the sentence can be theirs and someone else's too, as when a GM uses their power.
        shared = {entry.summary[span.start : span.end] for span in entry.names if span.user_id == user_id}
        others = {other: [text for text in texts if text not in shared] for other, texts in others.items()}
        entry, names = _spans_without(entry, user_id), []
    else:
        entry = _names_without(db, entry, names, is_author)
    if entry.version > 1 and not entry.secret and entry.kind != "check":
        # It can hold the names of their powers, and is kept only for a reveal or for a check's Again.
        entry = replace(entry, outcome=None)
    if entry.imported:
        entry = replace(entry, outcome=None)  # it can be any text, and nothing reads it
    if is_author:
        # Its outcome holds whatever they typed, and is only needed to reveal a secret of theirs.
        return replace(entry, user_id=0, user_name=SOMEONE, outcome=None, others=others)
    try:
        outcome = entry.outcome and _outcome_without(json.loads(entry.outcome), user_id, names)
    except (ValueError, RecursionError, TypeError):  # format 1 did not mark all that it imported
        outcome = None
    return replace(entry, outcome=outcome, others=others)


def _outcome_without(outcome: Any, user_id: int, names: Collection[str]) -> str | None:
    """Return None for what a GM played as their character, since it holds their weapons and powers."""
    credit = outcome.get("credit") if isinstance(outcome, dict) else None
    if isinstance(credit, dict) and credit.get("user_id") == user_id:
        return None
    return encode(without(outcome, user_id, "", names))


def _place(span: Span) -> tuple[int, int]:
    return span.start, span.end


def _spans_without(entry: Entry, user_id: int) -> Entry:
    gone = {
        (span.start, span.end): span.stand_in for span in reversed(entry.names) if span.user_id == user_id
    }
    summary, spans, position = "", [], 0
    for (start, end), alike in groupby(sorted(entry.names, key=_place), _place):
        summary += entry.summary[position:start]
        if (start, end) not in gone:
            spans += [span._replace(start=len(summary), end=len(summary) + end - start) for span in alike]
        summary, position = summary + gone.get((start, end), entry.summary[start:end]), end
    summary += entry.summary[position:]
    holders = entry.holders or [0] * len(entry.hands)
    hands = [
        [SOMEONE if holder == user_id else whose, codes]
        for (whose, codes), holder in zip(entry.hands, holders, strict=True)
    ]
    holders = [0 if holder == user_id else holder for holder in entry.holders]
    return replace(entry, summary=summary, names=spans, hands=hands, holders=holders)


def _names_without(db: Tx, entry: Entry, names: list[str], is_author: bool) -> Entry:
    """Search a format 1 entry for these names, since it does not record where in its sentence they stand."""
    hands = [[SOMEONE if is_author or whose in names else whose, codes] for whose, codes in entry.hands]
    known = {*names, entry.user_name, *(name for theirs in entry.others.values() for name in theirs)}
    known |= {tag.name for tag in character_rows.tags(db, entry.campaign_id)}
    present = sorted((name for name in known if name and name in entry.summary), key=len, reverse=True)
    if is_author or entry.kind in ("undo", "reveal") or len(present) * len(entry.summary) > _MOST_SEARCHED:
        summary = f"An action {'by' if is_author else 'that involved'} {SOMEONE}."
        return replace(entry, summary=summary, hands=hands)
    if not present:
        return replace(entry, hands=hands)
    # Longer names match first, so that Black Jack outlives Jack. "(Will)" is a save and no one's name.
    choices = "|".join(map(re.escape, present))
    summary = re.sub(
        rf"(?<![\w(])(?:{choices})(?!\w)",
        lambda name: SOMEONE if name[0] in names else name[0],
        entry.summary,
    )
    return replace(entry, summary=summary, hands=hands)
