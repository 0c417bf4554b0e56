from tests.game import refusal, text_of

HOUR = 60 * 60


def nudges(game):
    return [
        message.content for message in game.here.history(viewer=game.dan) if "it is still" in message.content
    ]


async def test_no_one_is_nudged_unless_the_gm_asks(fight):
    game = fight
    assert "No one is nudged" in text_of(await game.run(game.gm, "initiative nudge"))
    await game.run(game.gm, "initiative nudge", hours=1)
    await game.run(game.gm, "initiative nudge", hours=0)
    await game.env.advance_time(3 * HOUR)
    assert not nudges(game)
    assert "two weeks" in refusal(await game.run(game.gm, "initiative nudge", hours=336, minutes=1))


async def test_whoever_is_up_is_nudged_once_and_undo_takes_no_notice(fight):
    game = fight
    await game.run(game.gm, "initiative nudge", hours=1, minutes=30)
    await game.env.advance_time(HOUR)
    await game.run(game.ann, "initiative next")
    await game.env.advance_time(HOUR)
    assert not nudges(game)
    await game.env.advance_time(HOUR)
    await game.run(game.dan, "initiative show")
    await game.env.advance_time(5 * HOUR)
    assert nudges(game) == [f"<@{game.ben.id}>, it is still Bo's turn, after 1 hour 30 minutes."]
    await game.run(game.gm, "undo")
    assert game.up == "Ada"


async def test_a_nudge_outlasts_a_restart_and_is_not_repeated_by_one(fight):
    game = fight
    await game.run(game.gm, "initiative nudge", hours=2)
    game.sql("UPDATE fights SET step = step - ?1, controls_step = step - ?1", HOUR * 1000)
    await game.restart()
    assert not nudges(game)
    await game.env.advance_time(HOUR)
    assert len(nudges(game)) == 1
    await game.restart()
    await game.env.advance_time(3 * HOUR)
    assert len(nudges(game)) == 1
