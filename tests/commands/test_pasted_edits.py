"""Changing a pasted creature: what moves with an edit, what does not, and what the reply says of it."""

import pytest

from tests.game import refusal, text_of

ADA = (
    "Ada: hp 21; Init +3; AC 16, touch 13, flat-footed 13; Base Atk +2; Grp +8; "
    "Atk rapier +5 melee (1d6+2/18-20); SV Fort +2, Ref +6, Will +1; "
    "Str 14, Dex 16, Con 12, Int 10, Wis 10, Cha 8; Skills Hide +9, Stealth +7"
)
TROLL = "Troll: hp 30; Init +1; AC 16, touch 11, flat-footed 15; SQ regeneration 5 (fire)"


async def paste(game, who, kind, text):
    return await game.tap(who, await game.run(who, f"{kind} import", text=text), "Keep")


@pytest.fixture
async def ada(game):
    await game.take_seat()
    await paste(game, game.ann, "character", ADA)


async def sheet(game):
    return text_of(await game.run(game.ann, "character show"))


async def retype(game, who, message, old, new):
    form = await game.tap(who, message, "Edit as text")
    box = form.modal["components"][0]["component"]
    assert old in box["value"]
    return await who.submit_modal(form, {box["custom_id"]: box["value"].replace(old, new, 1)})


async def test_a_pasted_grapple_moves_with_base_attack_and_strength(game, ada):
    reply = await game.run(game.ann, "character edit", base_attack=6, strength=18)
    assert "grapple +8 → +14" in text_of(reply)
    await game.run(game.ann, "character edit", auto="grapple")
    assert "Grapple +10" in await sheet(game)


@pytest.mark.parametrize(
    ("change", "others"),
    [
        ({"ac": "20"}, "Touch 13 · flat-footed 17"),
        ({"ac": "12"}, "Touch 12 · flat-footed 9"),
        ({"ac": "17", "dexterity": 18}, "Touch 14 · flat-footed 13"),
    ],
)
async def test_the_other_acs_move_with_the_ac(game, ada, change, others):
    await game.run(game.ann, "character edit", **change)
    assert others in await sheet(game)


async def test_they_move_in_the_text_too_unless_they_were_retyped(game, ada):
    shown = await game.run(game.ann, "character show")
    assert "flat-footed AC 13 → 15" in text_of(await retype(game, game.ann, shown, "AC: 16", "AC: 18"))
    old, new = "AC: 16\nTouch AC: 13\nFlat-footed AC: 13", "AC: 18\nTouch AC: 13\nFlat-footed AC: 14"
    assert "flat-footed AC 13 → 14" in text_of(await retype(game, game.ann, shown, old, new))


async def test_they_move_when_an_npc_is_saved_with_another_ac(game):
    await paste(game, game.gm, "npc", TROLL)
    saved = await game.run(game.gm, "npc save", name="Troll", ac="12")
    assert "Touch 11 · flat-footed 11" in text_of(await game.tap(game.gm, saved, "Whole sheet"))


async def test_an_edit_names_the_totals_that_a_score_did_not_move(game, ada):
    reply = await game.run(game.ann, "character edit", dexterity=20, reflex=8)
    assert "Fixed totals do not move with a score: AC, initiative, Dexterity skills." in text_of(reply)
    assert "Fixed totals" not in text_of(await game.run(game.ann, "character edit", charisma=12))


async def test_an_ability_left_as_text_is_one_edit_from_being_played(game):
    kept = await paste(game, game.gm, "npc", TROLL)
    preview = await retype(game, game.gm, kept, "Powers\n", "Powers:\nRend: 2d6+9 damage\n")
    await game.tap(game.gm, preview, "Save")
    assert "Powers Rend" in text_of(await game.run(game.gm, "npc show", name="Troll"))


@pytest.mark.parametrize(
    ("line", "warning"),
    [("Rage: self, +4 Strength, 5 rounds", "it is not played"), ("AC: 25", "it changes no figure")],
)
async def test_a_line_typed_under_notes_by_mistake_is_pointed_out(game, ada, line, warning):
    shown = await game.run(game.ann, "character show")
    assert warning in text_of(await retype(game, game.ann, shown, "Notes", f"Notes\n{line}"))
    assert "Warning" not in text_of(await retype(game, game.ann, shown, "Notes", "Notes\nFeats: Dodge"))


@pytest.mark.parametrize(
    ("stats", "damage"),
    [
        ("1d10", "1d10+2 18-20/x2"),
        ("1d10+0", "1d10 18-20/x2"),
        ("1d10+5", "1d10+5 18-20/x2"),
        ("Hatchet", "1d6 20/x3"),
    ],
)
async def test_new_dice_keep_the_flat_bonus_unless_they_give_one(game, ada, stats, damage):
    text = text_of(await game.run(game.ann, "weapon edit", stats=stats))
    assert f"→ {damage}." in text
    assert ("It keeps its +2" in text) == (stats == "1d10")


@pytest.mark.parametrize(
    ("stats", "is_doubtful"),
    [("Longsword +2 (1d8+2)", True), ("Longsword +2 melee (1d8+2)", False), ("+2 longsword (1d8+2)", False)],
)
async def test_a_plus_that_may_be_magic_is_never_made_a_total_in_silence(game, ada, stats, is_doubtful):
    added = await game.run(game.ann, "weapon add", name="Longsword", stats=stats)
    assert ("For a magic weapon" in text_of(added)) == is_doubtful


async def test_a_skill_s_clause_counts_in_a_blackjack_hand_made_with_it(game, ada):
    await game.run(game.ann, "condition", name="cloak", effect="+10 Hide, -2 checks, +3 saves")
    assert "cloak +13" in text_of(await game.run(game.ann, "blackjack-save", using="Hide", dc="15"))


async def test_the_skills_of_later_books_follow_their_abilities(game, ada):
    await game.run(game.ann, "condition", name="grace", effect="+4 Dexterity, +2 Acrobatics")
    assert "Stealth +9" in await sheet(game)
    assert "= +7" in text_of(await game.run(game.ann, "odds", using="Acrobatics", dc="15"))


@pytest.mark.parametrize(
    ("effect", "advice"), [("2d6 fire", "+2d6 fire damage"), ("9 temporary hp", "/hp temporary:9")]
)
async def test_a_refused_effect_points_to_what_was_meant(game, ada, effect, advice):
    assert advice in refusal(await game.run(game.ann, "condition", name="boon", effect=effect))


async def test_damage_that_stops_regeneration_says_for_how_long(game):
    await paste(game, game.gm, "npc", TROLL)
    await game.start_fight()
    await game.run(game.gm, "initiative add", name="Troll")

    async def hurt(damage, damage_type):
        return text_of(await game.run(game.gm, "hp", who="Troll", damage=damage, type=damage_type))

    assert "regeneration" not in await hurt(1, "cold")
    assert "regeneration stops for a turn" in await hurt(1, "fire")
    assert "regeneration stops for good" in await hurt(40, "fire")


async def test_a_flat_attack_wounds(game, ada):
    await paste(game, game.gm, "npc", "Rat: hp 2; Init +1; AC 14; Atk bite +0 melee (1)")
    await game.start_fight()
    await game.tap(game.ann, game.tracker, "Join")
    await game.run(game.gm, "initiative add", name="Rat")
    await game.tap(game.gm, game.tracker, "Deal")
    await game.stack("9H 9C 9D 9S 2H")
    assert "20/21 HP" in text_of(await game.run(game.gm, "attack", as_="Rat", target="Ada"))
