"""A double tap counts once, even where its second half lands on a button that has been drawn anew."""

import pytest

from bot.relay.double_taps import REACTION_SECONDS
from tests.game import text_of

LONG_ENOUGH = 3  # seconds, however slowly the bot answered


def wait(game, seconds):
    game.bot.double_taps.reaction = REACTION_SECONDS
    game.env.backend.advance_clock(seconds)


@pytest.mark.parametrize("gap", [0.15, 0.35])
async def test_hit_draws_one_card(game, gap):
    await game.stack("2S 3H 2C 3D 4S")
    hand = await game.run(game.ann, "blackjack-save", dc="18")
    wait(game, LONG_ENOUGH)
    await game.tap(game.ann, hand, "Hit")
    before = game.dump()
    wait(game, gap)
    second = await game.tap(game.ann, hand, "Hit")
    assert game.dump() == before and second.deferred

    wait(game, LONG_ENOUGH)
    assert "[3D]" in text_of(await game.tap(game.ann, hand, "Hit"))


async def test_next_passes_one_turn_and_someone_else_may_tap_at_once(fight):
    wait(fight, LONG_ENOUGH)
    await fight.tap(fight.gm, fight.controls, "Next")
    wait(fight, 0.35)
    await fight.tap(fight.gm, fight.controls, "Next")
    assert fight.up == "Bo"
    await fight.tap(fight.ben, fight.controls, "Next")
    assert fight.up != "Bo"


async def test_again_makes_one_check_whichever_button_the_second_half_lands_on(game):
    first = await game.run(game.ann, "check", dc="15")
    wait(game, LONG_ENOUGH)
    second = await game.tap(game.ann, first, "Again")
    before = game.dump()
    wait(game, 0.25)
    for message in (first, second):
        await game.tap(game.ann, message, "Again")
    assert game.dump() == before


async def test_a_button_that_was_there_to_be_seen_counts_however_soon(game):
    checks = [await game.run(game.ann, "check", label=label) for label in ("Climb", "Swim")]
    wait(game, LONG_ENOUGH)
    await game.tap(game.ann, checks[0], "Again")
    wait(game, 0.15)
    assert "Swim" in text_of(await game.tap(game.ann, checks[1], "Again"))


async def test_a_pick_in_a_menu_always_counts(fight):
    wait(fight, LONG_ENOUGH)
    await fight.tap(fight.gm, fight.controls, "Next")
    assert "Bandit 1" in text_of(await fight.tap(fight.gm, fight.controls, "with", "Bandit 1"))
