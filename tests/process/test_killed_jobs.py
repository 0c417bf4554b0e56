"""The real process, killed in the middle of each long job."""

import gzip
import json
import signal
from contextlib import closing
from pathlib import Path
from sqlite3 import connect

import pytest

from benchmarks.bystander import export_file, import_file, upload
from benchmarks.rig import GM, expect
from standin.process import until

OLD = json.loads((Path(__file__).parents[1] / "data" / "format-1" / "export.json").read_bytes())
ENTRIES = 100
ENTRY = OLD["history"][0] | {"by": {"id": str(GM.id), "name": GM.name}, "summary": "Quetzalcoatl sang."}
FILE = gzip.compress(json.dumps(OLD | {"history": [ENTRY] * ENTRIES, "shuffles": []}).encode())
SONGS = "SELECT count(*) FROM entries WHERE table_id = {} AND summary LIKE 'Q%'"


def songs(rig, table):
    return rig.sql(SONGS.format(table.id))[0][0]


async def start(rig):
    rig.bot = await rig.discord.start("tests.process.doomed_bot", "serve", folder=rig.folder)


async def kill_half_way(rig, asked, table):
    (rig.folder / "doom").write_text(f"SELECT ({SONGS.format(table.id)}) BETWEEN 30 AND 50")
    question = (await asked.answered()).shown[0]
    rig.discord.tap(GM, question, question.controls[0]["custom_id"])
    assert await rig.bot.exited() == -signal.SIGKILL
    with rig.wreckage() as path, closing(connect(path)) as db:
        assert 0 < db.execute(SONGS.format(table.id)).fetchone()[0] < ENTRIES
    await start(rig)
    await until(lambda: rig.bot.logged("finished job"))


@pytest.mark.parametrize("last", ["table delete", "privacy forget-me"])
async def test_each_is_finished_by_the_next_start(rig, last):
    first, home = rig.tables[:2]
    await start(rig)
    for table in (first, home):
        await rig.run(GM, "table gm", table)
    if last == "table delete":
        await import_file(rig, first, FILE)
        await kill_half_way(rig, rig.send(GM, "table link", first, to=home), home)
        assert (songs(rig, first), songs(rig, home)) == (0, ENTRIES)
    else:
        home = first
        await kill_half_way(rig, await upload(rig, first, FILE), first)
        assert songs(rig, first) == ENTRIES
        assert (await export_file(rig, home)).count(b"Quetzalcoatl") == ENTRIES
    await kill_half_way(rig, await expect(rig.send(GM, last, home), "Are you sure"), home)
    await rig.bot.kill()
    assert not any(b"Quetzalcoatl" in file.read_bytes() for file in rig.folder.glob("highcard.db*"))
