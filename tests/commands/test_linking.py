"""One campaign in several channels."""

import json
import time

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.game.campaign.privacy import GRACE_DAYS
from bot.game.core.seats import DAY
from bot.relay.sweeper import sweep
from tests.game import refusal, text_of, title_of


async def link(game, channel):
    question = await game.run(game.gm, "table link", to=game.channel, at=channel)
    text = text_of(question)
    assert "linked this channel" in text_of((await game.tap(game.gm, question, "Link")).followups[0])
    return text


@pytest.fixture
async def annex(game):
    """An empty channel, beside a campaign with a GM and Ada."""
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada", "Sabre", hp=20)
    channel = game.guild.create_text_channel("annex")
    await game.env.settle()
    return channel


async def history(game, who, at):
    return text_of(await game.run(who, "history show", at=at))


async def test_the_campaign_is_shared_and_the_deck_and_fights_are_not(game, annex):
    await game.run(game.gm, "table settings", rounding="down")
    await link(game, annex)
    await game.run(game.ann, "deck draw", count=5)
    assert title_of(await game.run(game.ann, "deck show", at=annex)) == "54 cards left"
    assert text_of(await game.run(game.ann, "attack", ac="10", at=annex)).startswith("Ada · Sabre")
    assert "rounding: down" in text_of(await game.run(game.ann, "table settings", at=annex))
    assert "Only a GM" in refusal(await game.run(game.ann, "deck shuffle", at=annex))
    assert "attacked with Sabre" in await history(game, game.ben, game.channel)
    await game.start_fight()
    await game.tap(game.ann, game.tracker, "Join")
    assert "no fight" in refusal(await game.run(game.gm, "initiative show", at=annex))
    await game.run(game.ann, "hp", damage=3, at=annex)
    assert "17/20" in text_of(game.tracker)
    await game.run(game.gm, "undo", at=annex)
    assert "20/20" in text_of(game.tracker)


async def test_what_both_hold_is_shown_first_and_none_of_it_is_lost(game, annex):
    await game.run(game.gm, "npc save", name="Wolf", hp=7)
    game.here = annex
    await game.run(game.gm, "table gm", add=game.cat)
    await game.run(game.gm, "npc save", name="wolf", hp=30)
    await game.character(game.ann, "ADA", "Carbine", hp=11)
    question = await link(game, annex)
    for words in ("ADA → ADA 2", "wolf → wolf 2", "New GMs of the whole campaign: Cat", "No longer in use"):
        assert words in question
    assert game.sql("SELECT name, active FROM characters") == [("Ada", 1), ("ADA 2", 0)]
    assert "Carbine · ADA 2" in text_of(await game.run(game.ann, "weapon list", at=game.channel))
    assert "wolf 2 · 30 HP" in text_of(await game.run(game.cat, "npc list", at=game.channel))


async def test_a_link_that_would_do_more_than_was_asked_asks_again(game, annex):
    await game.run(game.gm, "table gm", at=annex)
    question = await game.run(game.gm, "table link", to=game.channel, at=annex)
    await game.run(game.ben, "character create", name="Ada", method="manual", at=annex)
    await game.tap(game.gm, question, "Link")
    assert "changed" in text_of(question) and "Ada → Ada 2" in text_of(question)
    await game.tap(game.gm, question, "Cancel")
    assert not game.sql("SELECT 1 FROM tables WHERE campaign_id")


async def test_it_takes_a_gm_of_both_and_opens_no_secret(game, annex):
    await game.run(game.ben, "check", secret=True, at=annex)
    assert "Only a GM" in refusal(await game.run(game.gm, "table link", to=game.channel, at=annex))
    await game.run(game.gm, "table gm", add=game.ann, at=annex)
    assert "no GM there" in refusal(await game.run(game.ann, "table link", to=game.channel, at=annex))
    assert "secrets" in refusal(await game.run(game.gm, "table link", to=game.channel, at=annex))
    assert "already" in refusal(await game.run(game.gm, "table link", to=game.thread()))


async def test_a_private_threads_history_is_shown_only_there_and_in_the_export(game, annex):
    den = game.thread(kind=12)
    await link(game, den)
    await game.run(game.ann, "check", label="Whisper", at=den)
    assert "Whisper" in await history(game, game.ann, den)
    assert "Whisper" not in await history(game, game.ben, game.channel)
    assert b"Whisper" not in game.file_of(await game.run(game.ben, "history export"))
    assert b"Whisper" in game.file_of(await game.run(game.gm, "table export"))


async def whisper_where_ben_is_barred(game, annex):
    await link(game, annex)
    view = discord.Permissions(view_channel=True).value
    game.env.backend.set_overwrite(annex.id, Overwrite(game.ben.id, 1, 0, view))
    await game.env.settle()
    await game.stack("AS", annex)
    await game.run(game.ann, "check", label="Whisper", at=annex)


async def test_an_import_keeps_a_restricted_channels_history_its_own(game, annex):
    await whisper_where_ben_is_barred(game, annex)
    file = ("table.json", game.file_of(await game.run(game.gm, "table export")))
    preview = await game.run(game.gm, "table import", file=file)
    assert "came from linked channels" in text_of(preview)
    await game.tap(game.gm, preview, "Import")
    assert "Whisper" in await history(game, game.cat, game.channel)
    assert "Whisper" not in await history(game, game.ben, game.channel)


async def test_taking_an_empty_seat_exports_no_closed_channel_and_says_so(game, annex):
    await whisper_where_ben_is_barred(game, annex)
    await game.tap(game.gm, await game.run(game.gm, "privacy forget-me"), "Delete")
    await game.take_seat(game.ben)
    exported = await game.run(game.ben, "table export")
    assert b"Whisper" not in game.file_of(exported)
    assert "Left out, as you took an empty seat" in text_of(exported)


async def test_a_restricted_channels_history_is_for_those_who_can_read_it(game, annex):
    await whisper_where_ben_is_barred(game, annex)
    for command in ("history show", "history recap"):
        assert "Whisper" in text_of(await game.run(game.cat, command))
        assert "Whisper" not in text_of(await game.run(game.ben, command))


async def test_a_channel_that_the_bot_cannot_view_is_named_with_what_to_grant(game, annex):
    await link(game, annex)
    await game.run(game.ann, "check", label="Whisper", at=annex)
    commands = ("history show", "history recap", "history luck", "history export")
    for command in commands:
        assert "left out" not in text_of(await game.run(game.ann, command))
    # This is all that Discord tells a bot of such a channel.
    view = discord.Permissions(view_channel=True).value
    game.env.backend.set_overwrite(annex.id, Overwrite(game.guild.id, 0, 0, view))
    await game.env.settle()
    for command in commands:
        text = text_of(await game.run(game.ann, command))
        assert f"The history of <#{annex.id}> is left out" in text and "grant it View Channel" in text
        assert "Whisper" not in text


async def test_delete_and_import_work_only_at_home_and_name_every_channel(game, annex):
    await link(game, annex)
    file = ("table.json", game.file_of(await game.run(game.gm, "table export", at=annex)))
    assert json.loads(file[1])["characters"][0]["name"] == "Ada"
    for command, options in ("table delete", {}), ("table import", {"file": file}):
        assert f"home is <#{game.channel.id}>" in text_of(
            await game.run(game.gm, command, at=annex, **options)
        )
        question = await game.run(game.gm, command, **options)
        assert f"<#{annex.id}>" in text_of(question)
    await game.tap(game.gm, question, "Import")
    assert "Ada" in text_of(await game.run(game.ann, "character show", at=annex))
    await game.tap(game.gm, await game.run(game.gm, "table delete"), "Delete")
    assert not game.sql("SELECT 1 FROM tables")


async def test_unlinking_leaves_the_campaign_whole(game, annex):
    await link(game, annex)
    await game.run(game.ann, "check", label="Afield", at=annex)
    assert "home channel" in refusal(await game.run(game.gm, "table unlink"))
    await game.tap(game.gm, await game.run(game.gm, "table unlink", at=annex), "Unlink")
    assert "no character" in refusal(await game.run(game.ann, "character show", at=annex))
    assert "Afield" in await history(game, game.ann, annex)
    assert "Ada" in text_of(await game.run(game.ann, "character show"))
    assert "Only a GM" in refusal(await game.run(game.ann, "deck shuffle", at=annex))


async def test_losing_the_home_channel_loses_nothing_of_the_others(game, annex):
    await link(game, annex)
    await game.run(game.ann, "deck draw", count=4, at=annex)
    game.env.backend.delete_channel(game.channel.id)
    await game.env.settle()
    later = int(time.time()) + 2 * GRACE_DAYS * DAY
    await sweep(game.bot, game.bot.db, later)
    jobs_so_far = game.sql("SELECT seq FROM sqlite_sequence WHERE name = 'jobs'")
    await sweep(game.bot, game.bot.db, later)
    assert game.sql("SELECT seq FROM sqlite_sequence WHERE name = 'jobs'") == jobs_so_far
    game.here = annex
    assert "Ada" in text_of(await game.run(game.ann, "character show"))
    assert title_of(await game.run(game.ann, "deck show")) == "50 cards left"
    assert title_of(await game.run(game.gm, "table delete")) == "Are you sure?"
    game.env.backend.delete_channel(annex.id)
    await game.env.settle()
    for _ in range(2):
        await sweep(game.bot, game.bot.db, later)
    assert not game.sql("SELECT 1 FROM tables")


async def test_managing_a_linked_channel_gives_no_say_over_the_campaign(game, annex):
    await link(game, annex)
    manage = discord.Permissions(manage_channels=True).value
    game.env.backend.set_overwrite(annex.id, Overwrite(game.ben.id, 1, manage, 0))
    await game.env.settle()
    assert "Only a GM" in refusal(await game.run(game.ben, "table gm", add=game.ben, at=annex))


async def test_a_lost_channels_history_is_for_the_gms(game, annex):
    await link(game, annex)
    await game.run(game.ann, "check", label="Whisper", at=annex)
    game.env.backend.delete_channel(annex.id)
    await game.env.settle()
    for days in (0, 2 * GRACE_DAYS):
        await sweep(game.bot, game.bot.db, int(time.time()) + days * DAY)
        assert "Whisper" not in await history(game, game.ben, game.channel)
        assert "Whisper" in await history(game, game.gm, game.channel)


async def test_in_a_public_thread_the_questions_name_the_channel_that_moves(game, annex):
    thread = game.thread(parent=annex)
    question = await link(game, thread)
    assert f"<#{annex.id}> joins the campaign" in question and "holds no characters" in question
    assert f"<#{annex.id}> keeps its deck" in text_of(await game.run(game.gm, "table unlink", at=thread))
