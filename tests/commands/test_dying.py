from tests.game import refusal, text_of


async def go_round(game):
    """From Ada's turn, past Bo's place."""
    return text_of(await game.run(game.gm, "initiative next"))


async def test_the_dying_wait_unless_the_table_has_them_bleed(fight):
    game = fight
    await game.run(game.gm, "hp", who="Bo", damage=22)
    await go_round(game)
    assert game.up == "Bandit 1" and "~~Bo~~ · −2/20 HP, dying" in text_of(game.tracker)
    await game.run(game.gm, "initiative back")
    await game.run(game.gm, "table settings", dying="bleed")
    await game.stack("5H KS")
    assert "Bo turned 5♥︎ and lost 1 hit point: −3/20 HP, dying" in await go_round(game)
    assert game.sql("SELECT hands FROM entries ORDER BY id DESC")[0][0].count("Bo") == 1
    await game.run(game.gm, "initiative back")
    assert "Bo turned K♠︎ and stopped bleeding: −2/20 HP, stable" in await go_round(game)
    assert "stopped bleeding" in text_of(await game.run(game.dan, "history show"))
    await game.run(game.gm, "undo")
    assert game.up == "Ada" and "~~Bo~~ · −2/20 HP, dying" in text_of(game.tracker)


async def test_anyone_heals_and_the_history_says_who(fight):
    game = fight
    await game.run(game.gm, "hp", who="Bo", damage=25)
    assert "Bo healed 1: −4/20 HP, stable (by Dan)." in text_of(
        await game.run(game.dan, "hp", who="Bo", heal=1)
    )
    assert "Bo healed 1 and is stable (by Dan)." in text_of(await game.run(game.ann, "history show"))
    assert "−5/20 HP, dying" in text_of(await game.run(game.gm, "hp", who="Bo", damage=1))


async def test_nonlethal_damage_knocks_out_and_healing_removes_it(fight):
    game = fight
    hit = text_of(await game.run(game.ann, "hp", damage=21, nonlethal=True))
    assert "Ada took 21 nonlethal damage: 20/20 HP, 21 nonlethal, knocked out." in hit and game.up == "Bo"
    healed = text_of(await game.run(game.ben, "hp", who="Ada", heal=5))
    assert "Ada healed 5 nonlethal: 20/20 HP, 16 nonlethal (by Ben)." in healed
    assert "knocked out" in text_of(await game.run(game.gm, "hp", who="Bandit 1", damage=38, nonlethal=True))
    assert "37/37 HP, 38 nonlethal, knocked out" in text_of(await game.tap(game.gm, game.tracker, "GM view"))
    assert "goes with damage" in refusal(await game.run(game.ann, "hp", heal=1, nonlethal=True))


async def test_only_a_gm_heals_the_dead(fight):
    await fight.run(fight.gm, "hp", who="Ada", set=-12)
    for player in (fight.ann, fight.ben):
        assert "Only a GM can raise the dead" in refusal(await fight.run(player, "hp", who="Ada", heal=3))
    assert "stable" in text_of(await fight.run(fight.gm, "hp", who="Ada", heal=3))
