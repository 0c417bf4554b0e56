"""Edit as text, for characters and NPCs."""

import pytest

from bot.ui.taps import SheetTap
from tests.commands.test_sheets import fields, send, stored
from tests.game import refusal, text_of
from tests.properties.replies import press, said


async def retype(game, who, sheet, *changes):
    """Open the sheet's text, replace each pair's first with its second, and send it."""
    form = await game.tap(who, sheet, "Edit as text")
    text = fields(form)["text"]
    for old, new in changes:
        assert old in text, text
        text = text.replace(old, new)
    return await send(game, who, form, text=text)


async def whole(game, who, sheet):
    return text_of(await game.tap(who, sheet, "Whole sheet"))


async def test_a_player_writes_down_a_feat_and_a_letter(table):
    game = table
    sheet = await game.run(game.ann, "character show")
    notes = "Notes\r\nFeats: Dodge\r\nA letter: Dear Ada,\r\nthe mine is *ours*, @everyone."
    preview = await retype(game, game.ann, sheet, ("Notes", notes), ("\nAC: auto", "\nAC: 15"))
    assert (
        preview.response.ephemeral and "AC 10 → 15" in text_of(preview) and "Feats: Dodge" in text_of(preview)
    )
    assert stored(game).notes == {}
    await game.restart()
    assert "Ann edited Ada: AC 10 → 15" in said(await game.tap(game.ann, preview, "Save"))
    assert "Whole sheet: Feats, A letter" in text_of(await game.run(game.ben, "character show", name="Ada"))
    assert "the mine is *ours*, @everyone." in await whole(game, game.ben, sheet)
    await game.run(game.gm, "undo")
    assert (stored(game).notes, stored(game).ac) == ({}, None)


async def test_an_edit_leaves_alone_what_the_text_does_not_hold(table):
    game = table
    for weapon in ("Knife", "Revolver"):
        await game.run(game.ann, "weapon equip", weapon=weapon)
    await game.run(game.ann, "weapon edit", shots_left=2)
    await game.run(game.ann, "weapon forge", attacks="7C", name="Zapper")
    await game.run(game.ann, "hp", damage=5)
    await game.run(game.ann, "condition", name="shaken")
    await game.run(game.ann, "counter", name="Chips", set=3)
    sheet, rows = await game.run(game.ann, "character show"), game.sql("SELECT name, id FROM weapons")
    changes = [("1d8+1", "1d10"), ("Knife: melee", "Club: melee"), ("Hit points: 20", "Hit points: 30")]
    preview = await retype(game, game.ann, sheet, *changes, ("Powers", "Powers\nCure: heals 1d8, 2/day"))
    for change in (
        "15/20 → 25/30",
        "Knife removed",
        "new weapon Club",
        "1d8+1 19-20/x2 → 1d10 19-20/x2",
        "Cure:",
    ):
        assert change in text_of(preview)
    await game.tap(game.ann, preview, "Save")
    shown = await whole(game, game.ann, sheet)
    for line in (
        "25/30",
        "shaken",
        "Chips 3",
        "In hand: Revolver",
        "2 of 6 shots",
        "Zapper",
        "Cure (2 of 2 left)",
    ):
        assert line in shown
    after = dict(game.sql("SELECT name, id FROM weapons"))
    assert set(after) == {"Revolver", "Zapper", "Club"} and after["Revolver"] == dict(rows)["Revolver"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("Level: 1", "Level: 1"), "nothing was changed"),
        (("Level: 1", "Level: one"), "“one” as Level"),
        (("Name: Ada", "Name: bo"), "already"),
        (("Weapons", "Weapons\nAxe: 1d8"), "melee or ranged"),
        (("Notes", "Feats: Dodge"), "Dodge"),
    ],
)
async def test_bad_text_changes_nothing_and_reopens_as_typed(table, change, words):
    game = table
    sheet, before = await game.run(game.ann, "character show"), game.dump()
    refused = await retype(game, game.ann, sheet, change)
    assert words in refusal(refused) and game.dump() == before
    assert change[1] in fields(await game.tap(game.ann, refused, "Reopen the form"))["text"]


async def test_a_preview_asks_again_after_another_edit_but_not_after_a_wound(table):
    game = table
    sheet = await game.run(game.ann, "character show")
    preview = await retype(game, game.ann, sheet, ("Level: 1", "Level: 2"))
    await game.run(game.gm, "character edit", name="Ada", will=5)
    again = text_of(await game.tap(game.ann, preview, "Save"))
    assert "Look again" in again and "Will +5 → +0" in again and stored(game).level == 1
    await game.run(game.ann, "hp", damage=3)
    await game.tap(game.ann, preview, "Save")
    assert (stored(game).level, stored(game).wounds) == (2, 3)


async def test_a_form_left_open_warns_and_can_be_edited_again_or_discarded(table):
    game = table
    form = await game.tap(game.ann, await game.run(game.ann, "character show"), "Edit as text")
    await game.run(game.gm, "character edit", name="Ada", will=5)
    preview = await send(game, game.ann, form, text=fields(form)["text"] + "\nGear: rope")
    assert "while the form was open" in text_of(preview)
    assert fields(await game.tap(game.ann, preview, "Edit again"))["text"].endswith("Gear: rope")
    assert "Nothing was changed" in text_of(await game.tap(game.ann, preview, "Discard"))
    assert (stored(game).will, stored(game).notes) == (5, {})


async def test_a_books_block_can_be_pasted_over_the_text(table):
    game = table
    form = await game.tap(game.ann, await game.run(game.ann, "character show"), "Edit as text")
    preview = await send(game, game.ann, form, text="hp 31; Init +1; AC 13; Atk sabre +3 melee (1d8)")
    assert "in hand Sabre +3 melee" in text_of(preview) and "Missing" in text_of(preview)
    await game.tap(game.ann, preview, "Save")
    assert game.sql("SELECT name FROM characters WHERE id = 1") == [("Ada",)] and stored(game).hp == 31


async def test_a_borrower_changes_figures_but_not_the_name_or_the_weapons(table):
    game = table
    await game.run(game.ann, "weapon equip", weapon="Knife")
    await game.run(game.ann, "character lend", to=game.ben)
    sheet = await game.run(game.ben, "character show", name="Ada")
    assert "to rename" in refusal(await retype(game, game.ben, sheet, ("Name: Ada", "Name: Eve")))
    assert "weapon to change" in refusal(await retype(game, game.ben, sheet, ("1d4", "1d6")))
    await game.tap(game.ben, await retype(game, game.ben, sheet, ("Level: 1", "Level: 2")), "Save")
    assert stored(game).level == 2


async def test_a_posted_edit_figures_button_opens_the_text(table):
    game = table
    sheet = game.snapshot(await game.run(game.ann, "character show"))
    form = await press(game.ann, sheet, {"custom_id": SheetTap.EDIT.id(1, 2), "type": 2})
    assert fields(form)["text"].startswith("Name: Ada")


async def test_npcs_are_edited_in_private_wherever_they_are_kept(fight):
    game = fight
    await game.run(game.gm, "npc save", name="Sheriff")
    await game.run(game.gm, "hp", who="Bandit 1", damage=7)
    for name, words in (("Sheriff", "the saved"), ("Wolf", "your own copy"), ("Bandit 1", "in this fight")):
        sheet = await game.run(game.gm, "npc show", name=name)
        preview = await retype(
            game, game.gm, sheet, ("Notes", "Notes\nSecret: a spy"), ("save: 4", "save: 2")
        )
        saved = await game.tap(game.gm, preview, "Save")
        assert words in text_of(saved) and "armour save 4+ → 2+" in text_of(saved)
        assert "Secret: a spy" in await whole(game, game.gm, sheet)
    assert "Hit points 30/37" in await whole(game, game.gm, sheet)
    assert "a spy" not in await whole(game, game.gm, await game.run(game.gm, "npc show", name="Bandit 2"))
    await game.run(game.ann, "history show")
    assert "a spy" not in game.seen_by(game.ann)
    await game.run(game.gm, "initiative remove", who="Bandit 1")
    assert "no longer here" in refusal(await game.tap(game.gm, sheet, "Edit as text"))


async def test_a_books_attack_moves_with_base_attack_unless_it_is_retyped(table):
    game = table
    await game.run(game.ann, "weapon equip", weapon="Rifle +4 ranged (1d10)")
    sheet = await game.run(game.ann, "character show")
    level_up = ("Base attack: +0", "Base attack: +6")
    retyped = await retype(game, game.ann, sheet, level_up, ("attack +4", "attack +7"))
    assert "in hand Rifle +7/+2" in text_of(retyped)
    await game.tap(game.ann, await retype(game, game.ann, sheet, level_up), "Save")
    assert "Rifle +10/+5" in await whole(game, game.ann, sheet)
