import pytest

from tests.game import refusal, text_of, title_of


@pytest.fixture
async def ambush(fight):
    fight.rng.tops.append("KS KH 8D 8S 2H")  # between Ada and Bo
    await fight.run(fight.gm, "initiative add", name="Sniper", weapon="Buffalo rifle", hidden=True)
    return fight


async def test_a_hidden_npc_shows_nowhere(ambush):
    game, ann = ambush, ambush.ann
    assert title_of(await game.run(ann, "deck show")) == "34 cards left"
    assert "Next: Bo" in text_of(game.controls)
    await game.run(game.gm, "table settings", initiative="each-round")
    for command, options in [
        ("hp", {"who": "Sniper", "damage": 1}),
        ("undo", {}),
        ("condition", {"who": "Sniper", "name": "lurking", "rounds": 1}),
        ("check", {"as_": "Sniper"}),
        ("weapon equip", {"as_": "Sniper", "weapon": "Musket"}),
        ("blast", {"targets": "Sniper, Bo", "weapon": "Dynamite"}),
        ("ask", {"who": "Sniper"}),
        ("hp", {"who": "Sniper, Bo", "damage": 1}),
    ]:
        assert (await game.run(game.gm, command, **options)).response.ephemeral, command
    await game.run(game.gm, "ask", who="everyone")
    await game.run(game.gm, "initiative show")
    await game.run(game.gm, "initiative remove", who="Bandit 1, Bandit 2")
    await game.tap(ann, game.controls, "Next")
    await game.tap(game.ben, game.controls, "Next")
    assert "Round 2" in text_of(game.tracker)

    seen = ""
    for command, option in [
        ("attack", "target"),
        ("hp", "who"),
        ("initiative reveal", "who"),
        ("check", "as"),
    ]:
        seen += str(await ann.autocomplete(game.here, command, option, ""))
    seen += str(await game.suggest(ann, "condition", "name"))
    for player in (ann, game.ben):
        seen += game.file_of(await game.run(player, "history export")).decode()
        await game.run(player, "history show")
    for command, option in [("attack", "target"), ("initiative remove", "who"), ("initiative reveal", "who")]:
        near = refusal(await game.run(ann, command, **{option: "Snipr"}))
        exact = await game.run(ann, command, **{option: "SNIPER"})
        assert refusal(exact).replace("SNIPER", "Snipr") == near
    await game.run(game.gm, "initiative end")
    seen += game.seen_by(ann) + game.seen_by(game.ben)
    assert not any(word in seen for word in ("Sniper", "lurking", "Musket", "hidden"))
    assert "Sniper" in game.file_of(await game.run(game.gm, "history export")).decode()


async def test_the_gm_is_told_when_its_turn_comes_even_on_a_players_tap(ambush):
    await ambush.tap(ambush.ann, ambush.controls, "Next")
    assert ambush.up == "Bo"
    assert "holding a turn: Sniper" in ambush.here.history(viewer=ambush.gm)[-1].content


async def test_attacking_reveals_it_and_undo_hides_it_again(ambush):
    view = await ambush.tap(ambush.gm, ambush.tracker, "GM view")
    await ambush.tap(ambush.gm, view, "Sniper attacks", "Bo")
    assert "Sniper" in text_of(ambush.tracker) and "Sniper" in ambush.choices(ambush.controls, "Attack with")
    assert "no longer hidden" in refusal(await ambush.tap(ambush.gm, view, "Sniper attacks", "Bo"))
    await ambush.run(ambush.gm, "undo")
    assert "Sniper" not in text_of(ambush.tracker)


async def test_once_revealed_it_takes_its_turns(ambush):
    assert await ambush.suggest(ambush.gm, "initiative reveal", "who") == ["Sniper"]
    await ambush.run(ambush.gm, "initiative reveal", who="sniper")
    assert "Sniper" in ambush.choices(ambush.controls, "Attack with")
    await ambush.tap(ambush.ann, ambush.controls, "Next")
    assert ambush.up == "Sniper"


async def test_visible_numbers_leave_no_gap_for_a_hidden_one(fight):
    await fight.run(fight.gm, "initiative add", name="Bandit", hidden=True)
    assert "hidden Bandit 3 is now Bandit 4" in text_of(
        await fight.run(fight.gm, "initiative add", name="Bandit")
    )
    assert "Bandit 3" in text_of(fight.tracker)
    assert await fight.suggest(fight.gm, "initiative reveal", "who") == ["Bandit 4"]
