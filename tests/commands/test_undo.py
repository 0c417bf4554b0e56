"""What /undo does about actions that it can't take back."""

import pytest

from bot.store import steps
from tests.game import refusal, text_of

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


async def test_a_removed_gm_cannot_undo_their_way_back(game):
    await game.run(game.gm, "table gm")
    await game.run(game.gm, "table gm", remove=game.gm)
    assert "Only a GM" in refusal(await game.run(game.gm, "undo"))


async def test_it_never_deletes_work_that_is_past_the_depth_elsewhere(game):
    await game.character(game.ann, "Ada")
    side = game.thread()
    await game.run(game.ann, "character edit", skills="Ride +5", at=side)
    for _ in range(steps.DEPTH):
        await game.run(game.ann, "check", at=side)
    assert "later action" in refusal(await game.run(game.ann, "undo"))
    assert game.sql("SELECT name FROM characters") == [("Ada",)]


async def test_it_names_what_must_be_undone_first_and_keeps_its_place(game):
    await game.run(game.gm, "table gm")
    await game.start_fight()
    await game.run(game.ann, "character create", name="Ada", method="manual", at=game.channel)
    await game.tap(game.ann, game.tracker, "Join")
    said = refusal(await game.run(game.gm, "undo", at=game.channel))
    assert "Ada joined the fight" in said and f"<#{game.here.id}>" in said
    await game.run(game.gm, "undo")
    assert "Undone: Ann made Ada" in text_of(await game.run(game.gm, "undo", at=game.channel))


async def test_a_deleted_thread_does_not_block_it_for_ever(game):
    await game.character(game.ann, "Ada", hp=20)
    side = game.thread()
    await game.run(game.ann, "weapon equip", weapon="Sabre")
    await game.run(game.ann, "hp", damage=1)
    await game.run(game.ann, "hp", damage=2, at=side)
    game.env.backend.delete_channel(side.id)
    await game.env.settle()
    assert "Use /undo again" in refusal(await game.run(game.ann, "undo"))
    assert "Undone: Ada equipped" in text_of(await game.run(game.ann, "undo"))


async def test_it_never_makes_two_characters_of_one_name(game):
    await game.character(game.ann, "Ada")
    await game.run(game.ann, "character edit", rename="Eve")
    await game.run(game.ben, "character create", name="ada", method="manual", at=game.thread())
    assert "Ben made ada" in refusal(await game.run(game.ann, "undo"))


async def test_a_fight_moved_back_takes_its_steps_along(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", damage=5)
    await fight.tap(
        fight.gm, await fight.run(fight.gm, "initiative show", at=fight.channel), "Move here: High Noon"
    )
    await fight.run(fight.gm, "undo", at=fight.channel)
    assert "Undone: Bandit 1 took 5" in text_of(await fight.run(fight.gm, "undo"))


async def test_all_that_is_taken_back_stands_on_the_undone_line(fight):
    await fight.run(fight.gm, "counter", name="XP", add=3, who="players")
    first = text_of(await fight.run(fight.gm, "undo")).splitlines()[0]
    assert first == "Undone: Ada: XP 3 (a new counter). Bo: XP 3 (a new counter). By GM."


async def test_health_is_told_only_when_it_went_back(fight):
    await fight.run(fight.ann, "counter", name="Dollars", set=5)
    assert "HP" not in text_of(await fight.run(fight.gm, "undo"))
    await fight.run(fight.gm, "roll", dice="1d6", secret=True)
    assert "cards or dice" in refusal(await fight.run(fight.gm, "undo"))
