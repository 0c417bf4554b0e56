import codecs
import gzip
import json
import re
import time
import unicodedata
from random import Random

import pytest

from bot.game.campaign import exporting
from bot.game.campaign.privacy import GRACE_DAYS
from bot.game.core.seats import DAY
from bot.relay.sweeper import sweep
from tests.evening import play_an_evening
from tests.game import refusal, text_of

KINDS = ("shuffles", "entries", "undos", "characters", "weapons", "npcs", "fights", "prompts")


def on_disk(game):
    return b"".join(path.read_bytes() for path in game.settings.database_path.parent.iterdir())


async def export(game):
    return game.file_of(await game.run(game.gm, "table export"))


async def new_table(game):
    game.here = game.guild.create_text_channel("new")
    await game.run(game.gm, "table gm")


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data,
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: json.dumps(json.loads(data), indent=4, sort_keys=True).encode("utf-16"),
        lambda data: re.sub(
            r'(?<="name":")[^"]+',
            lambda name: unicodedata.normalize("NFD", name[0]).replace(" ", "\xa0"),
            data.decode(),
        ).encode(),
    ],
    ids=["as exported", "Notepad", "PowerShell", "respelt names"],
)
async def test_the_round_trip_loses_nothing(game, resave):
    await play_an_evening(game)
    data = await export(game)
    (salt,) = game.sql("SELECT salt FROM shuffles WHERE live AND NOT secret")[0]
    assert salt.encode() not in data

    await new_table(game)
    preview = await game.run(game.gm, "table import", file=("table.json", resave(data)))
    assert "characters 2, weapons 4, saved NPCs 1" in text_of(preview)
    assert not game.sql("SELECT 1 FROM characters WHERE table_id = ?", game.here.id)
    await game.restart()
    done = await game.tap(game.gm, preview, "Import")
    assert "54 cards left" in text_of(done.followups[0])

    again = json.loads(await export(game))
    assert again["history"].pop()["kind"] == "import"
    assert again == json.loads(data)
    assert "Ride +4" in text_of(await game.run(game.ann, "character show"))
    assert "Eavesdrop" not in game.file_of(await game.run(game.ben, "history export")).decode()
    assert "Ben drew 9" in text_of(await game.run(game.ben, "deck verify"))


def edited(change):
    def edit(data):
        document = json.loads(data)
        change(document)
        return json.dumps(document).encode()

    return edit


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[: len(data) // 2], "not valid JSON"),
        (lambda data: b"", "not valid JSON"),
        (lambda data: data.decode().encode("cp1252", "replace"), "UTF-8"),
        (lambda data: b" " * (10 * 2**20 + 1), "Gzip it"),
        (lambda data: b"[" * 100_000, "nested too deeply"),
        (lambda data: gzip.compress(b" " * 97 * 2**20, 1), "unpacks to over 96 MiB"),
        (lambda data: gzip.compress(data)[:-20], "can't be unpacked"),
        (lambda data: b"[1, 2]", "not a highcard export"),
        (edited(lambda file: file.update(version=4)), "newer highcard"),
        (edited(lambda file: file.pop("npcs")), "npcs: missing"),
        (edited(lambda file: file["characters"][0].update(sheet={})), "sheet.ac: missing"),
        (edited(lambda file: file["characters"][1]["sheet"].update(attack="3")), "characters.1.sheet.attack"),
        (edited(lambda file: file["characters"][1].update(name="ADELAIDE")), "same name"),
        (
            edited(lambda file: file["weapons"][0]["weapon"]["design"]["line"].update(dice=0)),
            "number of dice",
        ),
        (edited(lambda file: file["history"][-1].update(summary="\ud800")), "Unicode"),
    ],
)
async def test_a_bad_file_is_refused_with_its_cause(game, spoil, cause):
    await play_an_evening(game)
    data = spoil(await export(game))
    await new_table(game)
    before = game.dump()
    assert cause in refusal(await game.run(game.gm, "table import", file=("table.json", data)))
    assert game.dump() == before


async def test_a_cancelled_import_leaves_no_file(game):
    await game.run(game.gm, "table gm")
    preview = await game.run(game.gm, "table import", file=("table.json", await export(game)))
    assert game.sql("SELECT 1 FROM uploads")
    await game.tap(game.gm, preview, "Cancel")
    assert text_of(preview) == "Nothing was imported." and not game.sql("SELECT 1 FROM uploads")


async def test_importing_needs_a_gm_and_no_fight(fight):
    file = ("table.json", await export(fight))
    assert "Only a GM" in refusal(await fight.run(fight.ann, "table import", file=file))
    await fight.vouch_for_gm()
    assert "End it" in refusal(await fight.run(fight.gm, "table import", file=file))


async def test_a_large_export_is_packed_and_says_what_it_left_out(game, monkeypatch):
    for seed in range(15):  # the oldest entries, which take more room than must be saved
        await game.run(game.ann, "roll", dice="1d6", label=Random(seed).randbytes(50).hex())
    await play_an_evening(game)
    whole = json.loads(await export(game))
    monkeypatch.setattr(exporting, "MAX_FILE_BYTES", len(gzip.compress(await export(game))) - 500)
    result = await game.run(game.gm, "table export")
    file = (result.response.attachments[0].filename, game.file_of(result))
    kept = json.loads(gzip.decompress(file[1]))["history"]
    assert kept and kept == whole["history"][-len(kept) :] and len(file[1]) <= exporting.MAX_FILE_BYTES
    assert f"did not fit and is left out: {len(whole['history']) - len(kept)} history" in text_of(result)
    await new_table(game)
    await game.tap(game.gm, await game.run(game.gm, "table import", file=file), "Import")
    assert "Ben drew 9" in text_of(await game.run(game.ben, "deck verify"))


async def test_deleting_a_table_really_deletes_it_and_no_other(game):
    other = game.guild.create_text_channel("other")
    await game.run(game.ben, "check", label="Elsewhere", at=other)
    await play_an_evening(game)
    await game.tap(game.gm, await game.run(game.gm, "table delete"), "Delete")
    assert not any(game.sql(f"SELECT 1 FROM {kind} WHERE table_id = ?", game.channel.id) for kind in KINDS)
    assert b"Eavesdrop" not in on_disk(game) and b"Elsewhere" in on_disk(game)


async def test_forget_me_leaves_no_trace_and_loses_no_card(game):
    await play_an_evening(game)
    await game.run(game.gm, "table gm", add=game.ann)
    await game.run(game.ben, "weapon give", weapon="Sabre", to="Adélaïde")
    await game.run(game.gm, "hp", who="Adélaïde", damage=1)
    await game.run(game.gm, "undo")
    other = game.guild.create_text_channel("other")
    await game.run(game.ann, "check", at=other)
    await game.tap(game.ann, await game.run(game.ann, "privacy forget-me", at=other), "Delete")

    for trace in (str(game.ann.id), "Adélaïde", "Eavesdrop", "Ann"):
        assert trace not in "\n".join(game.dump())
    assert "Adélaïde".encode() not in on_disk(game) and game.ann.id.to_bytes(8, "big") not in on_disk(game)
    assert "damage to someone" in game.file_of(await game.run(game.ben, "history export")).decode()
    assert "Adélaïde" not in text_of(game.tracker)
    await game.run(game.gm, "initiative next")
    assert game.up == "Bo"


async def test_a_deleted_channel_goes_after_the_grace_period(game):
    private, kept = game.thread(kind=12), game.guild.create_text_channel("kept")
    for place in (game.channel, private, kept):
        await game.run(game.ann, "check", at=place)
    game.env.backend.delete_channel(private.id)
    game.env.backend.delete_channel(game.channel.id)
    await game.env.settle()
    await sweep(game.bot, game.bot.db, int(time.time()) + (GRACE_DAYS - 1) * DAY)
    assert len(game.sql("SELECT 1 FROM tables")) == 3
    await sweep(game.bot, game.bot.db, int(time.time()) + GRACE_DAYS * DAY)
    assert game.sql("SELECT DISTINCT table_id FROM entries") == [(kept.id,)]


@pytest.mark.parametrize("while_off", [False, True])
async def test_a_server_that_removed_the_bot_goes_too(game, while_off):
    await game.run(game.ann, "check")
    game.env.backend.remove_guild(game.guild.id)
    game.env.inject_error("GET", "*/guilds/*/commands", status=403, code=50001, times=None)  # as Discord does
    await game.env.settle()
    if while_off:
        game.sql("UPDATE tables SET gone_at = NULL")
        await sweep(game.bot, game.bot.db, int(time.time()))
    await sweep(game.bot, game.bot.db, int(time.time()) + GRACE_DAYS * DAY)
    assert not game.sql("SELECT 1 FROM tables")


async def test_a_table_of_another_shard_is_never_swept_and_a_lost_one_is_logged(game, monkeypatch, caplog):
    caplog.set_level("INFO", "bot")
    await game.run(game.ann, "check")
    game.sql(f"UPDATE tables SET guild_id = {1 << 22}")
    game.env.inject_error("GET", "*/guilds/*/commands", status=403, code=50001, times=None)
    with monkeypatch.context() as patch:
        patch.setattr(game.bot, "shard_count", 2)
        for days in (0, GRACE_DAYS + 1):
            await sweep(game.bot, game.bot.db, int(time.time()) + days * DAY)
    assert game.sql("SELECT gone_at FROM tables") == [(None,)]
    await sweep(game.bot, game.bot.db, int(time.time()))
    assert f"table {game.channel.id} of server {1 << 22} is lost" in caplog.text


async def test_a_table_that_is_back_in_time_is_kept(game):
    await game.run(game.ann, "check")
    game.sql("UPDATE tables SET gone_at = 1")
    await sweep(game.bot, game.bot.db, int(time.time()))
    assert game.sql("SELECT gone_at FROM tables") == [(None,)]
