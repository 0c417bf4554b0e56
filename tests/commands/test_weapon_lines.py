"""Lines from books through the weapon commands, and changing a weapon in place."""

import json

import pytest

from tests.game import refusal, text_of, title_of

LINES = {
    "Sting +9 melee (1d6+4) or net +7 ranged": (
        "1d6+4 20/x2 · +9 to hit in all · melee",
        "Passed over “Net”",
    ),
    "1d12+6/×3 (+8 when raging)": ("1d12+6 20/x3 · ranged\n", "Passed over “+8 when raging”"),
    "Service pistol 2d6 20 Ballistic 30 ft. S 15 box Lic (+1)": (
        "2d6 20/x2 · ranged\n15 of 15 shots",
        "“Lic (+1)”",
    ),
    "Revolver + 1d6": ("1d8+1 19-20/x2 plus 1d6 · ranged\n6 of 6 shots", None),
    "1d63": ("1d63 20/x2", "no usual die"),
    "1d6 plus 1d4 Constitution drain": ("1d6 20/x2 · ranged\nOn a hit: 1d4 Constitution drain", None),
    "Axe +4/−1 melee (1d8/x3)": ("melee\nFull attack: ", None),
    "touch +7 (attach)": ("No damage · +7 to hit in all · melee · touch\nOn a hit: attach", "taken as melee"),
    "Longsword 15 gp 1d6 1d8 19-20/x2 — 4 lb. Slashing": ("1d8 19-20/x2", "“1d6 (Small)”"),
    "Quarterstaff 1d8/1d6 x2": ("1d8 20/x2", "Passed over “1d6”"),
}


async def sheet(game, who=None, **options):
    return text_of(await game.run(who or game.ann, "weapon show", **options))


@pytest.mark.parametrize("command", ["add", "show", "equip", "edit", "give"])
async def test_each_command_reads_a_line_whole_and_says_what_it_passed_over(game, command):
    await game.run(game.gm, "table gm")
    for number, (line, (figures, remark)) in enumerate(LINES.items()):
        await game.character(game.ann, f"Ada {number}")
        who, options = game.ann, {"weapon": line}
        if command == "add":
            options = {"name": "Mine", "stats": line}
        elif command == "edit":
            await game.run(game.ann, "weapon add", name="Mine", stats="1d2")
            options = {"stats": line}
        elif command == "give":
            who, options = game.gm, {"weapon": line, "to": f"Ada {number}"}
        reply = text_of(await game.run(who, f"weapon {command}", **options))
        assert remark is None or remark in reply, line
        assert figures in (reply if command == "show" else await sheet(game)), line


async def test_odds_and_comparisons_read_a_line_whole(game):
    await game.character(game.ann, "Ada", attack=2)
    line = "Sting +9 melee (1d6+4) or net +7 ranged"
    for text in (
        text_of(await game.run(game.ann, "odds", weapon=line, dc="15")),
        text_of(await game.run(game.ann, "weapon compare", first=line, second="Knife")),
    ):
        assert "+9" in text and "1d6+4" in text and "“Net”" in text and "whole attack bonus" in text


async def test_a_suggestion_loses_nothing_of_a_line(game):
    line = "Axe +4/−1 melee (1d8/x3)"
    assert await game.suggest(game.ann, "weapon add", "stats", line) == [line]
    assert await game.suggest(game.ann, "weapon add", "stats", "2D6 + 1") == ["2d6+1 20/x2"]


async def test_equipping_a_line_twice_makes_one_weapon(game):
    for _ in range(2):
        await game.run(game.ann, "weapon equip", weapon="Axe +4 melee (1d8)")
    assert game.sql("SELECT name FROM weapons") == [("Axe",)]


async def test_dice_are_added_to_ones_own_copy_which_stays_as_it_is(game):
    await game.run(game.ann, "weapon add", name="Old Faithful", stats="1d10")
    assert "1d10 20/x2 plus 1d6" in await sheet(game, weapon="old faithful + 1d6")
    assert "You own no" in refusal(await game.run(game.ann, "weapon remove", weapon="Old Faithful + 1d6"))
    assert "1d10 20/x2" in await sheet(game)


async def test_a_name_in_the_line_is_not_dropped_in_silence(game):
    added = await game.run(game.ann, "weapon add", name="Bess", stats="keen sword 1d8")
    assert "called Bess, and not “Keen sword”" in text_of(added)
    assert "“Axe”" in text_of(await game.run(game.ann, "weapon edit", stats="axe 1d6"))
    assert "200 characters" in refusal(await game.run(game.ann, "weapon show", weapon="x" * 201))


async def test_adding_with_the_further_traits(game):
    traits = {"shots": 4, "thrown": True, "nonlethal": True, "ignores_dr": True}
    text = text_of(await game.run(game.ann, "weapon add", name="Bolas", stats="1d4", **traits))
    assert "thrown · nonlethal · ignores damage reduction\n4 left (not counted at this table)" in text


async def test_an_edit_says_what_changed_and_can_be_undone(game):
    await game.character(game.ann, "Ada", "Revolver")
    before = await sheet(game)
    edit = await game.run(
        game.ann, "weapon edit", name="Bess", stats="1d10", shots_left=2, nonlethal=True, note="@everyone ow"
    )
    assert text_of(edit) == (
        "Ada changed Revolver: name Revolver → Bess; damage 1d8+1 19-20/x2 → 1d10+1 19-20/x2; shots "
        "left 6 → 2; "
        "nonlethal no → yes; note none → @everyone ow.\n"
        "⚠️ It keeps its +1. To take that off, type 1d10+0."
    )
    assert "2 of 6 shots left" in await sheet(game, weapon="Bess")
    await game.run(game.ann, "undo")
    assert await sheet(game) == before


async def test_shots_left(game):
    await game.run(game.gm, "table settings", ammunition="counted")
    await game.character(game.ann, "Ada", "Dynamite")
    await game.run(game.ann, "weapon edit", shots_left=0)
    await game.run(game.ann, "weapon edit", shots_left=12)
    assert "\n12 left\n" in await sheet(game)
    await game.run(game.ann, "weapon equip", weapon="Revolver")
    assert "holds 6" in refusal(await game.run(game.ann, "weapon edit", shots_left=7))
    await game.run(game.ann, "weapon edit", shots_left=2)
    await game.run(game.ann, "weapon edit", shots=8)
    assert "2 of 8 shots left" in await sheet(game)
    await game.run(game.ann, "weapon edit", stats="+5 ranged (1d8)")
    assert "2 of 8 shots left" in await sheet(game)
    await game.run(game.ann, "weapon edit", shots=0)
    assert "never runs out" in refusal(await game.run(game.ann, "weapon edit", shots_left=1))


async def test_reloading_a_gun_that_was_fired_with_an_extra_die(game):
    await game.character(game.ann, "Ada", "Revolver")
    assert "not counted" in refusal(await game.run(game.ann, "weapon reload"))
    await game.run(game.gm, "table settings", ammunition="counted")
    assert "needs no reloading" in refusal(await game.run(game.ann, "weapon reload"))
    await game.stack("9H 9C 2D 4D KS")
    assert (
        title_of(await game.run(game.ann, "attack", weapon="Revolver + 1d6", ac="10")) == "Hit for 8 damage"
    )
    assert "1d8+1 19-20/x2 · ranged\n5 of 6 shots left" in await sheet(game)
    assert "reloaded" in text_of(await game.run(game.ann, "weapon reload", weapon="Revolver + 1d6"))
    assert "1d8+1 19-20/x2 · ranged\n6 of 6 shots left" in await sheet(game)
    await game.run(game.ann, "undo")
    assert "5 of 6 shots left" in await sheet(game)


async def test_an_edit_reaches_each_attack_of_a_full_attack(game):
    await game.run(
        game.ann, "weapon equip", weapon="2 claws +8 melee (1d4) and bite +3 melee (1d6 plus poison)"
    )
    await game.run(game.ann, "weapon edit", to_hit=10, stats="1d8")
    assert "Claw +10/+10 (1d8 20/x2) and Bite +5 (1d6 20/x2, poison)" in await sheet(game)


async def test_edits_that_are_refused_change_nothing(game):
    await game.character(game.ann, "Ada", "Sabre")
    await game.run(game.ann, "weapon forge", attacks="7C", name="Gizmo")
    before = game.dump()
    for options, cause in [
        ({}, "Say what to change"),
        ({"melee": True}, "like that already"),
        ({"name": "gizmo"}, "already"),
        ({"name": "Fine", "stats": "sharp"}, "can't find any dice"),
        ({"weapon": "Musket", "shots": 2}, "has no Musket"),
        *(
            ({"weapon": "Gizmo", key: value}, "only its name")
            for key, value in {
                "stats": "1d6",
                "shots": 2,
                "shots_left": 1,
                "burst": False,
                "note": "x",
            }.items()
        ),
    ]:
        assert cause in refusal(await game.run(game.ann, "weapon edit", **options)), options
    assert game.dump() == before
    await game.run(game.ann, "weapon edit", weapon="Gizmo", name="Doom")
    assert title_of(await game.run(game.ann, "weapon show", weapon="doom")) == "Doom"


async def test_an_npcs_weapon_is_edited_and_shown_behind_the_screen(fight):
    game = fight
    edit = await game.run(game.gm, "weapon edit", as_="Bandit 1", stats="3d12")
    assert edit.response.ephemeral and "→ 3d12+1 19-20/x2" in text_of(edit)
    assert "3d12" in await sheet(game, game.gm, as_="Bandit 1")
    assert "1d8+1" in await sheet(game, game.gm, as_="Bandit 2")
    await game.run(game.gm, "weapon equip", weapon="Musket", as_="Ada")
    assert "Bandit 1 has no Musket" in refusal(
        await game.run(game.gm, "weapon edit", as_="Bandit 1", weapon="Musket", shots=2)
    )
    await game.run(game.ann, "history show")
    assert "3d12" not in game.seen_by(game.ann)


async def test_an_npc_swaps_between_its_own_weapons(fight):
    game, bandit = fight, {"as_": "Bandit 1"}
    await game.run(game.gm, "weapon edit", shots_left=1, **bandit)
    await game.run(game.gm, "weapon equip", weapon="Rusty axe +4/−1 melee (1d8/x3)", **bandit)
    await game.run(game.gm, "weapon edit", weapon="revolver", to_hit=2, **bandit)
    assert "Rusty axe +4/−1 (1d8 20/x3)" in await sheet(game, game.gm, **bandit)
    await game.run(game.gm, "weapon equip", weapon="Revolver", **bandit)
    assert "+2 to hit · ranged\n1 of 6 shots left" in await sheet(game, game.gm, **bandit)
    offered = await game.suggest(game.gm, "weapon equip", "weapon", **{"as": "Bandit 1"})
    assert offered[:2] == ["Revolver", "Rusty axe"] and offered.count("Revolver") == 1
    assert "equipped Rusty axe" in text_of(await game.run(game.gm, "weapon equip", weapon="axe", **bandit))
    ((state,),) = game.sql("SELECT state FROM fights")
    assert json.dumps(json.loads(state)).count('"Revolver"') == 2


async def test_a_borrower_uses_weapons_but_does_not_own_them(game):
    await game.run(game.gm, "table gm")
    await game.run(game.ann, "weapon equip", weapon="Carbine")
    await game.character(game.ann, "Ada")
    await game.run(game.ann, "weapon add", name="Heirloom", stats="1d6")
    await game.character(game.ben, "Bo")
    game.sql("UPDATE characters SET borrower_user_id = ? WHERE name = 'Ada'", game.ben.id)
    assert "Ada (by Ben) · Carbine" in text_of(await game.run(game.ben, "attack", ac="10", as_="Ada"))
    assert "equipped" in text_of(await game.run(game.ben, "weapon equip", weapon="Heirloom", as_="Ada"))
    for command, options in {"give": {"to": "Bo"}, "edit": {"shots": 2, "as_": "Ada"}, "remove": {}}.items():
        result = await game.run(game.ben, f"weapon {command}", weapon="Heirloom", **options)
        assert "only lent to you" in refusal(result)


async def test_an_edit_never_moves_a_later_attack_past_what_an_import_takes(game):
    await game.run(game.ann, "weapon add", name="Axe", stats="Axe +0/+990 melee (1d8)")
    assert "999" in refusal(await game.run(game.ann, "weapon edit", to_hit=10))
    assert "to-hit +0 → +9" in text_of(await game.run(game.ann, "weapon edit", to_hit=9))
