"""Pasting, showing and editing NPCs, and the bestiary."""

from tests.commands.test_text_editing import retype
from tests.game import refusal, text_of
from tests.written_blocks import ROWS

LURKER = ROWS["text"]
WOLF = "Wolf: hp 11; Init +1; AC 13; Atk bite +3 melee (1d6+1) or spit +1 ranged (1d3); SQ scent"
PAIR = "\tPup\tWolf\nHit Dice:\t1d8 (4 hp)\t2d8 (9 hp)\nInitiative:\t+1\t+2\nArmor Class:\t11\t13"


def saved(game):
    return [name for (name,) in game.sql("SELECT name FROM npcs ORDER BY name")]


async def paste(game, text, **options):
    return await game.tap(game.gm, await game.run(game.gm, "npc import", text=text, **options), "Keep")


async def shown(game, name, who=None, **options):
    result = await game.run(who or game.gm, "npc show", name=name, **options)
    assert result.response.ephemeral
    return text_of(result)


async def whole(game, name, who=None):
    sheet = await game.run(who or game.gm, "npc show", name=name)
    return text_of(await game.tap(who or game.gm, sheet, "Whole sheet"))


async def edit(game, name, **options):
    result = await game.run(game.gm, "npc edit", name=name, **options)
    assert result.response.ephemeral
    return text_of(result)


async def test_a_block_pasted_into_the_form_is_previewed_and_saved_only_by_keep(game):
    form = await game.run(game.gm, "npc import")
    preview = await game.gm.submit_modal(form, {"text": LURKER})
    assert preview.response.ephemeral and saved(game) == []
    for words in (
        "58/58",
        "5/silver or magic",
        "2 × Pincer +11 melee (1d8+5 19-20/x2) and Sting +6 melee",
        "Or: Spit +5 ranged",
        "Special Attacks: Poison, improved grab",
    ):
        assert words in text_of(preview)
    await game.restart()
    before = game.snapshot(preview)
    kept = await game.tap(game.gm, preview, "Keep")
    assert "Saved Mesa Lurker: 58 HP" in text_of(kept) and saved(game) == ["Mesa Lurker"]
    assert "has been answered" in refusal(await game.tap(game.gm, before, "Keep"))
    assert "Lurker" not in game.seen_by(game.ann)
    await game.run(game.gm, "undo")
    assert saved(game) == []


async def test_the_preview_sorts_what_is_played_from_text_which_one_edit_can_make_a_power(game):
    preview = await game.run(game.gm, "npc import", text=f"{WOLF}, fast healing 2; SA howl (DC 12)")
    played, _, text = text_of(preview).partition("Text for the GM")
    assert "Played by the bot" in played and "heals 2 a turn" in played and "Howl" not in played
    assert "Not played: Howl, Scent" in text
    await game.tap(game.gm, preview, "Keep")
    sheet = await game.run(game.gm, "npc show", name="Wolf")
    edited = await retype(game, game.gm, sheet, ("Powers", "Powers\nHowl: area, Will 12 negates, shaken"))
    await game.tap(game.gm, edited, "Save")
    assert "Howl: area, Will 12 negates, shaken" in await whole(game, "Wolf")


async def test_the_preview_names_what_stands_in(game):
    preview = await game.run(game.gm, "npc import", text="Ooze: hp 9; Init -1; AC: lots; Atk slam +1 (1d63)")
    for words in ("Could not read: AC “lots”, taken as 10", "Missing: Fortitude", "Warning: Slam:", "d63"):
        assert words in text_of(preview)
    assert "Nothing was saved" in text_of(await game.tap(game.gm, preview, "Discard"))
    assert saved(game) == game.sql("SELECT * FROM prompts") == []


async def test_text_that_is_no_stat_block_is_refused(game):
    assert "not a stat block" in refusal(await game.run(game.gm, "npc import", text="a big wolf"))


async def test_a_full_form_warns_that_the_end_may_be_lost(game):
    text = f"{WOLF}, {'very ' * 900}"[:4000]
    preview = await game.gm.submit_modal(await game.run(game.gm, "npc import"), {"text": text})
    assert "the end may be missing" in text_of(preview.followups[-1])


async def test_text_too_long_for_a_message_is_attached_whole(game):
    await paste(game, f"{WOLF}, {'very ' * 1100}keen")
    result = await game.run(game.gm, "npc show", name="Wolf")
    (sent,) = (await game.tap(game.gm, result, "Whole sheet")).followups
    assert sent.ephemeral and game.env.backend.cdn.get(sent.attachments[0].url).endswith(b"very keen")


async def test_creatures_side_by_side_ask_which(game):
    preview = await game.gm.submit_modal(await game.run(game.gm, "npc import"), {"text": PAIR})
    assert game.choices(preview, "Which") == ["Pup", "Wolf"] and "Keep" not in game.labels(preview)
    await game.tap(game.gm, preview, "Which", "Pup")
    stale = game.snapshot(preview)
    await game.tap(game.gm, preview, "Which", "Wolf")
    assert "has changed" in text_of(await game.tap(game.gm, stale, "Keep")) and not saved(game)
    assert "Saved Wolf: 9 HP, AC 13" in text_of(await game.tap(game.gm, preview, "Keep"))


async def test_a_block_with_no_name_asks_for_one(game):
    preview = await game.run(game.gm, "npc import", text="hp 9; Init +1; AC 12")
    assert game.labels(preview) == ["Name it", "Discard"]
    await game.gm.submit_modal(await game.tap(game.gm, preview, "Name it"), {"name": "Stray"})
    await game.tap(game.gm, preview, "Keep")
    assert saved(game) == ["Stray"]


async def test_nothing_is_replaced_without_a_warning(game):
    preview = await game.run(game.gm, "npc import", text=WOLF)
    assert "replaces" not in text_of(preview)
    await game.run(game.gm, "npc save", name="WOLF", hp=3)
    assert "Keep replaces the saved NPC" in text_of(await game.tap(game.gm, preview, "Keep"))
    assert "3/3" in await shown(game, "Wolf")
    await game.tap(game.gm, preview, "Keep")
    assert saved(game) == ["Wolf"] and "11/11" in await shown(game, "Wolf")


async def test_a_pasted_character_carries_its_attacks(game):
    preview = await game.run(game.ann, "character import", text=WOLF, name="Ada")
    assert game.sql("SELECT * FROM characters") == []
    await game.tap(game.ann, preview, "Keep")
    assert "Ada is ready" in game.seen_by(game.ben)
    assert game.sql("SELECT weapon ->> 'name', equipped FROM weapons") == [("Bite", 1), ("Spit", 0)]
    again = await game.run(game.ben, "character import", text=WOLF, name="ada")
    assert "already" in text_of(again) and "Keep" not in game.labels(again)


async def test_the_bestiary_is_suggested_added_and_rated(game):
    await game.start_fight()
    for command in ("npc show", "initiative add"):
        assert await game.suggest(game.gm, command, "name", "wol") == ["Timber Wolf"]
    assert await game.suggest(game.gm, "npc delete", "name", "wol") == []
    assert await game.suggest(game.ann, "npc show", "name", "wol") == []
    await game.run(game.gm, "initiative add", name="2 timber wolves")
    for name in ("Timber Wolf", "Timber Wolf 2"):
        text = await shown(game, name)
        assert "Bite +4 melee" in text and "are deadly" in text
        assert "scent" in await whole(game, name)
    assert "Only a GM" in refusal(await game.run(game.ann, "npc show", name="Timber Wolf 2"))


async def test_editing_the_bestiary_saves_a_copy_that_wins(game):
    assert "your own copy" in await edit(game, "Timber Wolf", hp=30)
    text = await shown(game, "timber wolf")
    assert "30/30" in text and "deadly" not in text and "scent" in await whole(game, "timber wolf")
    await game.run(game.gm, "undo")
    assert "11/11" in await shown(game, "Timber Wolf")


async def test_editing_in_a_fight_is_private_and_keeps_the_wounds(fight):
    game = fight
    await game.run(game.gm, "hp", who="Bandit 1", damage=7)
    text = await edit(game, "Bandits", hp=83, reflex=6, skills="Ride +4")
    assert "Bandit 1 in this fight" in text and "30/37 → 76/83" in text and "37/37 → 83/83" in text
    await game.run(game.ann, "history show")
    assert "/83" not in game.seen_by(game.ann)
    assert "→ 1/5" in await edit(game, "Bandit 1", hp=5)
    await game.run(game.gm, "undo")
    await game.run(game.gm, "undo")
    assert "30/37" in await shown(game, "Bandit 1")


async def test_a_name_that_is_both_saved_and_in_the_fight(game):
    await game.start_fight()
    await paste(game, WOLF)
    await game.run(game.gm, "initiative add", name="Wolf")
    assert "Changed Wolf in this fight" in await edit(game, "Wolf", hp=20)
    assert "Changed the saved Wolf: hit points 11/11 → 30/30" in await edit(game, "Wolf", hp=30, saved=True)
    assert "20/20" in await shown(game, "Wolf") and "30/30" in await shown(game, "Wolf", saved=True)


async def test_a_squads_player_sees_their_own_units_and_changes_none(fight):
    game = fight
    await paste(game, WOLF)
    await game.run(game.gm, "initiative add", name="Wolf")
    game.sql("UPDATE fights SET state = json_set(state, '$.combatants[#-1].player_user_id', ?)", game.cat.id)
    assert "scent" in await whole(game, "Wolf", game.cat)
    assert game.labels(await game.run(game.cat, "npc show", name="Wolf")) == ["Whole sheet"]
    assert await game.suggest(game.cat, "npc show", "name") == ["Wolf"]
    assert "Only a GM" in refusal(await game.run(game.cat, "npc show", name="Bandit 1"))
    assert "Only a GM" in refusal(await game.run(game.cat, "npc edit", name="Wolf", hp=99))


async def test_attack_and_weapon_change_printed_attacks(game):
    await paste(game, WOLF)
    text = await edit(game, "Wolf", attack=5)
    assert "Bite +5 melee (1d6+1)" in text and "Spit: attack +1 → attack +3" in text
    await edit(game, "Wolf", weapon="spit")
    assert "In hand: Spit +3 ranged (1d3)\nOr: Bite +5" in await shown(game, "Wolf")
    text = await edit(game, "Wolf", weapon="Axe +4/−1 melee (1d8/x3) or net +7 ranged", attack=6)
    assert "Axe +6/+1 melee" in text and "Passed over “Net”" in text
    assert "Or: Spit +3" in await shown(game, "Wolf")
    assert "Axe +6/+1 melee (1d8+4" in await edit(game, "Wolf", strength=18)


async def test_a_typed_weapon_is_saved_whole(game):
    result = await game.run(
        game.gm, "npc save", name="Orc", weapon="Axe +4/−1 melee (1d8/x3) or net +7 ranged"
    )
    assert "attack +4/-1 with Axe" in text_of(result) and "Passed over “Net”" in text_of(result)


async def test_renaming(fight):
    await paste(fight, WOLF)
    await edit(fight, "Wolf", rename="Lobo")
    await edit(fight, "Bandit 2", rename="Slim")
    assert saved(fight) == ["Lobo"] and "Slim" in text_of(fight.tracker)


async def test_edits_that_are_refused_change_nothing(fight):
    game = fight
    await paste(game, WOLF)
    await paste(game, WOLF, name="Lobo")
    before = game.dump()
    for name, options, cause in [
        ("Bandit 1", {}, "Give something"),
        ("Bandit 1", {"hp": 37}, "already"),
        ("Bandits", {"rename": "Slim"}, "only one"),
        ("Bandit 1", {"rename": "ada"}, "already"),
        ("Wolf", {"rename": "lobo"}, "already"),
        ("Bandit 1, Nobody", {"hp": 5}, "Nobody"),
        ("Ada", {"hp": 5}, "/character edit"),
        ("Wolf", {"hp": 5, "saved": False}, "No NPC in a fight"),
    ]:
        assert cause in refusal(await game.run(game.gm, "npc edit", name=name, **options))
    assert game.dump() == before


async def test_a_fallen_npc_is_out_and_an_edit_that_raises_it_says_so(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", damage=40)
    assert "0/37 · out" in await shown(fight, "Bandit 1")
    assert (await edit(fight, "Bandits", hp=40)).endswith("puts back in the fight: Bandit 1 (3/40 HP).")
    assert "back in the fight" not in await edit(fight, "Bandits", hp=41)


async def test_each_line_of_a_mixed_full_attack_has_its_name(fight):
    await paste(fight, "Ghoul: hp 9; AC 13; Atk bite +0 melee (1d2) and claw +0 melee (1d2)")
    await fight.run(fight.gm, "initiative add", name="Ghoul")
    await fight.stack("2H 4D 6C 8S 10H 3H 5D 7C 9S JH")
    text = text_of(await fight.run(fight.gm, "attack", as_="Ghoul", target="Ada", full=True))
    assert "\nBite: " in text and "\nClaw: " in text


async def test_the_gm_is_told_how_many_were_added_and_of_a_near_name(fight):
    async def add(name, **options):
        return text_of(await fight.run(fight.gm, "initiative add", name=name, **options))

    assert (await add("Thug", count=6, hp=8)).startswith("6 × Thug: 8 HP")
    assert "“Wolf” has plain figures. If you meant Timber Wolf" in await add("Wolf")
    assert "If you meant Timber Wolf" in await add("Timbr Wolf")
    assert "If you meant" not in await add("Wolf", hp=9) + await add("Timber Wolf")


async def test_one_who_was_out_is_still_out(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", damage=40)
    await fight.stack("2H 2D 6C 8S 10H")
    assert "Bandit 1 is still out" in text_of(await fight.run(fight.ann, "attack", target="Bandit 1"))


async def test_the_last_one_standing_is_not_their_own_next(fight):
    await fight.run(fight.gm, "hp", who="Bo, Bandits", damage=40)
    text = text_of(await fight.tap(fight.ann, fight.controls, "Next"))
    assert "Ada is up" in text and "Next: a new round" in text
