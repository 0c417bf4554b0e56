"""A weapon draws what its messages say, in whoever's hands, at whatever level."""

import re

import pytest

from tests.commands.looking import PAIR, refused
from tests.game import refusal, text_of, title_of

GUNSLINGER = (
    "Ada: CR 1; hp 11; Init +3; AC 13; Base Atk +1; Atk +4 ranged (1d8+1, revolver) or +3 melee "
    "(1d6+2, club);"
    " SV Fort +1, Ref +3, Will +0; Str 14, Dex 16, Con 10, Int 10, Wis 10, Cha 10"
)
THREE_OF_A_KIND = "9H 9C 9D 4D KS"


async def paste(game, who, command, text):
    preview = await game.run(who, command, text=text)
    shown = text_of(preview)
    await game.tap(who, preview, "Keep")
    return shown


async def show(game, who=None, **options):
    return text_of(await game.run(who or game.ann, "weapon show", **options))


async def drawn_at(game, who, **options):
    """Make a full attack, and return the modifier of each hand in the log."""
    await game.stack("2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD")
    await game.run(who, "attack", ac="100", full=True, **options)
    ((outcome,),) = game.sql("SELECT outcome FROM entries WHERE kind = 'attack' ORDER BY id DESC LIMIT 1")
    return [
        int(figure)
        for figure in re.findall(r'"modifier": ?(-?\d+), ?"reliability": ?\w+, ?"natural"', outcome)
    ]


async def test_a_pasted_attack_follows_its_character_up_the_levels(game):
    await paste(game, game.ann, "character import", GUNSLINGER)
    assert await drawn_at(game, game.ann) == [4]
    await game.run(game.ann, "character edit", base_attack=6)
    assert await drawn_at(game, game.ann) == [9, 4]
    sheet = await show(game)
    assert "1d8+1 20/x2 · +9 to hit in all · ranged" in sheet and "Full attack: Revolver +9/+4" in sheet
    assert "Revolver +9/+4 ranged" in text_of(await game.run(game.ann, "character show"))

    await game.run(game.ann, "character edit", strength=18)
    assert await drawn_at(game, game.ann, weapon="Club") == [10, 5]
    assert "1d6+4 20/x2 · +10 to hit in all · melee" in await show(game, weapon="Club")
    assert "Club · Ada · +10/+5, 1d6+4 20/x2" in text_of(await game.run(game.ben, "weapon list"))
    offered = await game.ann.autocomplete(game.here, "attack", "weapon", "club")
    assert "+10/+5, 1d6+4 20/x2" in offered[0]["name"]


async def test_a_pasted_attack_follows_an_npc_too(fight):
    game, npc = fight, {"as_": "Kid"}
    await paste(game, game.gm, "npc import", GUNSLINGER.replace("Ada", "Kid"))
    await game.run(game.gm, "initiative add", name="Kid")
    await game.run(game.gm, "npc edit", name="Kid", base_attack=11, dexterity=18)
    assert "Full attack: Revolver +15/+10/+5" in await show(game, game.gm, **npc)
    assert await drawn_at(game, game.gm, **npc) == [15, 10, 5]


async def test_a_pasted_weapon_goes_to_a_new_owner_at_their_own_bonus(game):
    await paste(game, game.ann, "character import", GUNSLINGER.replace("Atk +4", "Atk +7"))
    await game.character(game.ben, "Bo", base_attack=2)
    for weapon in ("Revolver", "Club"):
        await game.run(game.ann, "weapon give", weapon=weapon, to="Bo")
        assert await drawn_at(game, game.ben, weapon=weapon) == [2]
    assert "1d6 20/x2 · melee, adds Strength" in await show(game, game.ben, weapon="Club")


async def test_a_pasted_attack_is_edited_by_its_totals(game):
    await paste(game, game.ann, "character import", GUNSLINGER)
    edit = await game.run(game.ann, "weapon edit", weapon="Club", to_hit=5, stats="1d8+3")
    assert "damage 1d6+2 20/x2 → 1d8+3 20/x2; to-hit +3 → +5." in text_of(edit)
    assert await drawn_at(game, game.ann, weapon="Club") == [5]
    edit = await game.run(game.ann, "weapon edit", weapon="Club", melee=False)
    assert text_of(edit) == "Ada changed Club: melee yes → no."
    await game.run(game.ann, "weapon add", name="Axe", stats="Axe +4 melee (1d8+2)", to_hit=6)
    assert await drawn_at(game, game.ann, weapon="Axe") == [6]


@pytest.mark.parametrize(
    ("name", "stats", "bonus", "line"),
    [
        ("Greataxe", "Greataxe 20 gp 1d10 1d12 ×3 — 12 lb. Slashing", 4, "1d12+4 20/x3"),
        ("Sticker", "Knife 1d4", 4, "1d4+4 20/x2"),
        ("Knife", "1d4", 4, "1d4+4 20/x2"),
        ("Fang", "+2 longsword (1d8+2)", 6, "1d8+6 20/x2"),
        ("+2 longsword", "1d8+2", 6, "1d8+6 20/x2"),
        ("Masterwork sabre", "Sabre", 5, "1d8+4 18-20/x2"),
    ],
)
async def test_a_melee_weapon_is_known_by_its_name(game, name, stats, bonus, line):
    await game.character(game.ann, "Ada", scores="18 8 10 10 10 10")
    added = text_of(await game.run(game.ann, "weapon add", name=name, stats=stats))
    assert "melee, adds Strength" in added and f"In these hands: {line}" in added
    assert f"Attacks at +{bonus}" in added and await drawn_at(game, game.ann) == [bonus]


@pytest.mark.parametrize("command", ["add", "equip", "give"])
async def test_a_new_weapon_says_melee_or_ranged_and_one_tap_changes_it(table, command):
    game = table
    await game.run(game.ann, "character edit", strength=18, dexterity=8)
    who, options = {
        "add": (game.ann, {"name": "Bess", "stats": "1d8"}),
        "equip": (game.ann, {"weapon": "Bess 1d8"}),
        "give": (game.gm, {"weapon": "Bess 1d8", "to": "Ada"}),
    }[command]
    made = await game.run(who, f"weapon {command}", **options)
    old = game.snapshot(made)
    assert "ranged" in text_of(made) and await drawn_at(game, game.ann) == [-1]
    await game.restart()
    assert "Ada's weapon" in refusal(await game.tap(game.ben, made, "Make it melee"))
    await game.tap(game.ann, made, "Make it melee")
    assert "Attacks at +4" in text_of(made) and game.labels(made) == ["Make it ranged"]
    assert "melee already" in refusal(await game.tap(game.ann, old, "Make it melee"))
    await game.run(game.gm, "undo")
    assert "Attacks at −1" in await show(game)
    await game.tap(game.ann, await game.run(game.ann, "weapon remove", weapon="Bess"), "Delete")
    assert "no longer" in refusal(await game.tap(game.ann, old, "Make it melee"))


async def test_pasted_guns_run_out_and_one_with_no_count_says_so(game):
    await game.run(game.gm, "table settings", ammunition="counted")
    attacks = "+4 ranged (1d4, derringer) or +4 ranged (3d6, dynamite) or +4 ranged (1d10, rifle)"
    block = f"Ada: hp 9; Init +0; AC 10; Atk {attacks}"
    preview = await paste(game, game.ann, "character import", block)
    assert "Rifle has no count of shots" in preview and preview.count("no count") == 1
    for _ in range(2):
        await drawn_at(game, game.ann)
    assert "Derringer is empty" in await refused(game, game.ann, "attack", ac="10")
    assert "\n3 left" in await show(game, weapon="Dynamite")
    assert "never runs out" in await show(game, weapon="Rifle")
    assert "6 of 6" in text_of(await game.run(game.ann, "weapon add", name="Old revolver", stats="1d8"))
    assert "never runs out" in text_of(await game.run(game.ann, "weapon equip", weapon="Pistol 1d6"))


@pytest.mark.parametrize("bonus", ["", "+9 melee "])
@pytest.mark.parametrize(
    ("typed", "damage"),
    [
        ("1d10+4", "1d10+4 19-20/x3 plus 1d6 fire"),
        ("1d10+4 20/x2", "1d10+4 20/x2 plus 1d6 fire"),
        ("1d10+20 ×2", "1d10+20 19-20/x2 plus 1d6 fire"),
        ("1d8+4 plus 2d6 cold", "1d8+4 19-20/x3 plus 2d6 cold"),
        ("+1d6 acid", "1d8+4 19-20/x3 plus 1d6 fire plus 1d6 acid"),
        ("Blade + 2", "1d8+6 19-20/x3 plus 1d6 fire"),
        ("+7 (2d6+4)", "2d6+4 19-20/x3 plus 1d6 fire"),
    ],
)
async def test_an_edit_keeps_what_was_not_typed(game, bonus, typed, damage):
    await game.character(game.ann, "Ada", scores="14 10 10 10 10 10")
    stats = f"Blade {bonus}(1d8+4/19–20/x3 plus 1d6 fire plus poison)"
    await game.run(game.ann, "weapon add", name="Blade", stats=stats, reliability=2)
    await game.run(game.ann, "weapon edit", stats=typed)
    sheet = await show(game)
    assert f"Blade\n{damage} · " in sheet
    assert all(words in sheet for words in ("melee", "On a hit: poison", "black A to 2"))


async def test_new_dice_end_the_note_on_fire_that_was_folded_into_the_old(game):
    await game.run(game.ann, "weapon add", name="Blade", stats="1d8+7")
    await game.run(game.ann, "weapon edit", note="poison; includes 1d6 fire")
    assert "Its 1d6 fire was in the old figure" in text_of(
        await game.run(game.ann, "weapon edit", stats="1d10")
    )
    assert "On a hit: poison\n" in await show(game)


@pytest.mark.parametrize(
    ("weapon", "damage"), [("1d6+1/19-20", 12), ("1d6+1/19-20 plus 3d6", 21), ("Revolver + 1d6", 16 + 3)]
)
async def test_extra_dice_come_after_the_cap(game, weapon, damage):
    await game.stack(THREE_OF_A_KIND)
    assert title_of(await game.run(game.ann, "attack", weapon=weapon, ac="10")) == f"Hit for {damage} damage"


async def test_fire_passes_damage_reduction_a_touch_passes_armour_and_the_sickened_hit_softer(fight):
    game = fight
    await game.run(game.ben, "character edit", dr=10, ac="25")
    for weapon, hp in (("touch 1d6 plus 2d6 fire", 14), ("1d6 fire, touch", 11), ("1d6 fire", 11)):
        await game.stack(PAIR)
        await game.run(game.ann, "attack", weapon=weapon, target="Bo")
        assert f"Bo · {hp}/20 HP" in text_of(game.tracker)
    await game.run(game.ann, "condition", name="sickened")
    await game.stack(PAIR)
    assert title_of(await game.run(game.ann, "attack", ac="10")) == "Hit for 3 damage"


async def test_adding_to_ones_own_weapons(game):
    await game.character(game.ann, "Ada", base_attack=6)
    await game.run(game.ann, "weapon add", name="Peacemaker", stats="1d8", shots=5)
    await game.run(game.ann, "weapon add", name="Club", stats="1d6")
    await game.run(game.ann, "weapon add", name="Bowie", stats="Bowie +9/+7 melee (1d6)")
    added = await game.run(game.ann, "weapon add", name="Ambush", stats="Peacemaker + 2d6")
    assert "1d8 20/x2 plus 2d6 · ranged\n5 of 5 shots" in text_of(added)
    assert "Bowie +9/+7 (1d6 20/x2 plus 3d6)" in await show(game, weapon="Bowie + 3d6")
    assert await drawn_at(game, game.ann, weapon="Bowie + 3d6") == [9, 7]
    assert await game.suggest(game.ann, "attack", "weapon", "Club + 6") == ["Club + 6"]
    await game.stack(f"{PAIR} 7C JH 5S")
    hit = await game.run(game.ann, "attack", weapon="Club + 6", ac="10")
    assert title_of(hit) == "Hit for 9 damage" and "The +6 is on its damage" in text_of(hit)
    assert len(game.sql("SELECT 1 FROM weapons")) == 4
    await game.run(game.ann, "weapon forge", attacks="7C", name="Gizmo")
    assert "built from cards" in await refused(game, game.ann, "attack", weapon="Gizmo + 1d6", ac="10")
