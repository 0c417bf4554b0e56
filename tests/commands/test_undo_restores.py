"""/undo puts back all that an action changed, and only that."""

import json

import pytest

from tests.commands.looking import end_turns, refused, sheet, undo, weapons
from tests.game import text_of
from tests.properties.state import state_of


async def test_a_rename_goes_back_with_the_rest_of_its_edit(table):
    before = state_of(table)
    await table.run(table.ann, "character edit", rename="Eve", attack=3)
    assert sheet(table, "Eve")["attack"] == 3
    await undo(table)
    assert state_of(table) == before


async def test_a_saved_npc_that_was_overwritten_goes_back(fight):
    await fight.run(fight.gm, "npc save", name="Wolf", hp=30)
    await fight.run(fight.gm, "initiative add", name="Wolf", hp=3, keep=True)
    await undo(fight)
    assert [json.loads(npc)["sheet"]["hp"] for (npc,) in fight.sql("SELECT npc FROM npcs")] == [30]


async def test_the_copy_made_by_equipping_is_gone(table):
    await table.run(table.ann, "weapon equip", weapon="Revolver")
    await undo(table)
    assert weapons(table, table.ann) == []


async def test_an_edit_in_the_thread_outlives_an_undo_in_the_channel(table):
    thread, first = table.thread(), sheet(table, "Ada")
    await table.run(table.ann, "character edit", ac="17")
    await table.run(table.ann, "character edit", hp=33, skills="Ride +4", at=thread)
    await undo(table)
    assert sheet(table, "Ada") == first | {"hp": 33, "skills": {"Ride": 4}}
    await undo(table, at=thread)
    assert sheet(table, "Ada") == first


async def test_hit_points_changed_since_elsewhere_refuse_and_name_the_later_action(table):
    thread = table.thread()
    await table.run(table.gm, "hp", who="Ada", damage=15, at=thread)
    await table.run(table.gm, "hp", who="Ada", heal=15)
    text = await refused(table, table.gm, "undo", at=thread)
    assert text.startswith("That can't be undone") and "later action" in text and "healed 15" in text
    assert sheet(table, "Ada")["wounds"] == 0


async def test_hit_points_changed_in_two_places_go_back_newest_first(table):
    thread = table.thread()
    await table.run(table.gm, "hp", who="Ada", damage=15, at=thread)
    await table.run(table.gm, "hp", who="Ada", heal=15)
    await undo(table)
    assert sheet(table, "Ada")["wounds"] == 15
    await undo(table, at=thread)
    assert sheet(table, "Ada")["wounds"] == 0


async def test_undoing_a_gift_and_a_switch_leaves_the_receiver_as_they_were(table):
    await table.run(table.ben, "weapon equip", weapon="Knife")
    await table.run(table.ann, "weapon equip", weapon="Sabre")
    await table.run(table.ann, "weapon equip", weapon="Revolver")
    await table.run(table.ann, "weapon give", weapon="Sabre", to="Bo")
    for _ in range(2):
        await table.run(table.gm, "undo")
    assert weapons(table, table.ben) == [("Knife", True, False)]
    assert weapons(table, table.ann) == [("Sabre", True, False)]


async def test_an_undone_ask_is_marked_as_taken_back(fight):
    ask = await fight.run(fight.gm, "ask", dc="100", damage=9, success="none")
    assert "waiting for 2" in text_of(ask) and "takes 9" in text_of(ask)
    await undo(fight)
    assert "waiting for" not in text_of(ask) and "takes 9" not in text_of(ask)
    assert "taken back" in text_of(ask).lower() and not fight.labels(ask)


async def test_an_undone_ask_closes_the_hand_dealt_for_it(fight):
    await fight.stack("5H 6C")
    ask = await fight.run(fight.gm, "ask", who="players", kind="blackjack", dc="20")
    await fight.tap(fight.ann, ask, "Ada")
    for _ in range(2):
        if fight.sql("SELECT 1 FROM prompts WHERE kind = 'ask'"):
            await fight.run(fight.gm, "undo")
    assert fight.sql("SELECT kind FROM prompts") == []
    assert not fight.labels(ask)


async def test_the_notice_says_how_things_now_stand(table):
    await table.run(table.gm, "hp", who="Ada", damage=5)
    text = await undo(table)
    assert "20/20" in text and "15/20" not in text


async def test_going_back_restores_a_condition_that_next_ended(fight):
    await fight.run(fight.gm, "condition", who="Bo", name="shaken", rounds=1)
    await end_turns(fight, 2)
    assert "shaken" not in text_of(fight.tracker)
    await fight.run(fight.gm, "initiative back")
    assert fight.up == "Bo" and "shaken (1)" in text_of(fight.tracker)


async def test_going_back_passes_over_a_latecomer(fight):
    await end_turns(fight)
    await fight.stack("KS KH 8D 8S 2H")  # between Ada and Bo
    await fight.tap(fight.cat, fight.tracker, "Join")
    await fight.run(fight.gm, "initiative back")
    assert fight.up == "Ada" and "Cat" in text_of(fight.tracker)


async def test_the_end_of_a_fight_is_undone_and_it_plays_on(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", damage=4)
    before = state_of(fight)
    await fight.run(fight.gm, "initiative end")
    await undo(fight)
    assert state_of(fight) == before
    assert fight.up == "Ada" and await end_turns(fight) == ["Bo"]


@pytest.mark.parametrize(
    ("command", "options"),
    [("table settings", {"preset": "tuned"}), ("npc save", {"name": "Wolf"}), ("initiative start", {})],
)
async def test_what_a_gm_sets_up_is_undone(table, command, options):
    before = state_of(table)
    await table.run(table.gm, command, **options)
    assert state_of(table) != before
    await undo(table)
    assert state_of(table) == before
