"""A button newer than a restored backup never fits anything made since."""

import sqlite3
from contextlib import closing

import pytest

from tests.game import refusal


@pytest.fixture
def restore(fight, tmp_path):
    """Back to the start of the fight's first round."""

    def copy(source, target):
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)

    async def restore():
        copy(tmp_path / "backup.db", fight.settings.database_path)
        await fight.restart()

    copy(fight.settings.database_path, tmp_path / "backup.db")
    return restore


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
