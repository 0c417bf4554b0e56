"""The forget-me property: one person goes, for good, and nobody else is harmed."""

import json
import re

from tests.properties.replies import confirm, history, said
from tests.properties.state import QUESTIONS, differences, in_words, on_disk, undoable, unpacked
from tests.properties.undoing import CONFIRMED, NOTHING, reason_in


def traces_in(data, user_id, names):
    """Which of a person's marks these bytes hold. SQLite stores an id as eight bytes."""
    found = [name for name in (str(user_id), *sorted(names)) if name.lower().encode() in data.lower()]
    return found + (["their id as a number"] if user_id.to_bytes(8, "big") in data else [])


def _others_in(row, user_id):
    combatants = [
        combatant for combatant in row["state"]["combatants"] if combatant.get("user_id") != user_id
    ]
    # A character's figures are in its own row. The turn may pass, which ends conditions and deals hands.
    return [
        (
            combatant["id"],
            combatant.get("character_id") or (combatant.get("name"), combatant["sheet"]["wounds"]),
        )
        for combatant in combatants
    ]


def _harm_to_rows(before, after, user_id, names_them):
    for key, row in before.items():
        now = after.get(key)
        if now == row or row.get("owner_id") == user_id:
            continue
        if key[0] == "prompts" and (row["kind"] in QUESTIONS or names_them(row)):
            continue
        if key[0] == "prompts" and row["kind"] == "hand" and row["state"].get("ask_id"):
            continue  # it goes with its ask
        if now is None:
            if key[0] in ("tables", "fights", "characters", "weapons", "npcs") or not names_them(row):
                yield f"it deleted {key}, which was not theirs"
        elif key[0] == "fights" and names_them(row):
            kept = _others_in(row, user_id)
            if [combatant for combatant in _others_in(now, user_id) if combatant in kept] != kept:
                yield f"it changed other combatants: {in_words(differences({key: row}, {key: now}))}"
        elif key[0] == "tables" and names_them(row):
            users = [gm_id for gm_id in row["gms"]["users"] if gm_id != user_id]
            if (now["house"], now["gms"]["users"]) != (row["house"], users):
                yield f"it changed the table: {in_words(differences({key: row}, {key: now}))}"
        elif not names_them(row):
            yield f"it changed someone else's {in_words(differences({key: row}, {key: now}))}"


def _harm_to_history(before, after, names_them):
    if len(after) < len(before):
        yield f"the history went from {len(before)} rows to {len(after)}"
        return
    their_checks = " ".join(entry["summary"] for entry in before if names_them(entry["player"]))
    labels = re.findall(r" check (\(.+?\)) at ", their_checks)
    for old, new in zip(before, after, strict=False):
        # Again repeats a check's label, which is still theirs.
        if any(old["summary"].replace(f" check {label}", " check") == new["summary"] for label in labels):
            old = {**old, "summary": new["summary"]}
        # A link is saved a little after its entry.
        old, new = ({**entry, "link": ""} for entry in (old, new))
        if names_them(old["player"]) and new["player"].lower() != "someone":
            yield f"their action is now by {new['player']!r}"
        elif not names_them(old) and old != new:
            yield f"a row that never named them went from {old} to {new}"


def _is_a_gm(walk, person, place):
    table_id = getattr(place, "parent_id", None) or place.id
    sql = "SELECT gms FROM tables WHERE id = (SELECT coalesce(campaign_id, id) FROM tables WHERE id = ?)"
    return person.id in json.loads(walk.db.execute(sql, (table_id,)).fetchone()[0])["users"]


async def check_forgetting(walk, person):
    room, game, judge = walk.room, walk.room.game, walk.room.judge
    names, faults = room.names[person.id], []

    def names_them(value):
        return traces_in(json.dumps(value).encode(), person.id, names)

    def look_in(where, data):
        if found := traces_in(data, person.id, names):
            faults.append(f"{where} still holds {found}")

    def look_in_database(when):
        for line in walk.db.iterdump():
            if found := traces_in(line.encode(), person.id, names):
                faults.append(f"{when}, {found} is in {line[:300]}")
                return

    # Someone else acts last, in a fight if there is one, to have something to undo afterwards.
    place = (room.places_with_fights() or [room.channel])[0]
    command = "initiative add" if room.places_with_fights() else "npc save"
    witness = await walk.act(walk.player.command(judge, place, command, name="Witness"))
    rows, entries = walk.rows(), await history(game, judge)

    await confirm(game, person, await person.slash(place, "privacy forget-me"))
    look_in_database("afterwards")
    look_in("the file", on_disk(game))
    look_in("an export", unpacked((await room.export(room.channel))[1]))
    faults += _harm_to_rows(rows, walk.rows(), person.id, names_them)
    faults += list(_harm_to_history(entries, await history(game, judge), names_them))[:1]

    if witness and witness.changes:
        before = undoable(walk.rows())
        text = said(await judge.slash(place, "undo"))
        if reason_in(text) == CONFIRMED:
            text = said(await judge.slash(place, "undo"))
        wrong = witness.left_wrong(before, undoable(walk.rows()))
        if wrong or not text.startswith("Undone"):
            faults.append(f"someone else's undo {wrong or 'failed'}. It said: {text[:160]!r}")

    for where in {place.id: place, room.channel.id: room.channel}.values():
        for _ in range(min(3, len(walk.ledger.stacks[where.id]) - (where is place))):
            text = said(await judge.slash(where, "undo"))
            if text == "Only a GM can undo." and not _is_a_gm(walk, judge, where):
                break  # an undo has just taken back the judge's own seat
            if not (text.startswith(("Undone", NOTHING)) or reason_in(text)):
                faults.append(f"a later undo was refused for no listed reason: {text[:160]!r}")
            look_in("a later undo's reply", text.encode())
    look_in_database("after later undos")
    return faults
