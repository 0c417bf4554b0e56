"""What /undo does about actions that it can't take back."""

import pytest

from bot.store import steps
from tests.game import text_of

UNTOUCHABLE = [
    ("check", {"secret": True}),
    ("ask", {"who": "players", "secret": True}),
    ("deck draw", {}),
    ("blackjack-save", {"as_": "Bo"}),
]


@pytest.mark.parametrize(("command", "options"), UNTOUCHABLE)
async def test_it_never_slips_past_the_latest_action(fight, command, options):
    await fight.stack("5H 6C")
    await fight.run(fight.gm, "hp", who="Ada", damage=3)
    await fight.run(fight.gm, command, **options)
    warned = await fight.run(fight.gm, "undo")
    assert warned.response.ephemeral and "can't be undone" in text_of(warned) and "again" in text_of(warned)
    assert "Ada · 17/20" in text_of(fight.tracker)
    await fight.run(fight.gm, "undo")
    assert "Ada · 20/20" in text_of(fight.tracker)


async def test_idle_draws_use_up_none_of_its_depth(fight):
    for _ in range(steps.DEPTH):
        await fight.run(fight.ann, "deck draw")
        await fight.run(fight.gm, "hp", who="Bandit 1", damage=1)
    for _ in range(steps.DEPTH):
        assert text_of(await fight.run(fight.gm, "undo")).startswith("Undone: Bandit 1")


async def test_it_tells_no_other_player_of_a_secret(game):
    await game.run(game.ann, "check", label="In the open")
    await game.run(game.ben, "check", label="Pick her pocket", secret=True)
    assert "In the open" in text_of(await game.run(game.ann, "undo"))
    assert "pocket" not in game.seen_by(game.ann)


async def test_it_promises_no_more_when_there_is_none(game):
    await game.run(game.ann, "deck draw")
    said = text_of(await game.run(game.ann, "undo"))
    assert "can't be undone" in said and "again" not in said
