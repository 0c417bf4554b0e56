from bot.game.weapons.armoury import MAX_WEAPONS
from bot.rules.weapons import FISTS
from bot.store import weapon_rows
from tests.game import refusal, text_of, title_of


async def test_an_armed_character_attacks_with_only_a_target(game):
    await game.character(game.ann, "Ada", scores="16 10 10 10 10 10", attack=3)
    sheet = await game.run(
        game.ann, "weapon add", name="Épée", stats="1d8 19-20/x3", melee=True, to_hit=1, reliability=3
    )
    for line in (
        "Ada · equipped",
        "0 ranks over: 7",
        "1 rank over: 15",
        "3 ranks over: 24 (the cap)",
        "black A to 3",
    ):
        assert line in text_of(sheet)
    await game.stack("9H 9C 2D 4D KS 7C JH")
    result = await game.run(game.ann, "attack", target="10", bonus=1)
    assert title_of(result) == "Hit for 7 damage"
    assert "Attack +3, weapon +1, bonus +1 = +5: 7 cards" in text_of(result)
    assert title_of(await game.run(game.ben, "weapon show", weapon="EPEE")) == "Épée"
    assert "Did you mean “Épée”?" in refusal(await game.run(game.ann, "attack", weapon="epe", ac="10"))
    assert "Ada's weapon" in refusal(await game.run(game.ben, "attack", weapon="epee", ac="10"))


async def test_own_weapons_are_offered_first(game):
    await game.run(game.ann, "weapon add", name="Zed", stats="Revolver")
    await game.run(game.ben, "weapon add", name="Other", stats="1d4")
    offered = await game.suggest(game.ann, "attack", "weapon")
    assert offered[:2] == ["Zed", "Revolver"] and not any("Other" in name for name in offered)
    assert await game.suggest(game.ann, "weapon show", "weapon", "oth") == ["Other (Ben)"]


async def test_one_jammed_copy_jams_no_other(game):
    await game.run(game.ben, "weapon equip", weapon="Gatling gun")
    await game.stack("2S 9D")
    assert "Gatling gun is broken" in text_of(
        await game.run(game.ann, "attack", weapon="gatling gun", ac="10")
    )
    await game.restart()
    assert "broken" in refusal(await game.run(game.ann, "attack", weapon="Gatling gun", ac="10"))
    await game.stack("2S 7D 5H")
    assert title_of(await game.run(game.ben, "attack", ac="10")) == "Miss: minor malfunction"
    assert "not broken" in refusal(await game.run(game.ben, "weapon repair"))
    await game.run(game.ann, "weapon repair", weapon="Gatling gun")
    assert (await game.run(game.ann, "attack", weapon="Gatling gun", ac="10")).response.embeds


async def test_drawing_a_weapon(game):
    await game.character(game.ann, "Ada")
    await game.stack("7C LJ JH 3D")
    draft = await game.run(game.ann, "weapon draw")
    assert "[7C] [LJ] [JH] [3D]\nJokers were replaced" in text_of(draft) and "50 cards left" in text_of(draft)
    assert refusal(await game.tap(game.ben, draft, "Keep"))
    await game.tap(game.ann, draft, "Put 7♣", "Radius")
    assert "Radius 7″" in text_of(draft) and title_of(draft) != "Blunt Pummelling Devastator"
    await game.restart()
    await game.tap(game.ann, draft, "Put J♥", "Hit")
    await game.tap(game.ann, draft, "different card", "7♣")
    await game.tap(game.ann, draft, "Put 7♣", "Attacks")
    old = game.snapshot(draft)
    await game.tap(game.ann, draft, "Keep")
    assert title_of(draft) == "Blunt Pummelling Devastator" and "Ada · equipped" in text_of(draft)
    assert "finished" in refusal(await game.tap(game.ann, old, "Keep"))
    assert ", hitting on 4+" in text_of(await game.run(game.ann, "attack", target="Guard"))


async def test_giving_equipping_and_removing(game):
    await game.character(game.ann, "Ada", "Sabre")
    await game.character(game.ben, "Bo", "Sabre")
    assert "now called Sabre 2" in text_of(await game.run(game.ann, "weapon give", weapon="sabre", to="bo"))
    assert "no weapon equipped" in refusal(await game.run(game.ann, "attack", ac="10"))
    assert "Bo's weapon" in refusal(await game.run(game.ann, "weapon give", weapon="Sabre 2", to="Ada"))
    await game.run(game.ben, "weapon equip", weapon="sabre 2")
    await game.run(game.ben, "weapon give", weapon="Sabre", player=game.cat)
    listing = text_of(await game.run(game.cat, "weapon list"))
    assert "Sabre · Cat (equipped)" in listing and "Sabre 2 · Bo (equipped)" in listing
    question = await game.run(game.cat, "weapon remove", weapon="Sabre")
    assert len(game.sql("SELECT 1 FROM weapons")) == 2
    await game.tap(game.cat, question, "Delete")
    assert game.sql("SELECT name FROM weapons") == [("Sabre 2",)]


async def test_a_weapon_saved_before_the_character_is_still_in_hand(game):
    await game.run(game.ann, "weapon equip", weapon="Carbine")
    await game.character(game.ann, "Ada")
    assert text_of(await game.run(game.ann, "attack", ac="10")).startswith("Ada · Carbine")


async def test_a_full_armoury_has_pages_and_a_limit(game):
    await game.run(game.gm, "table gm")
    holder = weapon_rows.Holder(game.ann.id, "Ann", None, "Ann")
    await game.bot.db.write(
        lambda db: [weapon_rows.add(db, game.channel.id, holder, FISTS) for _ in range(MAX_WEAPONS)]
    )
    assert "1,000 weapons" in refusal(await game.run(game.ben, "weapon add", name="One more", stats="1d4"))
    listing = await game.run(game.ben, "weapon list")
    await game.tap(game.ben, listing, "Next page")
    assert "Page 2 of 84" in text_of(listing)


async def test_a_gm_gives_away_a_fallen_npcs_weapon(fight):
    game = fight
    await game.run(game.gm, "initiative add", name="Boss", weapon="Long rifle +9 ranged (1d10)")
    await game.run(game.gm, "hp", who="Boss, Bandit 1", damage=99)
    assert "Long rifle (Boss)" in await game.suggest(game.gm, "weapon give", "weapon")
    assert not any("Boss" in name for name in await game.suggest(game.ann, "weapon give", "weapon"))
    assert "Boss" not in refusal(await game.run(game.ann, "weapon give", weapon="Long rifle", to="Ada"))
    assert "Boss's Long rifle to Ada" in text_of(
        await game.run(game.gm, "weapon give", weapon="long rifle", to="Ada")
    )
    assert "Long rifle" not in text_of(await game.run(game.gm, "npc show", name="Boss"))
    assert "Long rifle +0 ranged" in text_of(await game.run(game.ann, "character show"))
    assert "Revolver (Bandit 1)" in refusal(
        await game.run(game.gm, "weapon give", weapon="Revolver", to="Bo")
    )
    given = await game.run(game.gm, "weapon give", weapon="Revolver (Bandit 2)", to="Bo")
    assert "Bandit 2's Revolver to Bo" in text_of(given)
