"""Each long job, stopped half-way, shows no one a half, and is finished by the next start."""

import json
import shutil
import time

import pytest

from bot.game.campaign import importing
from bot.game.campaign.privacy import GRACE_DAYS
from bot.game.core.seats import DAY
from bot.relay import scheduler
from bot.relay.sweeper import sweep
from bot.store import slices
from tests.commands.test_their_data import export, new_table, on_disk
from tests.evening import play_an_evening
from tests.game import refusal, text_of

COLUMNS = (
    "version, at, user_id, user_name, kind, summary, hands, shuffles, luck, secret, undone, place,"
    " people, others"
)


@pytest.fixture
async def evening(game):
    await play_an_evening(game)
    await game.run(game.gm, "initiative end")
    game.here = game.channel
    # Enough for several steps of any job.
    for _ in range(2):
        game.sql(f"INSERT INTO entries (table_id, {COLUMNS}) SELECT table_id, {COLUMNS} FROM entries")
    return game


def entries(game, table=None):
    return game.sql("SELECT count(*) FROM entries WHERE table_id = ?", (table or game.channel).id)[0][0]


def stop_when(game, monkeypatch, is_half_way):
    """One step a slice, and no slice after that point, as if the bot had died there."""
    relay, saved = game.bot.relay, slices.Slices.note_saved

    def note_saved(self):
        saved(self)
        relay.closing = relay.closing or bool(game.sql("SELECT 1 FROM jobs") and is_half_way())

    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    monkeypatch.setattr(scheduler, "_GAP_SECONDS", 0)
    monkeypatch.setattr(slices.Slices, "note_saved", note_saved)


async def look_then_restart(game, monkeypatch, *closed):
    assert game.sql("SELECT 1 FROM jobs")
    monkeypatch.undo()
    game.bot.relay.closing = False
    for channel in closed:
        for command in ("check", "history show", "table export"):
            assert "busy" in refusal(await game.run(game.gm, command, at=channel))
    assert "cards left" in text_of(
        await game.run(game.dan, "check", at=game.guild.create_text_channel("open"))
    )
    await game.restart()
    await game.env.settle()
    assert not game.sql("SELECT 1 FROM jobs") and not game.sql("SELECT 1 FROM busy_tables")


async def test_an_import(evening, monkeypatch):
    game, data = evening, await export(evening)
    await new_table(game)
    await game.character(game.cat, "Replaced")
    preview = await game.run(game.gm, "table import", file=("table.json", data))
    stop_when(game, monkeypatch, lambda: entries(game, game.here) > 30)
    assert "as soon as it is back" in text_of((await game.tap(game.gm, preview, "Import")).response)
    assert entries(game, game.here) == 31
    await look_then_restart(game, monkeypatch, game.here)
    again = json.loads(await export(game))
    assert again["history"].pop()["kind"] == "import"
    assert again == json.loads(data)
    assert b"Replaced" not in on_disk(game) and not game.sql("SELECT 1 FROM uploads")


async def test_a_deletion(evening, monkeypatch):
    game, whole = evening, entries(evening)
    question = await game.run(game.gm, "table delete")
    stop_when(game, monkeypatch, lambda: entries(game) < whole)
    await game.tap(game.gm, question, "Delete")
    assert 0 < entries(game) < whole
    await look_then_restart(game, monkeypatch, game.channel)
    assert not game.sql("SELECT 1 FROM tables WHERE id = ?", game.channel.id)
    assert b"Eavesdrop" not in on_disk(game)


async def test_the_sweep(evening, monkeypatch):
    game, whole = evening, entries(evening)
    game.env.backend.delete_channel(game.channel.id)
    await game.env.settle()
    stop_when(game, monkeypatch, lambda: entries(game) < whole)
    await sweep(game.bot, game.bot.db, int(time.time()) + (GRACE_DAYS + 1) * DAY)
    assert 0 < entries(game) < whole
    await look_then_restart(game, monkeypatch)
    assert not game.sql("SELECT 1 FROM tables WHERE id = ?", game.channel.id)
    assert b"Eavesdrop" not in on_disk(game)


async def test_a_link(evening, monkeypatch):
    game, whole = evening, entries(evening)
    await new_table(game)
    question = await game.run(game.gm, "table link", to=game.here, at=game.channel)
    stop_when(game, monkeypatch, lambda: entries(game) < whole)
    await game.tap(game.gm, question, "Link")
    assert 0 < entries(game) < whole
    await look_then_restart(game, monkeypatch, game.channel, game.here)
    assert (entries(game), entries(game, game.here)) == (0, 1 + whole + 1)
    assert "linked a channel" in text_of(await game.run(game.gm, "history show"))


async def test_forget_me_closes_no_table(game, monkeypatch):
    await play_an_evening(game)

    def hers():
        return len(game.sql("SELECT 1 FROM entries WHERE user_id = ?", game.ann.id))

    whole, question = hers(), await game.run(game.ann, "privacy forget-me")
    stop_when(game, monkeypatch, lambda: hers() < whole)
    assert "deleted" not in text_of((await game.tap(game.ann, question, "Delete")).response)
    assert 0 < hers() < whole
    monkeypatch.undo()
    game.bot.relay.closing = False
    assert "cards left" in text_of(await game.run(game.ben, "check"))
    await look_then_restart(game, monkeypatch)
    assert "Adélaïde".encode() not in on_disk(game) and str(game.ann.id).encode() not in on_disk(game)
    assert "Adélaïde" not in text_of(game.tracker)


async def test_forget_me_finishes_an_import_that_would_bring_them_back(evening, monkeypatch):
    game, data = evening, await export(evening)
    await new_table(game)
    preview = await game.run(game.gm, "table import", file=("table.json", data))
    stop_when(game, monkeypatch, lambda: entries(game, game.here) > 5)
    await game.tap(game.gm, preview, "Import")
    monkeypatch.undo()
    game.bot.relay.closing = False
    await game.tap(game.ann, await game.run(game.ann, "privacy forget-me", at=game.channel), "Delete")
    assert entries(game, game.here) == entries(game) + 1
    assert "Adélaïde".encode() not in on_disk(game) and str(game.ann.id).encode() not in on_disk(game)


async def test_an_export_that_is_stopped_sends_and_changes_nothing(evening, monkeypatch):
    game, before = evening, evening.dump()
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    monkeypatch.setattr(slices.Slices, "note_saved", lambda _: setattr(game.bot.relay, "closing", True))
    result = await game.run(game.gm, "table export")
    assert "restarting" in refusal(result) and not result.response.attachments
    assert game.dump() == before


@pytest.mark.logs_an_error
async def test_a_job_that_fails_is_tried_again(game):
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada", "Sabre")
    preview = await game.run(game.gm, "table import", file=("table.json", await export(game)))
    game.sql("CREATE TRIGGER spanner BEFORE INSERT ON weapons BEGIN SELECT RAISE(ABORT, 'spanner'); END")
    assert "Reference" in refusal(await game.tap(game.gm, preview, "Import"))
    assert "busy" in refusal(await game.run(game.ann, "character show"))
    game.sql("DROP TRIGGER spanner")
    await game.env.advance_time(60)
    assert "Sabre" in text_of(await game.run(game.ann, "weapon list"))


async def test_progress_shows_and_gives_way_to_the_outcome(evening, monkeypatch):
    game = evening
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0.001)
    monkeypatch.setattr(scheduler, "_PROGRESS_SECONDS", 0)
    result = await game.run(game.gm, "table export")
    assert text_of(result).startswith("This table") and result.response.ephemeral
    preview = await game.run(game.gm, "table import", file=("table.json", game.file_of(result)))
    assert text_of(preview).startswith("Import this table?") and preview.response.ephemeral
    await game.tap(game.gm, preview, "Import")
    assert "imported a table" in text_of(preview) and "%" not in text_of(preview)
    sent = json.dumps([request.json for request in game.env.http_requests], ensure_ascii=False, default=str)
    assert all(f"{doing}… " in sent for doing in ("Exporting", "Reading the file", "Importing"))


async def test_a_server_has_a_quota_for_imports(evening, monkeypatch):
    game, file = evening, ("table.json", await export(evening))
    monkeypatch.setattr(importing, "QUOTA_BYTES", len(file[1]) * 3 // 2)
    await new_table(game)
    first = game.here
    await new_table(game)
    waiting = await game.run(game.gm, "table import", file=file)
    for _ in range(2):  # importing over an import takes no more room
        await game.tap(game.gm, await game.run(game.gm, "table import", file=file, at=first), "Import")
        assert entries(game, first) == entries(game) + 1
    assert "A server can hold" in refusal(await game.tap(game.gm, waiting, "Import"))
    assert "A server can hold" in refusal(await game.run(game.gm, "table import", file=file))
    await game.tap(game.gm, await game.run(game.gm, "table delete", at=first), "Delete")
    await game.tap(game.gm, waiting, "Import")
    assert entries(game, game.here) == entries(game) + 1


async def test_only_a_few_files_wait_in_a_server(game):
    await game.run(game.gm, "table gm")
    file = ("table.json", await export(game))
    for _ in range(importing.MAX_WAITING + 1):
        await new_table(game)
        await game.run(game.gm, "table import", file=file)
    assert len(game.sql("SELECT DISTINCT upload_id FROM uploads")) == importing.MAX_WAITING


async def test_an_export_holds_every_linked_channels_shuffles(game):
    await game.run(game.gm, "table gm")
    await new_table(game)
    await game.tap(game.gm, await game.run(game.gm, "table link", to=game.channel), "Link")
    for channel in (game.channel, game.here):
        await game.run(game.ann, "check", at=channel)
        await game.run(game.gm, "deck shuffle", at=channel)
    result = await game.run(game.gm, "table export")
    assert f"The whole campaign, with the history and shuffles of <#{game.channel.id}>" in text_of(result)
    file = json.loads(game.file_of(result))
    drawn_by = [file["history"][shuffle["draws"][0]["entry"]]["place"] for shuffle in file["shuffles"]]
    assert drawn_by == [f"{game.guild.id}/{channel.id}" for channel in (game.channel, game.here)]


async def test_no_table_is_closed_while_its_job_would_wait_for_another(game):
    await game.run(game.gm, "table gm")
    question = await game.run(game.gm, "table delete")
    async with game.bot.relay.lock_for(("jobs", game.guild.id)):
        assert "under way" in refusal(await game.tap(game.gm, question, "Delete"))
        assert "cards left" in text_of(await game.run(game.ann, "check"))
    await game.tap(game.gm, question, "Delete")
    assert not game.sql("SELECT 1 FROM tables")


async def test_the_steps_of_a_fight_go_a_month_after_it_ends(game):
    await game.run(game.gm, "table gm")
    for name in ("Over", "Going"):
        game.here = game.channel
        await game.start_fight(name)
        await game.run(game.gm, "initiative add", name="Bandit")
        if name == "Over":
            await game.run(game.gm, "initiative end")
    places = "SELECT DISTINCT channel_id FROM undos ORDER BY 1"
    ((ended_at,),) = game.sql("SELECT max(at) FROM entries")
    await sweep(game.bot, game.bot.db, ended_at + (GRACE_DAYS - 1) * DAY)
    assert len(game.sql(places)) == 3
    await sweep(game.bot, game.bot.db, ended_at + (GRACE_DAYS + 1) * DAY)
    assert game.sql(places) == [(game.channel.id,), (game.here.id,)]


@pytest.mark.logs_an_error
async def test_a_command_wakes_a_stalled_job(table):
    game = table
    preview = await game.run(game.gm, "table import", file=("table.json", await export(game)))
    game.sql("CREATE TRIGGER spanner BEFORE INSERT ON characters BEGIN SELECT RAISE(ABORT, 'spanner'); END")
    await game.tap(game.gm, preview, "Import")
    game.sql("DROP TRIGGER spanner")
    assert "busy" in refusal(await game.run(game.ann, "character show"))
    await game.env.settle()
    assert "Ada" in text_of(await game.run(game.ann, "character show"))


async def test_an_import_with_no_room_on_the_disk_erases_nothing(table, monkeypatch):
    game, file = table, ("table.json", await export(table))
    preview = await game.run(game.gm, "table import", file=file)
    before, usage = game.dump(), shutil.disk_usage(game.settings.database_path.parent)
    with monkeypatch.context() as full_disk:
        full_disk.setattr(shutil, "disk_usage", lambda path: usage._replace(free=2**20))
        assert "disk lacks room" in refusal(await game.tap(game.gm, preview, "Import"))
        assert "disk lacks room" in refusal(await game.run(game.gm, "table import", file=file))
    assert game.dump() == before
    await game.tap(game.gm, preview, "Import")
    assert "imported a table" in text_of(preview)
