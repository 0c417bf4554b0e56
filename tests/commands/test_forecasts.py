import re
from math import sqrt

import pytest

from bot.relay import simulations
from tests.game import refusal, text_of, title_of


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """So that a busy machine changes no result."""
    monkeypatch.setattr(simulations, "SECONDS", 600)
    monkeypatch.setattr(simulations, "FIGHTS", 20)


async def test_a_forecast_is_private_and_stores_nothing(fight):
    game = fight
    await game.run(game.gm, "initiative add", name="Sniper", hidden=True)
    before = game.dump()
    told = await game.run(game.gm, "initiative odds")
    assert told.response.ephemeral and re.fullmatch(r"The players win \d+% of the time", title_of(told))
    for words in "Ada · down ", "Bo · down ", "from 20 fights", "range and tactics", "Hidden NPCs":
        assert words in text_of(told)
    tuned = await game.tap(game.gm, told, "Under preset:tuned")
    assert tuned.response.ephemeral and "forecast under preset:tuned" in text_of(tuned)
    assert game.dump() == before
    await game.run(game.gm, "table settings", preset="tuned")
    assert not game.labels(await game.run(game.gm, "initiative odds"))


async def test_it_needs_two_sides_and_names_a_squad(game):
    await game.start_fight()
    await game.run(game.gm, "initiative add", name="Giant", hp=999, attack=5, player=game.ann)
    assert "two sides" in refusal(await game.run(game.gm, "initiative odds"))
    await game.run(game.gm, "initiative add", name="Rat", hp=1)
    assert title_of(await game.run(game.gm, "initiative odds")) == "Ann's squad wins 100% of the time"


async def test_out_of_time_it_plays_fewer_fights_and_says_so(fight, monkeypatch):
    slices = iter([True] * 30)
    monkeypatch.setattr(simulations.Forecasts, "_has_time", lambda *_: next(slices, False))
    monkeypatch.setattr(simulations, "FIGHTS", 1000)
    told = text_of(await fight.run(fight.gm, "initiative odds"))
    assert re.search(r"from only \d+ fights, as there was no time for 1,000", told)


async def test_a_table_has_two_at_a_time_and_play_goes_on_meanwhile(fight, monkeypatch):
    game = fight
    monkeypatch.setattr(simulations, "FIGHTS", 40)
    *asked, passed = await game.together(
        *(game.run(game.gm, "initiative odds") for _ in range(3)), game.run(game.ann, "initiative next")
    )
    assert "2 forecasts under way" in refusal(asked[2])
    assert all(passed.response.id < answer.response.id for answer in asked[:2])
    assert "of the time" in title_of(await game.run(game.gm, "initiative odds"))


async def test_it_agrees_with_the_same_duel_played_through_the_commands(game, monkeypatch):
    """Thirty duels catch only a gross difference, such as damage reduction that one of the two ignores."""
    duels, won = 30, 0
    monkeypatch.setattr(simulations, "FIGHTS", 600)
    await game.character(game.ann, "Ada", "Revolver", hp=1, attack=4)
    await game.start_fight()
    await game.tap(game.ann, game.tracker, "Join")
    await game.run(game.gm, "initiative add", name="Bandit", hp=4, dr=3, attack=0)
    await game.stack("QS QH QD 2C 4S  9S 9H 8D 8C 2S")
    await game.tap(game.gm, game.tracker, "Deal")
    foretold = int(re.search(r"(\d+)%", title_of(await game.run(game.gm, "initiative odds")))[1]) / 100
    ((sheet,),), ((state,),) = game.sql("SELECT sheet FROM characters"), game.sql("SELECT state FROM fights")
    for _ in range(duels):
        game.sql("UPDATE characters SET sheet = ?", sheet)
        game.sql("UPDATE fights SET state = ?", state)
        for target in ["Bandit", "Ada"] * 50:
            await game.run(game.ann if target == "Bandit" else game.gm, "attack", target=target)
            health = dict(re.findall(r"(Ada|Bandit)\W* · ([^·]*) ·", text_of(game.tracker)))
            if health != {"Ada": "1/1 HP", "Bandit": health["Bandit"].replace("out", "")}:
                won += target == "Bandit"
                break
            await game.run(game.gm, "initiative next")
    assert abs(won / duels - foretold) < 3 * sqrt(foretold * (1 - foretold) * (1 / duels + 1 / 600))


async def test_it_says_when_a_weapon_could_strike_more_than_it_counts(fight):
    assert "strikes only one" not in text_of(await fight.run(fight.gm, "initiative odds"))
    await fight.run(fight.ann, "weapon equip", weapon="Dynamite")
    assert "strikes only one" in text_of(await fight.run(fight.gm, "initiative odds"))


async def test_a_fight_that_no_one_can_win_is_a_stalemate(fight, monkeypatch):
    monkeypatch.setattr("bot.relay.simulations.FIGHTS", 3)
    await fight.run(fight.gm, "condition", name="dazed", who="everyone")
    assert "Stalemate." in text_of(await fight.run(fight.gm, "initiative odds"))
