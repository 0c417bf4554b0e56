"""A refused form opens again as it was typed."""

import pytest

from tests.commands.test_sheets import fields, send, stored
from tests.game import refusal
from tests.properties.replies import said


async def level(game):
    return await game.run(game.ann, "character level")


async def check(game):
    return await game.tap(game.ann, await game.run(game.ann, "character show"), "Other check…")


async def attack(game):
    return await game.tap(game.ann, await game.run(game.ann, "character show"), "Attack…")


async def paste(game):
    return await game.run(game.ann, "character import")


async def name(game):
    preview = await game.run(game.ann, "character import", text="hp 11; Init +1; AC 13")
    return await game.tap(game.ann, preview, "Name it")


async def scores(game):
    return await game.tap(
        game.ann, await game.run(game.ann, "character create", name="Eve", method="cards"), "Type all six"
    )


async def oppose(game):
    return await game.tap(game.ann, await game.run(game.ben, "check", using="Bluff", against="Ada"), "Other…")


@pytest.mark.parametrize(
    ("opening", "bad", "good", "outcome"),
    [
        (level, {"level": "two", "skills": "Ride +4\nSpot +1"}, {"level": "2"}, "level 1 → 2"),
        (check, {"using": "Listen", "dc": "hard"}, {"dc": "15"}, "Listen"),
        (attack, {"target": "10", "weapon": "Nonesuch"}, {"weapon": "Knife"}, "Knife"),
        (paste, {"text": "Eve", "name": "Eva"}, {"text": "hp 11; Init +1; AC 13"}, "Eva"),
        (name, {"name": "E" * 60}, {"name": "Eve"}, "Eve"),
        (scores, {"scores": "12 12"}, {"scores": "12 12 12 12 12 12"}, "0 cards left"),
        (oppose, {"using": "+"}, {"using": "Will"}, "Bo against Ada"),
    ],
)
async def test_a_refused_form_reopens_as_typed(table, opening, bad, good, outcome):
    game = table
    form = await opening(game)
    typed, before = fields(form) | bad, game.dump()
    refused = await send(game, game.ann, form, **bad)
    assert refusal(refused) and game.dump() == before
    reopened = await game.tap(game.ann, refused, "Reopen the form")
    assert fields(reopened) == typed
    assert outcome in said(await send(game, game.ann, reopened, **good))


async def test_a_reopened_distance_sets_up_the_turn_and_shows_the_table_no_refusal(fight):
    game = fight
    await game.run(game.ann, "weapon forge", attacks="3C", name="Pike")
    await game.run(game.ann, "weapon equip", weapon="Pike")
    refused = await send(
        game, game.ann, await game.tap(game.ann, game.controls, "More", "Distance"), distance="far"
    )
    words = refusal(refused)
    await send(game, game.ann, await game.tap(game.ann, refused, "Reopen the form"), distance="3")
    assert any("3″" in label for label in game.labels(game.controls))
    assert words not in game.seen_by(game.ben)


async def test_only_the_latest_is_kept_and_a_restart_says_so(table):
    game = table
    first, second = [await send(game, game.ann, await level(game), level=word) for word in ("two", "three")]
    assert "latest" in refusal(await game.tap(game.ann, first, "Reopen the form"))
    await game.restart()
    assert "restarts" in refusal(await game.tap(game.ann, second, "Reopen the form"))
    assert stored(game).level == 1


async def test_forget_me_drops_a_refused_form(table):
    game = table
    refused = await send(game, game.ann, await level(game), level="two")
    question = await game.run(game.ann, "privacy forget-me")
    await game.tap(game.ann, question, game.labels(question)[0])
    assert "latest" in refusal(await game.tap(game.ann, refused, "Reopen the form"))


async def test_a_long_block_runs_on_through_the_forms_boxes(table):
    game = table
    text = "Grub\nInit +1\nAC 14\nFeats: " + "Dodge, " * 600 + "Cleave\nhp 23"
    boxes = {"text": text[:4000], "text-2": text[4000:]}
    assert "23/23" in said(await send(game, game.ann, await paste(game), **boxes))
