"""One person's data goes without harm to anyone else's, and secrets stay secret."""

import asyncio
import base64
import csv
import io
import threading

import discord
import pytest

from tests.commands.looking import (
    PAIR,
    forget,
    hurt_npcs,
    refused,
    sheet,
    undo,
    undo_past_forgetting,
)
from tests.game import text_of
from tests.properties.replies import confirm, history, is_bare, said
from tests.properties.state import on_disk, state_of, unpacked


async def exported(game):
    return ("table.json", game.file_of(await game.run(game.gm, "table export")))


async def test_a_gms_own_copy_loses_only_the_forgotten_player(table):
    gm = table.gm.user
    await confirm(table, gm, await gm.slash("table import", file=await exported(table)))
    names = "SELECT name FROM characters WHERE table_id = ? ORDER BY name"
    assert table.sql(names, gm.dm_channel.id) == [("Ada",), ("Bo",)]
    await forget(table, table.ann)
    assert table.sql(names, gm.dm_channel.id) == [("Bo",)]


async def test_a_vandal_cannot_take_the_evidence_or_the_undo_away(fight):
    await fight.run(fight.gm, "hp", who="Bandit 2", damage=1)
    await fight.tap(fight.dan, fight.tracker, "Join")
    await fight.stack(PAIR)
    await fight.run(fight.dan, "blast", weapon="1d6+500", targets="Ada, Bo, Bandit 1")
    assert sheet(fight, "Ada")["wounds"] > 20
    await forget(fight, fight.dan)

    rows = await history(fight, fight.gm)
    assert [row["player"] for row in rows if "Bandit 1" in row["summary"] and PAIR in row["cards"]] == [
        "someone"
    ]
    assert (await undo_past_forgetting(fight)).startswith("Undone")
    assert sheet(fight, "Ada")["wounds"] == sheet(fight, "Bo")["wounds"] == 0
    assert hurt_npcs(fight) == ["Bandit 2"]


async def test_other_peoples_undo_is_untouched(fight):
    await fight.run(fight.gm, "hp", who="Bandit 2", damage=1)
    await fight.run(fight.gm, "hp", who="Bo", damage=3)
    await forget(fight, fight.ann)
    assert (await undo_past_forgetting(fight)).startswith("Undone")
    await undo(fight)
    assert sheet(fight, "Bo")["wounds"] == 0 and hurt_npcs(fight) == []
    assert "Ada" not in "\n".join(fight.dump())


@pytest.mark.parametrize(
    ("forgotten", "command", "options", "words"),
    [("Jack", "hp", {"damage": 3}, "Black Jack took 3 damage"), ("Will", "check", {"using": "Will"}, "Will")],
)
async def test_words_that_only_look_like_their_name_stay(game, forgotten, command, options, words):
    await game.character(game.ann, forgotten)
    await game.character(game.ben, "Black Jack")
    await game.start_fight()
    for player in (game.ann, game.ben):
        await game.tap(player, game.tracker, "Join")
    await game.run(game.ben, command, **options)
    await forget(game, game.ann)
    row = [row for row in await history(game, game.gm) if row["player"] == "Ben"][-1]
    assert words in row["summary"] and "someone" not in row["summary"]


async def test_the_only_gm_is_warned_before_being_forgotten(table):
    to_the_gm, to_a_player = [
        text_of(await table.run(who, "privacy forget-me")) for who in (table.gm, table.ann)
    ]
    assert "GM" in to_the_gm and to_the_gm != to_a_player


@pytest.fixture(params=["is forgotten", "steps down"])
async def empty_seat(table, request):
    """A table with a saved NPC and a player's secret draw, whose only GM has gone."""
    await table.run(table.gm, "npc save", name="Wendigo", hp=30)
    await table.run(table.ann, "check", label="Eavesdrop", secret=True)
    if request.param == "is forgotten":
        await forget(table, table.gm)
    else:
        await table.run(table.gm, "table gm", remove=table.gm)
    return table


async def all_that_is_shown(game, who):
    shown = str(await game.suggest(who, "npc save", "name"))
    for command in ("npc list", "history show", "history export", "table export"):
        result = await game.run(who, command)
        shown += said(result) + (
            unpacked(game.file_of(result)).decode() if result.response.attachments else ""
        )
    return shown


async def test_an_empty_seat_opens_no_npcs_to_anyone(empty_seat):
    assert "Wendigo" not in await all_that_is_shown(empty_seat, empty_seat.dan)


@pytest.mark.parametrize("secret", ["Wendigo", "Eavesdrop"])
async def test_whoever_takes_an_empty_seat_sees_no_earlier_secret(empty_seat, secret):
    await empty_seat.take_seat(empty_seat.dan)
    assert secret not in await all_that_is_shown(empty_seat, empty_seat.dan)


async def test_with_manage_channels_the_new_gm_sees_them(empty_seat):
    game = empty_seat
    role = game.guild.create_role("Admins", permissions=discord.Permissions(manage_channels=True))
    admin = game.guild.add_member(game.env.create_user("Admin"), roles=[role])
    await game.run(admin, "table gm")
    shown = await all_that_is_shown(game, admin)
    assert "Wendigo" in shown and "Eavesdrop" in shown


async def test_whoever_takes_an_empty_seat_replaces_no_saved_npc(empty_seat):
    before = empty_seat.sql("SELECT npc FROM npcs")
    await empty_seat.take_seat(empty_seat.dan)
    await empty_seat.run(empty_seat.dan, "npc save", name="Wendigo", hp=1)
    assert before[0] in empty_seat.sql("SELECT npc FROM npcs")


async def test_an_open_import_preview_keeps_nothing_of_them(table):
    await table.character(table.cat, "Quetzalcoatl")
    preview = await table.run(table.gm, "table import", file=await exported(table))
    button = table.snapshot(preview)
    await forget(table, table.cat)
    # In base64, a word has three spellings, by where it starts.
    spellings = [b"Quetzalcoatl", *(base64.b64encode(b"Quetzalcoatl"[start:][:9]) for start in range(3))]
    assert not [spelling for spelling in spellings if spelling in on_disk(table)]
    await table.tap(table.gm, button, "Import")
    assert "Quetzalcoatl" not in "\n".join(table.dump())


async def test_a_long_export_elsewhere_leaves_nothing_of_them_in_the_file(table):
    await table.character(table.cat, "Quetzalcoatl")
    question = await table.run(table.cat, "privacy forget-me")
    reading, finished = threading.Event(), threading.Event()

    def slow_export(db):
        db.execute("SELECT count(*) FROM entries").fetchall()
        reading.set()
        finished.wait(1.5)  # longer than the database waits for a lock

    export = asyncio.ensure_future(table.bot.db.read_long(slow_export))
    await asyncio.to_thread(reading.wait)
    await confirm(table, table.cat, question)
    finished.set()
    await export
    await table.env.advance_time(120)
    assert not table.sql("SELECT 1 FROM characters WHERE name = 'Quetzalcoatl'")
    assert on_disk(table).count(b"Quetzalcoatl") == 0


async def test_a_secret_attack_on_someone_forgotten_is_still_revealed(fight):
    fight.rng.tops.append(PAIR)
    secret = await fight.run(fight.gm, "attack", as_="Bandit 1", target="Ada", secret=True)
    button = fight.snapshot(secret)
    await forget(fight, fight.ann)
    shown = await fight.tap(fight.gm, button, "Reveal")
    assert not is_bare(shown), said(shown)
    public = text_of(fight.here.history(viewer=fight.dan)[-1]) + said(shown)
    assert "[9H] [9C]" in public and "Ada" not in text_of(shown.followups[0])


async def test_a_removed_gm_gets_no_note_about_a_hidden_npc(ambush):
    game = ambush
    await game.run(game.gm, "table gm", add=game.cat, at=game.channel)
    await game.run(game.gm, "hp", who="Bandit 1", damage=1)
    await game.run(game.cat, "table gm", remove=game.gm, at=game.channel)
    mentions = game.seen_by(game.gm).count("Sniper")
    await game.tap(game.ann, game.controls, "Next")
    assert game.up == "Bo" and game.seen_by(game.gm).count("Sniper") == mentions


async def test_a_rename_cannot_test_a_guess_at_a_hidden_npc(ambush):
    async def seen_after(guess):
        reply = await ambush.run(ambush.ann, "character edit", rename=guess)
        shown = await ambush.run(ambush.ann, "initiative show")
        seen = [text.replace(guess, "?") for text in (said(reply), said(shown), text_of(ambush.tracker))]
        await ambush.run(ambush.ann, "character edit", rename="Ada")
        return seen

    assert await seen_after("Sniper") == await seen_after("Gunner")


async def test_a_name_that_fits_a_hidden_npc_and_a_gang_asks_which(game):
    await game.start_fight()
    await game.run(game.gm, "initiative add", name="Bandit", hidden=True)
    await game.run(game.gm, "initiative add", name="Bandit", count=3)
    assert "Bandit" in await refused(game, game.gm, "hp", who="Bandit", damage=3)


async def test_every_cell_of_the_spreadsheet_is_quoted(game):
    await game.run(game.ann, "check", label="x;=2+3;y")
    text = game.file_of(await game.run(game.ann, "history export", format="csv")).decode("utf-8-sig")
    quoted = io.StringIO()
    csv.writer(quoted, quoting=csv.QUOTE_ALL).writerows(csv.reader(io.StringIO(text)))
    assert "2+3" in text and text.splitlines() == quoted.getvalue().splitlines()


async def test_one_player_has_at_most_25_characters(game):
    for number in range(25):
        await game.character(game.ann, f"Clone {number}")
    assert game.sql("SELECT count(*) FROM characters") == [(25,)]
    assert "25" in await refused(game, game.ann, "character create", name="Ada", method="manual", strength=9)
    before = state_of(game)
    await game.character(game.ben, "Bo")
    assert len(state_of(game)) > len(before) and sheet(game, "Bo")
