import pytest

from tests.game import refusal, text_of


async def history(game):
    return text_of(await game.run(game.dan, "history show"))


@pytest.mark.parametrize(
    ("name", "does"),
    [
        ("Shaken", "−2 on attacks, saves and checks"),
        ("prone", "−4 on melee attacks; −4 AC against melee; +4 AC against ranged attacks"),
        ("cover", "+2 on Reflex; +4 AC"),
        ("stunned", "no action on their turn; −2 AC"),
        ("burning", "3 fire damage as each of their turns starts"),
    ],
)
async def test_the_reply_says_what_a_condition_does(game, name, does):
    await game.character(game.ann, "Ada")
    assert f"Ada {'has' if name == 'cover' else 'is'} {name}: {does}." in text_of(
        await game.run(game.ann, "condition", name=name)
    )


async def test_a_tables_own_condition_has_figures_and_any_other_is_a_label(fight):
    game = fight
    hexed = await game.run(
        game.gm, "condition", name="hexed", who="Ada", attacks=-4, effect="2 damage a turn", rounds=2
    )
    assert "Ada is hexed for 2 rounds: −4 on attacks; 2 damage as" in text_of(hexed)
    assert {"hexed", "cover"} <= set(await game.suggest(game.gm, "condition", "name"))
    assert "Bo is Hexed: −4 on attacks" in text_of(
        await game.run(game.gm, "condition", name="Hexed", who="Bo")
    )
    assert "changes no figure" in text_of(await game.run(game.ann, "condition", name="stuned"))
    amended = await game.run(game.ann, "condition", name="blinded", ac=0)
    assert "Ada is blinded: −4 on attacks." in text_of(amended)
    assert "Figures are for adding" in refusal(
        await game.run(game.ann, "condition", name="hexed", remove=True, ac=1)
    )


async def test_burning_is_told_in_the_turn_and_the_history_and_going_back_returns_it(fight):
    game = fight
    await game.run(game.gm, "condition", name="burning", who="Bo", rounds=1)
    burnt = "Bo took 3 damage (burning): 17/20 HP"
    assert burnt in text_of(await game.run(game.ann, "initiative next"))
    assert burnt in await history(game)
    await game.run(game.gm, "initiative back")
    assert "Bo · 20/20 HP · burning (1)" in text_of(game.tracker)
    await game.run(game.ann, "initiative next")
    assert "Bo is no longer burning" in text_of(await game.run(game.ben, "initiative next"))
    assert "Bo is no longer burning" in await history(game)


async def test_it_is_told_when_the_turn_passes_by_itself_and_undone_with_the_fall(fight):
    game = fight
    await game.run(game.gm, "condition", name="burning", who="Bo")
    assert "Bo took 3 damage (burning)" in text_of(await game.run(game.ann, "hp", damage=25))
    assert "Bo took 3 damage (burning)" in await history(game)
    await game.run(game.gm, "undo")
    assert game.up == "Ada" and "Bo · 20/20 HP" in text_of(game.tracker)


async def test_the_last_one_standing_can_burn_out(fight):
    game = fight
    await game.run(game.gm, "initiative remove", who="Bo, Bandits")
    await game.run(game.ann, "condition", name="burning", effect="21 fire damage a turn")
    told = text_of(await game.run(game.ann, "initiative next"))
    assert "Ada took 21 damage (burning): −1/20 HP, dying." in told and "no one is left standing" in told
    assert "End the fight" in game.labels(await game.run(game.gm, "initiative next"))


async def test_a_turn_cut_short_by_the_fights_end_does_not_count_in_the_next(fight):
    game = fight
    await game.run(game.gm, "condition", name="shaken", who="Bo", rounds=1)
    await game.run(game.ann, "initiative next")
    await game.run(game.gm, "initiative end")
    await game.start_fight("Again")
    await game.tap(game.ben, game.tracker, "Join")
    await game.tap(game.gm, game.tracker, "Deal")
    assert "shaken (1)" in text_of(game.tracker)


async def test_a_misspelt_condition_names_the_one_with_an_effect(fight):
    assert "If you meant stunned" in text_of(await fight.run(fight.ann, "condition", name="Stuned"))
    assert "If you meant" not in text_of(await fight.run(fight.ann, "condition", name="drunk"))
