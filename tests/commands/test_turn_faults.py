"""Turns that are lost, put off or played from another channel, and messages that must keep up."""

import pytest

from tests.commands.looking import PAIR, end_turns, npcs_in_fight, refused, sheet, undo, weapons
from tests.game import refusal, text_of
from tests.properties.replies import history, said

JAM = "2S 9D"


def conditions(game, name):
    return {condition["name"]: condition["rounds"] for condition in sheet(game, name)["conditions"]}


async def test_two_who_step_in_at_one_place_both_keep_their_turns(fight):
    game = fight
    delayed = await game.run(game.ann, "initiative delay")
    await end_turns(game)
    await game.tap(game.ann, delayed, "Step in")
    await game.run(game.ann, "initiative remove", who="Ada")
    assert await end_turns(game, 2) == ["Bandit 2", "Bo"]
    await game.tap(game.ben, await game.run(game.ben, "initiative delay"), "Step in")
    await game.run(game.ann, "initiative join")
    assert await end_turns(game, 7) == ["Bo", "Ada", "Bandit 2", "Bandit 1", "Bo", "Ada", "Bandit 2"]


@pytest.mark.parametrize("restart", [False, True])
async def test_the_set_up_holds_while_others_are_healed_or_join(fight, restart):
    game = fight
    await game.tap(game.ann, game.controls, "More", "Nonlethal")
    await game.tap(game.ann, game.controls, "More", "+4")
    if restart:
        await game.restart()
    await game.run(game.gm, "hp", who="Bo", damage=3)
    await game.run(game.cat, "initiative join")
    assert "Attack with Revolver, +4, nonlethal…" in game.labels(game.controls)
    assert len(game.choices(game.controls, "Attack with")) == 4
    await game.stack("9H 9C 2D 4D KS 3C")
    await game.tap(game.ann, game.controls, "Attack with", "Bandit 1")
    bandit = npcs_in_fight(game)["Bandit 1"]
    assert bandit["hp"] == 37 and bandit["sheet"]["nonlethal"] > 0


async def test_modifiers_add_up_and_one_pick_clears_them(fight):
    game = fight
    for choice in ("Nonlethal", "−4", "−2", "+2"):
        await game.tap(game.ann, game.controls, "More", choice)
    assert "Attack with Revolver, −4, nonlethal…" in game.labels(game.controls)
    assert "+4 on this attack" in game.choices(game.controls, "More")
    await game.tap(game.ann, game.controls, "More", "Clear the −4")
    assert "Attack with Revolver, nonlethal…" in game.labels(game.controls)


async def test_a_turns_words_follow_the_state(fight):
    game = fight
    delayed = await game.run(game.ann, "initiative delay")
    assert "Next: Bandit 1" in text_of(game.controls)
    await game.run(game.gm, "initiative remove", who="Bandit 1")
    assert "Next: Bandit 2" in text_of(game.controls)
    await game.tap(game.ann, delayed, "Step in")
    await game.run(game.gm, "hp", who="Bo", damage=3, at=game.channel)
    assert text_of(game.controls).endswith("Bo is up\n17/20 HP\nNext: Ada")


async def test_a_lost_turn_passes_with_no_ping_and_the_next_message_says_so(fight):
    game = fight
    await game.run(game.gm, "condition", name="stunned", who="Bo", rounds=1)
    assert "Next: Bandit 1" in text_of(game.controls)
    passed = await game.tap(game.ann, game.controls, "Next")
    assert "Bo lost a turn (stunned).\nBo is no longer stunned.\nRound 1\nBandit 1 is up" in text_of(passed)
    assert str(game.ben.id) not in text_of(passed)
    await game.run(game.gm, "initiative back")
    assert (game.up, conditions(game, "Bo")) == ("Ada", {"stunned": 1})
    assert await end_turns(game, 4) == ["Bandit 1", "Bandit 2", "Ada", "Bo"]


async def test_when_nobody_can_act_the_fight_waits_for_next(fight):
    game = fight
    await game.run(game.gm, "condition", name="dazed", who="everyone")
    assert game.labels(game.controls) == ["Next"]
    passed = await game.tap(game.dan, game.controls, "Next")
    assert "Round 2\nAda is up" in text_of(passed) and "<@" not in text_of(passed)
    await game.run(game.gm, "condition", name="dazed", who="Ada", remove=True)
    assert "This turn is lost" not in text_of(game.controls) and len(game.labels(game.controls)) == 4


async def test_reloading_from_the_parent_channel_takes_the_attack(fight):
    game = fight
    await game.run(game.gm, "table settings", ammunition="counted")
    await game.stack(PAIR)
    await game.run(game.ann, "attack", ac="10", at=game.channel)
    assert "has made it" in await refused(game, game.ann, "weapon reload", at=game.channel)
    await end_turns(game, 4)
    assert "takes a turn's attack" in said(await game.run(game.ann, "weapon reload", at=game.channel))
    assert "has reloaded" in await refused(game, game.ann, "attack", target="Bandit 1")
    assert "has reloaded" in await refused(game, game.ann, "attack", ac="10", at=game.channel)
    await undo(game, at=game.channel)
    assert "Attack with Revolver, 5 left…" in game.labels(game.controls)


@pytest.mark.parametrize("how", ["tapped", "typed", "in the parent channel"])
async def test_a_repair_takes_the_turns_attack(fight, how):
    game = fight
    await game.stack(JAM)
    await game.run(game.ann, "attack", target="Bandit 1", reliability=2)
    assert "Revolver is broken: repair next turn" in game.labels(game.controls)
    assert "Repair next turn" in await refused(game, game.ann, "weapon repair")
    await end_turns(game, 4)
    if how == "tapped":
        repaired = await game.tap(game.ann, game.controls, "Repair")
    else:
        repaired = await game.run(game.ann, "weapon repair", at=None if how == "typed" else game.channel)
    assert "That takes a turn's attack" in said(repaired)
    assert weapons(game, game.ann) == [("Revolver", True, False)]
    assert "repaired" in await refused(game, game.ann, "attack", target="Bandit 1")
    await end_turns(game, 4)
    assert "Attack with Revolver…" in game.labels(game.controls)


async def test_the_history_says_when_going_back_takes_a_burn_back(fight):
    game = fight
    await game.run(game.gm, "condition", name="burning", who="Bo")
    await end_turns(game)
    taken_back = "The damage to Bo was taken back: 20/20 HP."
    assert taken_back in said(await game.run(game.gm, "initiative back"))
    await end_turns(game)
    burn, back, burn_again = (row["summary"] for row in (await history(game, game.ann))[-3:])
    assert "17/20" in burn and taken_back in back and burn_again == burn
    assert taken_back in said(await game.run(game.ann, "history show"))


async def test_a_forecast_does_not_blame_the_fight_for_someone_already_dead(fight):
    game = fight
    await game.run(game.gm, "hp", who="Bo", damage=40)
    await game.run(game.gm, "npc edit", name="Bandits", hp=1, attack=-20)
    forecast = said(await game.run(game.gm, "initiative odds"))
    assert "Bo · already down · dead 100%" in forecast and ("Easy" in forecast or "Trivial" in forecast)


async def test_only_a_gm_raises_the_dead_and_those_who_are_down_do_nothing(table):
    game = table
    for damage in (22, 20):
        await game.run(game.ann, "hp", damage=damage)
        assert "can't call" in await refused(game, game.ann, "check", using="Bluff", against="Bo")
        assert "can't use a skill" in await refused(game, game.ann, "check", using="Climb", dc="10")
    for options in ({"heal": 30}, {"set": 5}):
        assert "Only a GM can raise" in await refused(game, game.ann, "hp", **options)
    assert "8/20 HP" in said(await game.run(game.gm, "hp", who="Ada", heal=30))


@pytest.mark.parametrize("kind", ["check", "blackjack"])
async def test_an_ask_keeps_an_npcs_bonus_from_the_players(fight, kind):
    game = fight
    await game.run(game.gm, "npc edit", name="Bandit 1", reflex=13)
    await game.run(game.gm, "condition", name="cover", who="Bandit 1")
    await game.stack("KS QD 9C 2D 4D 5H 7C 8S")
    asked = await game.run(game.gm, "ask", who="Bandit 1", kind=kind, using="Reflex", dc="17")
    words = said(asked).rpartition("\n")[0] + (await history(game, game.ann))[-1]["summary"]
    assert "Bandit 1" in words and not any(figure in words for figure in ("13", "15", "35"))


async def test_a_save_with_damage_closes_with_its_fight(fight):
    game = fight
    asked = await game.run(game.gm, "ask", who="Ada, Bo", kind="blackjack", dc="21", damage=8)
    await game.stack("2S 3D")
    await game.tap(game.ben, asked, "Bo")
    open_ask = game.snapshot(asked)
    await game.run(game.gm, "initiative end")
    assert game.labels(asked) == [] and "closed with its fight" in game.stored(asked).embeds[0]["title"]
    assert "closed" in refusal(await game.tap(game.ann, open_ask, "Ada"))
    await game.tap(game.ben, open_ask, "Stand: Bo")
    assert (sheet(game, "Ada")["wounds"], sheet(game, "Bo")["wounds"]) == (0, 0)
    await undo(game)
    assert game.labels(asked) == ["Ada", "Bo", "GM: draw for the rest"]


async def test_a_weapon_made_on_a_squads_turn_is_its_players(fight):
    game = fight
    await game.run(game.gm, "initiative add", name="Trooper", player=game.ann)
    while game.up != "Trooper":
        await end_turns(game)
    assert "Saved for Ada" in said(await game.run(game.ann, "weapon forge", attacks="7C"))
    assert "Saved for Ada" in said(await game.run(game.ann, "weapon add", name="Club", stats="1d6"))
    assert "Ada" in said(await game.run(game.ann, "weapon draw"))


async def test_a_challenge_pings_whoever_must_answer(fight):
    game = fight
    for rival, answerer in (("Bo", game.ben), ("Bandit 1", game.gm)):
        called = await game.run(game.ann, "check", using="Bluff", against=rival)
        assert text_of(called).startswith(f"<@{answerer.id}>, this is yours to answer.")
    assert "<@" not in text_of(await game.run(game.gm, "check", as_="Bandit 1", against="Bo", secret=True))


@pytest.mark.parametrize("from_the_parent", [False, True])
async def test_one_round_given_before_acting_is_that_turn(fight, from_the_parent):
    game = fight
    place = game.channel if from_the_parent else game.here
    given = await game.run(game.gm, "condition", name="stunned", who="Ada", rounds=1, at=place)
    assert "only in a fight" not in said(given)
    assert game.up == "Bo" and conditions(game, "Ada") == {}
    assert "Ada is no longer stunned" in text_of(game.controls)
    await undo(game, at=place)
    assert game.up == "Ada" and conditions(game, "Ada") == {}
    await game.run(game.gm, "condition", name="stunned", who="Ada", rounds=1, at=place)
    assert await end_turns(game, 3) == ["Bandit 1", "Bandit 2", "Ada"]


async def test_one_round_given_after_acting_is_the_next_turn(fight):
    game = fight
    await game.stack(PAIR)
    await game.run(game.ann, "attack", target="Bandit 1")
    await game.run(game.gm, "condition", name="stunned", who="Ada", rounds=1)
    assert await end_turns(game, 3) == ["Bandit 1", "Bandit 2", "Bo"]


async def test_a_surprise_round(table):
    game = table
    await game.start_fight()
    for player in (game.ann, game.ben):
        await game.tap(player, game.tracker, "Join")
    await game.run(game.gm, "initiative add", name="Wolf")
    await game.run(game.gm, "condition", name="surprised", who="the party")
    await game.stack("QS QH QD 2C 4S  7S 7H 2D 4C 10S  9S 9H 8D 8C 2S")
    dealt = said(await game.run(game.gm, "initiative deal"))
    assert "Ada lost a turn (surprised)" in dealt and game.up == "Wolf"
    assert "no earlier turn" in await refused(game, game.gm, "initiative back")
    assert await end_turns(game, 3) == ["Ada", "Wolf", "Bo"] and "Round 2" in text_of(game.tracker)


async def test_a_regenerating_npc_rises_until_fire_stops_it(fight):
    game = fight
    await game.run(game.gm, "initiative remove", who="Bandit 2")
    await game.run(
        game.gm, "condition", name="Troll blood", who="Bandit 1", effect="regenerates 5 except fire"
    )
    await game.run(game.gm, "hp", who="Bandit 1", damage=50)
    assert "End the fight" not in game.labels(game.controls)
    assert "Bandit 1" in game.choices(game.controls, "Attack with")
    await end_turns(game)
    assert "Next: Bandit 1" in text_of(game.controls)
    rose = text_of(await game.tap(game.ben, game.controls, "Next"))
    assert (
        "Bandit 1 regained hit points and got up (Troll blood): badly hurt." in rose and game.up == "Bandit 1"
    )
    assert "The healing of Bandit 1 was taken back: out." in said(await game.run(game.gm, "initiative back"))
    await game.run(game.gm, "hp", who="Bandit 1", damage=1, type="fire")
    assert "End the fight" in game.labels(game.controls)
    assert await end_turns(game, 3) == ["Ada", "Bo", "Ada"]


async def test_damage_a_turn_meets_defences_without_giving_an_npcs_away(fight):
    game = fight
    await game.run(game.gm, "condition", name="ward", who="Bo, Bandit 1", effect="resist fire 2")
    await game.run(game.gm, "condition", name="burning", who="Bo, Bandit 1")
    assert "3 damage (burning), 2 of it stopped: 19/20 HP" in said(await game.run(game.gm, "initiative next"))
    assert "3 damage (burning), some of it stopped: hurt" in said(await game.run(game.gm, "initiative next"))


async def test_a_set_up_loses_what_a_new_weapon_cannot_do(fight):
    game = fight
    await game.run(game.ann, "weapon equip", weapon="Gatling gun")
    for choice in ("Burst", "+2"):
        await game.tap(game.ann, game.controls, "More", choice)
    await game.run(game.ann, "weapon equip", weapon="Revolver")
    assert "Attack with Revolver, +2…" in game.labels(game.controls)
