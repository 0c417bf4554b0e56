"""What the bot puts right by itself."""

import time

from bot.game.campaign.privacy import GRACE_DAYS
from bot.game.core.seats import DAY
from bot.relay.sweeper import sweep
from bot.rules.cards import DECK
from tests.game import refusal, text_of


def notes_to(game, who):
    return game.seen_by(who).count("Lying in wait")


def edits_of(game, message):
    return [
        request
        for request in game.env.http_requests
        if request.method == "PATCH" and request.path.endswith(str(message.id))
    ]


async def lurk_after_ann(game, gm):
    await game.run(gm, "initiative add", name="Lurker", hidden=True)
    await game.stack("QS QH QD 2C 4S  7S 7H 2D 4C 10S")
    game.rng.tops.append("9S 9H 8D 8C 2S")
    await game.tap(gm, game.tracker, "Deal")
    assert not notes_to(game, gm)


async def two_players(game):
    await game.start_fight()
    for player in (game.ann, game.ben):
        await game.tap(player, game.tracker, "Join")


async def test_a_removed_gm_gets_no_private_note_and_the_one_who_stays_does(game):
    await two_players(game)
    await game.run(game.gm, "table gm", add=game.cat, at=game.channel)
    await lurk_after_ann(game, game.cat)
    await game.run(game.gm, "table gm", remove=game.cat, at=game.channel)
    await game.tap(game.ann, game.controls, "Next")
    assert not notes_to(game, game.cat) and notes_to(game, game.gm)


async def test_nor_does_one_who_has_lost_the_gm_role(game):
    role = game.guild.create_role("Dealer")
    game.env.backend.add_member_role(game.guild.id, game.cat.id, role.id)
    await two_players(game)
    await game.run(game.gm, "table gm", add=role, at=game.channel)
    await lurk_after_ann(game, game.cat)
    game.env.backend.remove_member_role(game.guild.id, game.cat.id, role.id)
    await game.tap(game.ann, game.controls, "Next")
    assert not notes_to(game, game.cat) and notes_to(game, game.gm)


async def test_a_refused_pick_redraws_its_menu(fight):
    controls = fight.controls
    before = fight.snapshot(controls).components
    assert refusal(await fight.tap(fight.ben, controls, "Attack", "Bandit 1"))
    assert len(edits_of(fight, controls)) == 1 and fight.snapshot(controls).components == before


async def test_a_refused_pick_on_a_private_message_redraws_it_too(game):
    await two_players(game)
    await lurk_after_ann(game, game.gm)
    view = await game.run(game.gm, "initiative show", full=True)
    await game.run(game.gm, "table gm", add=game.cat, remove=game.gm)
    before = game.snapshot(view).components
    refused = await game.tap(game.gm, view, "Lurker attacks", "Ann")
    redraw = [request for request in game.env.http_requests if request.path.endswith("/callback")][-1].json
    assert redraw["type"] == 7 and game.snapshot(view).components == before
    assert refused.followups[0].ephemeral and "GM" in text_of(refused.followups[0])


async def test_a_stale_pick_does_not_bring_old_controls_back(fight):
    old = fight.snapshot(fight.controls)
    await fight.tap(fight.ann, old, "Next")
    assert refusal(await fight.tap(fight.ben, old, "Attack", "Bandit 1"))
    assert not fight.env.backend.get_message(old.channel_id, old.id).components


async def test_a_deleted_emoji_is_uploaded_again(game):
    emoji, dead = game.bot.relay.emoji, (await game.bot.fetch_application_emojis())[0]
    await dead.delete()
    await game.env.advance_time(16 * 60)
    assert len(emoji) == len(DECK) and str(dead) not in emoji.values()


async def test_the_commands_ids_are_kept(game):
    registered = {command.name: command.id for command in await game.bot.tree.fetch_commands()}
    assert "check" in registered and game.bot.relay.commands == registered


async def test_a_server_that_has_only_the_commands_is_never_swept(game):
    await game.run(game.ann, "check")
    game.env.backend.remove_guild(game.guild.id)  # the simulator still lists its commands
    await game.env.settle()
    for days in (0, GRACE_DAYS, 2 * GRACE_DAYS):
        await sweep(game.bot, game.bot.db, int(time.time()) + days * DAY)
    assert game.sql("SELECT gone_at FROM tables") == [(None,)]
