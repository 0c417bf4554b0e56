"""A loan goes through an export, and its borrower is shown by name."""

import json

import pytest

from tests.game import refusal, text_of


async def test_a_borrower_is_named_before_they_have_played(table):
    game = table
    await game.run(game.ann, "character lend", to=game.cat)
    assert "Lent to Cat" in text_of(await game.run(game.ann, "character show"))
    assert "Ann (lent to Cat)" in text_of(await game.run(game.ann, "character list"))


@pytest.mark.parametrize(("chosen", "played"), [(False, "Bo"), (True, "Ada")])
async def test_a_loan_is_exported_and_imported(table, chosen, played):
    game = table
    await game.run(game.ann, "character lend", to=game.ben)
    if chosen:
        await game.run(game.ben, "character use", name="Ada")
    data = game.file_of(await game.run(game.gm, "table export"))
    file = json.loads(data)
    assert file["version"] == 3
    assert [record["loan"] for record in file["characters"]] == [
        {"to": str(game.ben.id), "chosen": chosen},
        None,
    ]
    game.here = game.guild.create_text_channel("new")
    await game.run(game.gm, "table gm")
    await game.tap(game.gm, await game.run(game.gm, "table import", file=("table.json", data)), "Import")
    assert "Lent to Ben" in text_of(await game.run(game.ann, "character show"))
    assert (await game.run(game.ben, "character show")).response.embeds[0].title == played


async def test_a_loan_that_play_could_not_make_is_refused(table):
    game = table
    file = json.loads(game.file_of(await game.run(game.gm, "table export")))
    cases = {"its own player": str(game.ann.id), "not a Discord id": "Cat", "two borrowed": str(game.cat.id)}
    for problem, borrower in cases.items():
        for record in file["characters"]:
            record["loan"] = {"to": borrower, "chosen": True}
        edited = ("table.json", json.dumps(file).encode())
        assert problem in refusal(await game.run(game.gm, "table import", file=edited))
