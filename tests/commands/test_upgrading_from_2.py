"""A format 2 database, with pasted creatures and in mid-turn, opens in the real bot and plays on."""

import csv
import json

import pytest

from tests.commands.looking import end_turns, npcs_in_fight, sheet, undo
from tests.data.upgrades.drawing import draws
from tests.data.upgrades.make_rich_game import ATTACKS
from tests.data.upgrades.old_server import ANNEX, RICH_DATABASE, RICH_RECORD, next_id, upgraded
from tests.game import text_of, title_of
from tests.properties.replies import history

RECORD = json.loads(RICH_RECORD.read_text("utf-8"))


@pytest.fixture
async def old(game):
    """Dame Orla is up, and has attacked."""
    played = await upgraded(game, RICH_DATABASE, RECORD["messages"])
    with next_id(game.env.backend, ANNEX):
        played.annex = played.guild.create_text_channel("annex")
    await game.env.settle()
    return played


async def test_every_figure_draws_as_it_did(old):
    assert await draws(old, ATTACKS) == RECORD["draws"]


async def test_a_printed_attack_follows_the_sheet_from_now_on(old):
    await old.run(old.ann, "character edit", base_attack=9)
    key = ", ".join(ATTACKS[0])
    then, now = RECORD["draws"][key]["tests"], (await draws(old, ATTACKS[:1]))[key]["tests"]
    assert now == [[modifier + 1, ac] for modifier, ac in then]


async def test_the_history_the_loan_and_the_link_are_whole(old):
    columns = ("time", "player", "summary", "cards", "shuffles", "secret", "undone")
    now, then = await history(old, old.gm), list(csv.DictReader(RECORD["history"]))
    assert [[row[key] for key in columns] for row in now] == [[row[key] for key in columns] for row in then]
    shown = text_of(await old.run(old.dan, "character show", name="Bo", at=old.annex))
    assert "Lent to Cat" in shown and "Fate chips 2/3" in shown


async def test_the_turn_the_ask_and_the_conditions_play_on(old):
    await old.stack("8H 7C 2S 4S KC  9H 9C 2D 4D KS")
    assert "1 of 2 pass" in title_of(await old.tap(old.gm, old.messages["ask"], "GM: draw for the rest"))
    assert [sheet(old, name)["wounds"] for name in ("Dame Orla", "Bo")] == [6, 3]
    hp = npcs_in_fight(old)["Slag Hound"]["hp"]
    await old.tap(old.ann, old.messages["controls"], "Next")
    assert await end_turns(old) == ["Slag Hound"]
    assert npcs_in_fight(old)["Slag Hound"]["hp"] == hp - 3  # it is burning


async def test_actions_from_before_the_upgrade_are_undone(old):
    for _ in range(7):  # the ask, the attack and five conditions
        await undo(old)
    assert npcs_in_fight(old)["Slag Hound"]["hp"] == 90
    assert not sheet(old, "Dame Orla")["conditions"] and not sheet(old, "Bo")["conditions"]
