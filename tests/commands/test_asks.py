import pytest

from bot.game.cards.asks import MAX_OPEN_ASKS
from bot.store import steps
from tests.game import refusal, text_of, title_of

PASS, FAIL = "9H 9C 2D 4D KS", "8H 7C 2S 4S KC"


@pytest.mark.parametrize(("success", "left"), [("half", "16/20"), ("none", "20/20")])
async def test_one_message_collects_everyone(fight, success, left):
    await fight.stack(f"{FAIL} 3H 3C 5D 7D QS {PASS} 6H 5C 2H 10S QC")
    ask = await fight.run(fight.gm, "ask", dc="10", using="fort", damage=9, success=success, label="Gas")
    assert title_of(ask) == "A DC 10 Fortitude check: waiting for 2"
    assert fight.labels(ask) == ["Ada", "Bo", "GM: draw for the rest"]
    old = fight.snapshot(ask)
    assert "Ada's button" in refusal(await fight.tap(fight.ben, ask, "Ada"))
    await fight.restart()
    await fight.tap(fight.ann, ask, "Ada")
    assert "drawn already" in refusal(await fight.tap(fight.ann, old, "Ada"))
    assert refusal(await fight.tap(fight.ann, ask, "GM: draw for the rest"))
    await fight.tap(fight.gm, ask, "GM: draw for the rest")
    assert title_of(ask) == "A DC 10 Fortitude check: 2 of 4 pass" and not ask.response.components
    assert f"Ada · {left}" in text_of(fight.tracker) and "Bo · 11/20" in text_of(fight.tracker)
    assert "Bandit 1 · 28/37" in text_of(await fight.tap(fight.gm, fight.tracker, "GM view"))


async def test_players_who_answer_together_both_appear(fight):
    ask = await fight.run(fight.gm, "ask", who="players")
    await fight.together(fight.tap(fight.ann, ask, "Ada"), fight.tap(fight.ben, ask, "Bo"))
    assert "to draw" not in text_of(ask)


async def test_the_gm_can_finish_open_hands(fight):
    await fight.stack("5H 6C 9D KS KC")
    ask = await fight.run(fight.gm, "ask", who="players", kind="blackjack", dc="20")
    await fight.tap(fight.ann, ask, "Ada")
    await fight.tap(fight.gm, ask, "GM: draw for the rest")
    assert "Ada (by a GM) [5H] [6C] [9D] 20: passes" in text_of(ask)
    assert not fight.sql("SELECT 1 FROM prompts WHERE kind = 'hand'")


async def test_undoing_an_ask_closes_it(fight):
    ask = await fight.run(fight.gm, "ask", dc="100", damage=9)
    old = fight.snapshot(ask)
    await fight.run(fight.gm, "undo")
    assert text_of(ask) == "Taken back by /undo." and not fight.labels(ask)
    assert "closed" in refusal(await fight.tap(fight.ann, old, "Ada"))
    assert text_of(fight.tracker).count("unhurt") == 2


def latest(game):
    return game.here.history(viewer=game.dan)[-1]


async def test_undoing_answers_reopens_their_seats(fight):
    await fight.stack(f"{FAIL} 3H 3C 5D 7D QS {PASS}")
    ask = await fight.run(fight.gm, "ask", who="players", dc="10", damage=9, success="none")
    old = fight.snapshot(ask)
    await fight.tap(fight.ann, ask, "Ada")
    await fight.tap(fight.ben, ask, "Bo")
    assert "closed" in refusal(await fight.tap(fight.ben, old, "Bo"))
    await fight.restart()

    await fight.run(fight.gm, "undo")
    assert fight.labels(ask) == ["Bo", "GM: draw for the rest"] and "· shuffle" in text_of(ask)
    assert "takes 9" in text_of(ask) and "Ada · 11/20" in text_of(fight.tracker)
    await fight.run(fight.gm, "undo")
    assert text_of(latest(fight)).startswith("Undone")
    assert "Ada to draw\nBo to draw" in text_of(ask) and "Ada · 20/20" in text_of(fight.tracker)
    assert "Ada [9H] [9C] [2D] [4D] [KS] pair: passes" in text_of(await fight.tap(fight.ann, ask, "Ada"))


async def test_an_undone_draw_for_the_rest_keeps_other_answers_and_reposts_a_deleted_ask(fight):
    await fight.stack("KH QH 5H 6C 9D 2S 3S")
    ask = await fight.run(fight.gm, "ask", who="players", kind="blackjack", dc="20")
    await fight.tap(fight.ann, ask, "Ada")
    await fight.tap(fight.ann, ask, "Stand: Ada")
    await fight.tap(fight.ben, ask, "Bo")
    await fight.tap(fight.gm, ask, "GM: draw for the rest")
    fight.env.backend.delete_message(fight.here.id, ask.response.id)
    await fight.run(fight.gm, "undo")
    again = latest(fight)
    assert "Ada [KH] [QH] 20: passes\nBo to draw" in text_of(again)
    assert "Bo [2S] [3S] 5 so far" in text_of(await fight.tap(fight.ben, again, "Bo"))


async def test_an_answer_to_an_ask_that_is_gone_is_still_undone(fight):
    ask = await fight.run(fight.gm, "ask", who="players", dc="100", damage=9, success="half")
    await fight.tap(fight.ann, ask, "Ada")
    for _ in range(MAX_OPEN_ASKS):
        await fight.run(fight.gm, "ask", at=fight.channel)
    assert "closed" in refusal(await fight.tap(fight.ben, ask, "Bo"))
    assert text_of(await fight.run(fight.gm, "undo")).startswith("Undone")
    assert "Ada · 20/20" in text_of(fight.tracker)


async def test_answered_asks_never_close_an_open_one(fight):
    first = await fight.run(fight.gm, "ask", who="Ada", dc="100", damage=4, kind="blackjack")
    for _ in range(2 * MAX_OPEN_ASKS):
        await fight.tap(fight.ben, await fight.run(fight.gm, "ask", who="Bo"), "Bo")
    await fight.tap(fight.gm, first, "GM: draw for the rest")
    assert "Ada · 16/20" in text_of(fight.tracker)
    assert fight.sql("SELECT count(*) FROM prompts") == [(steps.DEPTH + 2,)]


async def test_undoing_a_harmless_answer_leaves_the_turn_alone(fight):
    controls = fight.snapshot(fight.controls)
    await fight.tap(fight.ben, await fight.run(fight.gm, "ask", who="Bo"), "Bo")
    await fight.run(fight.gm, "undo")
    await fight.tap(fight.ann, controls, "Next")
    assert fight.up == "Bo"


async def test_an_answered_ask_loses_only_a_forgotten_player(fight):
    ask = await fight.run(fight.gm, "ask", who="players", kind="blackjack")
    old = fight.snapshot(ask)
    await fight.tap(fight.gm, ask, "GM: draw for the rest")
    question = await fight.run(fight.ann, "privacy forget-me")
    await fight.tap(fight.ann, question, fight.labels(question)[0])
    assert "closed" in refusal(await fight.tap(fight.gm, old, "GM: draw for the rest"))
    ((state,),) = fight.sql("SELECT state FROM prompts")
    assert "Ada" not in state and "Bo" in state


async def test_whoever_is_down_is_asked_only_by_name(fight):
    await fight.run(fight.gm, "hp", who="Bo", set=-3)
    assert "Bo" not in fight.labels(await fight.run(fight.gm, "ask", who="all players"))
    assert "Bo" in fight.labels(await fight.run(fight.gm, "ask", who="Bo"))


async def test_asking_outside_a_fight_uses_the_characters_in_play(game):
    assert "no one to ask" in refusal(await game.run(game.gm, "ask"))
    await game.character(game.ann, "Retired")
    await game.character(game.ann, "Ada", skills="Spot +4")
    await game.character(game.ben, "Bo")
    assert "Spot" in await game.suggest(game.gm, "ask", "using")
    assert "needs a DC" in refusal(await game.run(game.gm, "ask", damage=3))
    await game.stack("AS")
    ask = await game.run(game.gm, "ask", using="spot", dc="15", damage=3)
    assert "Ada (+4) to draw\nBo to draw" in text_of(ask)
    await game.tap(game.ann, ask, "Ada")
    assert "7/10" in text_of(await game.run(game.ann, "character show"))
