from tests.game import refusal, text_of


async def test_squad_against_squad(game):
    await game.start_fight()
    for who, name, hp in (game.ann, "Trooper", 13), (game.ben, "Raider", 47):
        await game.run(game.gm, "initiative add", name=name, count=2, group=True, hp=hp, player=who)
    assert "Raider 1, Raider 2 joined the fight, in Ben's squad." in game.seen_by(game.dan)
    assert any(
        sent.method == "PUT" and sent.path.endswith(f"members/{game.ben.id}")
        for sent in game.env.http_requests
    )
    await game.stack("QS QH QD 2C 4S  9S 9H 8D 8C 2S")
    await game.tap(game.gm, game.tracker, "Deal")
    assert f"<@{game.ann.id}>, your turn." in text_of(game.controls)

    own = await game.tap(game.ann, game.tracker, "My squad")
    assert own.response.ephemeral and "Trooper 2 · 13/13 HP" in text_of(own) and "Raider" not in text_of(own)
    assert text_of(await game.run(game.ann, "initiative show", full=True)) == text_of(own)
    assert "47/47" not in game.seen_by(game.ann) and "47 HP" not in game.seen_by(game.ann)
    assert "Only their player" in refusal(await game.tap(game.ben, game.controls, "Next"))
    assert f"<@{game.ben.id}>, your turn." in text_of(await game.tap(game.ann, game.controls, "Next"))

    await game.run(game.gm, "hp", who="Raiders", damage=50)
    assert "Left standing: Ann's squad." in text_of(await game.run(game.gm, "initiative end"))


async def test_the_recap_names_a_side_only_once_the_rest_are_down(fight):
    game = fight
    assert "Left standing" not in text_of(await game.run(game.gm, "initiative end"))
    await game.run(game.gm, "undo")
    await game.run(game.gm, "initiative add", name="Sniper", hidden=True)
    await game.run(game.gm, "hp", who="Bandits", damage=50)
    assert "Left standing: the players." in text_of(await game.run(game.gm, "initiative end"))


async def test_a_squad_is_never_hidden(fight):
    added = await fight.run(fight.gm, "initiative add", name="Spy", hidden=True, player=fight.ann)
    assert "Leave out hidden or player" in refusal(added)


async def test_the_gm_is_told_what_a_typed_weapon_passed_over(fight):
    line = "Sting +9 melee (1d6+4) or net +7 ranged"
    added = await fight.run(fight.gm, "initiative add", name="Wasp", weapon=line)
    assert added.response.ephemeral and "Passed over “Net”" in text_of(added)


async def test_a_squads_player_sees_each_armour_save(fight):
    game = fight
    for name, save in ("Knight", 2), ("Mule", 7):
        await game.run(game.gm, "initiative add", name=name, armour_save=save, player=game.cat)
    lines = text_of(await game.tap(game.cat, game.tracker, "My squad")).splitlines()
    assert "armour save 2+" in lines[2] and "no armour save" in lines[4]


async def test_a_fights_npcs_have_only_so_many_attacks(fight):
    line = "30 bites +1 melee (1d4)"
    await fight.run(fight.gm, "initiative add", name="Hydra", count=30, weapon=line)
    assert "1,000 attacks" in refusal(
        await fight.run(fight.gm, "initiative add", name="Eel", count=9, weapon=line)
    )
