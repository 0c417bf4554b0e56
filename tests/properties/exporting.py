"""The export property: a table comes back whole from its own file."""

import json
from collections import Counter

from tests.properties.replies import confirm, is_bare, said
from tests.properties.state import differences, in_words, unpacked

_CARRIED = ("characters", "weapons", "npcs")
_PEOPLE = ("owner_id", "borrower_user_id", "chosen_by_user_id")


def _contents(rows):
    """Rows without the ids that an import hands out anew."""

    def content(row):
        kept = {key: value for key, value in row.items() if key in _PEOPLE or key.split("_")[-1] != "id"}
        return json.dumps(kept, sort_keys=True)

    return Counter((key[0], content(row)) for key, row in rows.items() if key[0] in _CARRIED)


async def check_export(walk):
    room = walk.room
    await room.seat_gms()  # an undo may have unseated the judge
    before = walk.rows()
    file = await room.export(room.channel)
    empty = room.game.guild.create_text_channel("empty")
    await room.judge.slash(empty, "table gm")
    preview = await room.judge.slash(empty, "table import", file=file)
    if is_bare(preview):
        return [f"its own export was refused: {said(preview)}"]
    await confirm(room.game, room.judge, preview)

    faults = []
    first, again = (json.loads(unpacked(data)) for _, data in (file, await room.export(empty)))
    del again["history"][-1:]
    if again != first:
        changes = differences(*({(key,): part for key, part in export.items()} for export in (first, again)))
        faults.append(f"the second export differs: {in_words(changes) or 'in its order'}")
    # Two exports would also agree if both left a figure out.
    imported = {key: row for key, row in walk.rows().items() if key not in before}
    at_home = {key: row for key, row in before.items() if row.get("table_id") == room.channel.id}
    if strange := _contents(imported) - _contents(before):
        faults.append(f"the import made rows that the table never had: {list(strange)[:2]}")
    if lost := _contents(at_home) - _contents(imported):
        faults.append(f"the import lost rows: {list(lost)[:2]}")
    return faults
