import discord
import pytest
from simcord.backend.models import Overwrite

from tests.game import refusal, text_of


def deny(game, **permissions):
    denied = discord.Permissions(**permissions).value
    game.env.backend.set_overwrite(game.channel.id, Overwrite(game.env.backend.bot_user.id, 1, 0, denied))


def told_gm(game):
    return "\n".join(
        message.content for message in game.here.history(viewer=game.gm) if message.flags.ephemeral
    )


def tracker_edits(game):
    return sum(
        sent.method == "PATCH" and sent.path.endswith(str(game.tracker.id)) for sent in game.env.http_requests
    )


async def test_a_stale_tap_does_nothing_and_says_so(fight):
    old = fight.snapshot(fight.controls)
    await fight.tap(fight.ann, old, "Attack with", "Bandit 1")
    before = fight.dump()
    assert "did nothing" in refusal(await fight.tap(fight.ann, old, "Attack with", "Bandit 1"))
    assert "did nothing" in refusal(await fight.tap(fight.ann, old, "Next"))
    assert fight.dump() == before


async def test_player_and_gm_tapping_together_advance_one_turn(fight):
    await fight.together(
        fight.tap(fight.ann, fight.controls, "Next"), fight.tap(fight.gm, fight.controls, "Next")
    )
    assert fight.up == "Bo"


async def test_buttons_of_an_ended_fight_do_not_play_the_next_one(fight):
    tracker, controls = fight.snapshot(fight.tracker), fight.snapshot(fight.controls)
    await fight.run(fight.gm, "initiative end")
    await fight.run(fight.gm, "initiative start")
    assert "over" in refusal(await fight.tap(fight.ann, tracker, "Join"))
    assert "over" in refusal(await fight.tap(fight.gm, controls, "Next"))


async def test_after_a_restart_and_a_week_the_same_buttons_work(fight):
    controls, messages = fight.controls, len(fight.here.history())
    await fight.restart()
    await fight.env.advance_time(7 * 24 * 3600)
    assert len(fight.here.history()) == messages
    await fight.tap(fight.ann, controls, "Next")
    assert fight.up == "Bo"


async def test_a_lost_reply_does_not_lose_the_controls(fight):
    fight.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await fight.tap(fight.ann, fight.controls, "Next")
    assert "Bo is up" in text_of(fight.controls) and fight.controls.mentions[0].id == fight.ben.id
    await fight.tap(fight.ben, fight.controls, "Next")
    assert fight.up == "Bandit 1"


async def test_a_restart_catches_up_on_what_was_never_shown(fight):
    fight.env.inject_error("*", "*", status=503, times=4)  # the reply, its copy, the tracker, the turn
    await fight.tap(fight.ann, fight.controls, "Next")
    assert fight.up == "Ada"
    await fight.restart()
    assert fight.up == "Bo" and "Bo is up" in text_of(fight.controls)


async def test_a_failed_edit_is_tried_again(fight):
    fight.env.inject_error("PATCH", f"/channels/*/messages/{fight.tracker.id}", status=503)
    await fight.tap(fight.ann, fight.controls, "Next")
    assert fight.up == "Ada"
    await fight.env.advance_time(11)
    assert fight.up == "Bo"


@pytest.mark.parametrize("command", ["initiative next", "initiative show"])
async def test_a_deleted_tracker_is_posted_again(fight, command):
    fight.env.backend.delete_message(fight.here.id, fight.tracker.id)
    await fight.run(fight.ann, command)
    assert fight.tracker.pinned and "Bandit 2" in text_of(fight.tracker)


async def test_an_archived_thread_is_opened_again(fight):
    fight.env.backend.edit_channel(fight.here.id, {}, thread_metadata={"archived": True})
    fight.env.inject_error("PATCH", f"/channels/{fight.here.id}/messages/*", status=400, code=50083)
    await fight.run(fight.gm, "hp", who="Ada", damage=3, at=fight.channel)
    assert not fight.env.backend.get_channel(fight.here.id).thread_metadata.archived
    assert "17/20" in text_of(fight.tracker)


async def test_a_fight_in_a_locked_thread_can_be_moved_out(fight):
    fight.env.inject_error("*", f"/channels/{fight.here.id}/messages*", status=403, code=160005, times=None)
    await fight.run(fight.gm, "initiative next")
    assert "locked" in told_gm(fight)
    offer = fight.channel.last_message
    assert refusal(await fight.tap(fight.ann, offer, "Move here"))
    await fight.tap(fight.gm, offer, "Move here")
    fight.here = fight.channel
    await fight.tap(fight.ben, fight.controls, "Next")
    assert fight.up == "Bandit 1"


async def test_a_deleted_thread_moves_its_fight_to_the_channel(fight):
    await fight.run(fight.gm, "hp", who="Ada", damage=3)
    fight.env.backend.delete_channel(fight.here.id)
    await fight.env.settle()
    fight.here = fight.channel
    await fight.tap(fight.ann, fight.controls, "Next")
    assert fight.up == "Bo"
    await fight.run(fight.gm, "undo")
    await fight.run(fight.gm, "undo")
    assert "Ada · 20/20" in text_of(fight.tracker)


async def test_a_thread_deleted_while_the_bot_was_off(fight):
    del fight.env.backend.channels[fight.here.id]
    fight.env.backend.get_guild(fight.guild.id).thread_ids.remove(fight.here.id)
    await fight.restart()
    fight.here = fight.thread("new home")
    await fight.tap(fight.gm, await fight.run(fight.gm, "initiative show"), "Move here: High Noon")
    await fight.tap(fight.ann, fight.controls, "Next")
    assert fight.up == "Bo"


@pytest.mark.parametrize(
    ("denied", "named", "in_thread"),
    [
        ({"create_public_threads": True}, "Create Public Threads", False),
        ({"send_messages_in_threads": True}, "Send Messages in Threads", False),
        ({"pin_messages": True, "manage_messages": True}, "Pin Messages", True),
        ({"embed_links": True}, "Embed Links", True),
    ],
)
async def test_play_goes_on_without_a_permission(game, denied, named, in_thread):
    deny(game, **denied)
    started = await game.start_fight()
    assert bool(game.channel.threads) == in_thread
    assert named in text_of(started.followups[0]) and started.followups[0].ephemeral
    assert named in text_of(await game.run(game.ann, "table doctor"))
    await game.tap(game.ann, game.tracker, "Join")
    await game.run(game.gm, "initiative add", name="*" * 50, count=49, bonus=-40)
    await game.tap(game.gm, game.tracker, "Deal")
    assert game.up == "Ann"
    assert bool(game.tracker.embeds) == (named != "Embed Links")


async def test_a_fight_can_be_played_where_the_bot_cannot_post_at_all(game):
    deny(game, send_messages=True, send_messages_in_threads=True)
    await game.start_fight()
    assert "can't post the tracker" in told_gm(game)
    tracker = await game.run(game.gm, "initiative show")
    await game.tap(game.ann, tracker, "Join")
    assert "Ann is up" in text_of(await game.tap(game.gm, tracker, "Deal"))


async def test_a_table_with_every_permission_is_told_so(game):
    assert "every permission" in text_of(await game.run(game.ann, "table doctor"))


async def test_many_quick_actions_make_few_edits_and_no_reply_waits(fight):
    await fight.restart(pause=60)
    before = tracker_edits(fight)
    for left in range(19, 9, -1):
        assert f"{left}/20" in text_of(await fight.run(fight.ann, "hp", damage=1))
    assert "19/20" in text_of(fight.tracker)
    await fight.env.advance_time(61)
    assert "10/20" in text_of(fight.tracker) and tracker_edits(fight) == before + 2
