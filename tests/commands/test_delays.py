from tests.game import refusal, text_of


async def next_ones(game, turns):
    names = []
    for _ in range(turns):
        await game.run(game.gm, "initiative next")
        names.append(game.up)
    return names


async def test_stepping_in_takes_a_new_place_for_good(fight):
    game = fight
    delayed = await game.run(game.ann, "initiative delay")
    assert game.up == "Bo" and "Ada · 20/20 HP · delaying" in text_of(game.tracker)
    await game.tap(game.ben, game.controls, "Next")
    assert "Ada stepped in" in text_of(await game.tap(game.ann, delayed, "Step in"))
    assert "Step in" not in game.labels(game.tracker)
    assert "delay is over" in refusal(await game.tap(game.ann, delayed, "Step in"))
    assert await next_ones(game, 5) == ["Ada", "Bandit 2", "Bo", "Bandit 1", "Ada"]


async def test_an_unused_delay_ends_at_the_old_place_and_its_button_fits_no_later_one(fight):
    game = fight
    delayed = await game.run(game.ann, "initiative delay")
    assert await next_ones(game, 3) == ["Bandit 1", "Bandit 2", "Ada"]
    await game.run(game.ann, "initiative delay")
    assert "delay is over" in refusal(await game.tap(game.ann, delayed, "Step in"))


async def test_the_trackers_button_asks_a_gm_which_and_a_player_nothing(fight):
    game = fight
    await game.run(game.ann, "initiative delay")
    await game.run(game.ben, "initiative delay")
    which = await game.tap(game.gm, game.tracker, "Step in")
    assert which.response.ephemeral and game.labels(which) == ["Ada", "Bo"]
    await game.tap(game.ben, game.tracker, "Step in")
    assert "Ada (by " in text_of(await game.tap(game.gm, which, "Ada"))
    assert await next_ones(game, 3) == ["Bo", "Ada", "Bandit 2"]


async def test_undo_and_back_take_a_delay_back(fight):
    game = fight
    before = text_of(game.tracker)
    await game.tap(game.ann, await game.run(game.ann, "initiative delay"), "Step in")
    await game.run(game.gm, "undo")
    assert "delaying" in text_of(game.tracker)
    await game.run(game.gm, "initiative back")
    assert text_of(game.tracker) == before


async def test_a_turn_that_was_used_cannot_be_delayed(fight):
    await fight.stack("9H 8C 2D 4D KS")
    await fight.run(fight.ann, "attack", target="Bandit 1")
    assert "already attacked" in refusal(await fight.run(fight.ann, "initiative delay"))
