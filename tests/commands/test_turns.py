"""Everyone gets one turn a round, and the turn's message tells the truth about it."""

import re

from tests.commands.looking import PAIR, end_turns
from tests.game import text_of
from tests.properties.replies import said


async def play_until(game, name):
    for _ in range(12):
        if await end_turns(game) == [name]:
            return
    raise AssertionError(f"{name} never had a turn")


async def test_a_condition_on_an_npc_that_has_just_ambushed_lasts_through_its_next_turn(ambush):
    await ambush.run(ambush.gm, "attack", as_="Sniper", target="Bo")
    await ambush.run(ambush.gm, "condition", who="Sniper", name="prone", rounds=1)
    await play_until(ambush, "Sniper")
    assert "prone" in text_of(ambush.tracker)
    await end_turns(ambush)
    assert "prone" not in text_of(ambush.tracker)


async def test_a_condition_runs_out_while_its_bearer_is_down(fight):
    await fight.run(fight.gm, "hp", who="Bo", set=-1)
    await fight.run(fight.gm, "condition", who="Bo", name="dazed", rounds=1)
    assert await end_turns(fight) == ["Bandit 1"]
    assert "dazed" not in text_of(fight.tracker)
    await fight.run(fight.gm, "hp", who="Bo", set=5)
    assert await end_turns(fight, 3) == ["Bandit 2", "Ada", "Bo"]


async def leave_and_rejoin(game):
    await game.run(game.ann, "initiative remove", who="Ada")
    await game.stack("9S 6D 4S 3C 2H")  # the lowest hand in the fight
    await game.tap(game.ann, game.tracker, "Join")
    assert "Ada" in text_of(game.tracker)


async def test_rejoining_sheds_no_condition(fight):
    await fight.run(fight.gm, "condition", who="Ada", name="poisoned")
    await leave_and_rejoin(fight)
    assert "poisoned" in text_of(fight.tracker)


async def test_rejoining_gains_no_second_turn(fight):
    await end_turns(fight)
    await leave_and_rejoin(fight)
    await end_turns(fight, 3)
    assert "Round 2" in text_of(fight.tracker)


async def test_the_recap_remembers_what_was_dealt_before_rejoining(fight):
    await fight.stack(PAIR)
    await fight.tap(fight.ann, fight.controls, "Attack with", "Bandit 1")
    await leave_and_rejoin(fight)
    assert re.search(r"Ada .*dealt 5", said(await fight.run(fight.gm, "initiative end")))


async def test_a_hidden_npc_that_held_a_turn_still_acts_once_a_round(ambush):
    await play_until(ambush, "Ada")
    await ambush.run(ambush.gm, "attack", as_="Sniper", target="Bo")
    assert await end_turns(ambush, 5) == ["Bo", "Bandit 1", "Bandit 2", "Ada", "Sniper"]


async def test_an_attack_out_of_turn_is_marked(fight):
    assert "out of turn" not in said(await fight.run(fight.ann, "attack", target="Bandit 1")).lower()
    assert "out of turn" in said(await fight.run(fight.ben, "attack", target="Bandit 1")).lower()


async def test_a_groups_turn_shows_one_members_condition(fight):
    await fight.run(fight.gm, "initiative add", name="Wolf", count=2, group=True)
    await fight.run(fight.gm, "condition", who="Wolf 2", name="stunned")
    await play_until(fight, "Wolf ×2")
    assert re.search(r"Wolf 2.*stunned|stunned.*Wolf 2", text_of(fight.controls))


async def test_two_groups_of_one_name_are_told_apart(game):
    await game.start_fight()
    for _ in range(2):
        await game.run(game.gm, "initiative add", name="Bandit", count=2, group=True)
    await game.tap(game.gm, game.tracker, "Deal")
    first = game.up
    assert await end_turns(game) != [first]
    assert await end_turns(game) == [first]


async def test_an_npcs_turn_pings_the_gm_who_added_it(fight):
    await fight.run(fight.gm, "table gm", add=fight.cat)
    await fight.stack("KS KH 8D 8S 2H")  # between Ada and Bo
    await fight.run(fight.cat, "initiative add", name="Wolf")
    await fight.tap(fight.ann, fight.controls, "Next")
    assert fight.up == "Wolf" and [person.id for person in fight.controls.mentions] == [fight.cat.id]
    await end_turns(fight)
    await fight.tap(fight.ben, fight.controls, "Next")
    assert fight.up == "Bandit 1" and [person.id for person in fight.controls.mentions] == [fight.gm.id]
