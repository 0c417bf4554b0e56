"""After a restore, every pile is shuffled, and a newer button never fits anything made since."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.store import files
from tests.game import refusal, text_of


@pytest.fixture
def restore(fight, tmp_path):
    """Back to the start of the fight's first round."""

    files.back_up(fight.settings.database_path, tmp_path / "backup.db")
    return partial(put_back, fight, tmp_path / "backup.db")


async def put_back(game, copy):
    with closing(sqlite3.connect(copy)) as old, closing(sqlite3.connect(game.settings.database_path)) as new:
        old.backup(new)
    await game.restart()


async def does_nothing(game, who, message, *tap):
    before = game.dump()
    assert refusal(await game.tap(who, message, *tap))
    assert game.dump() == before


async def test_a_lost_confirm_answers_no_other_question(fight, restore):
    await fight.vouch_for_gm()
    lost = fight.snapshot(await fight.run(fight.gm, "table delete"))
    await restore()
    await fight.run(fight.gm, "privacy forget-me")
    await does_nothing(fight, fight.gm, lost, fight.labels(lost)[0])


async def test_a_lost_reveal_shows_no_other_secret(fight, restore):
    lost = fight.snapshot(await fight.run(fight.gm, "check", secret=True))
    await restore()
    await fight.run(fight.gm, "check", secret=True)
    await does_nothing(fight, fight.gm, lost, "Reveal")


async def test_a_lost_turn_plays_no_other(fight, restore):
    await fight.tap(fight.ann, fight.controls, "Next")
    lost = fight.snapshot(fight.controls)
    await restore()
    await fight.run(fight.ann, "initiative show")
    await fight.tap(fight.ann, fight.controls, "Attack with", "Bandit 1")
    await does_nothing(fight, fight.gm, lost, "Next")


async def test_the_deck_says_that_it_will_be_shuffled_and_then_that_it_was(fight, restore):
    await restore()
    assert "shuffled at its next draw" in text_of(await fight.run(fight.ann, "deck show"))
    assert "Shuffled: the bot was restored" in text_of(await fight.run(fight.ann, "check"))
    assert "restored" not in text_of(await fight.run(fight.ann, "deck show"))


@pytest.mark.parametrize("secret", [False, True])
async def test_an_open_hand_keeps_its_cards_and_draws_on_from_one_new_shuffle(game, tmp_path, secret):
    game.rng.tops += ["2H 3C", "4D"]
    hand = await game.run(game.ann, "blackjack-save", secret=secret)
    files.back_up(game.settings.database_path, tmp_path / "backup.db")
    await put_back(game, tmp_path / "backup.db")
    await game.tap(game.ann, hand, "Hit")
    await game.tap(game.ann, hand, "Stand")
    shuffles = game.sql("SELECT reason, drawn, live, cards FROM shuffles ORDER BY id")
    assert [row[:3] for row in shuffles] == [("new", 2, 0), ("restored", 1, not secret)]
    old, new = (row[3].split() for row in shuffles)
    assert sorted(new) == sorted(old[2:]) and new != old[2:]
