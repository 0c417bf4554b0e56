"""Editing a character, and playing from its sheet."""

from dataclasses import replace

import pytest

from bot.rules.characters import MAX_COUNT, Counter, Sheet
from bot.rules.conditions import Condition
from bot.rules.house import AS_WRITTEN
from bot.store import character_rows
from bot.store.codec import decode
from bot.store.log import Weight
from bot.ui.card_style import CardStyle
from bot.ui.creatures.sheet_text import sheet_lines
from bot.ui.text import size
from tests.game import refusal, text_of
from tests.properties.replies import inputs_of, said


def stored(game):
    return decode(Sheet, game.sql("SELECT sheet FROM characters ORDER BY id")[0][0])


def fields(form):
    return {field["custom_id"]: field.get("value") or "" for field in inputs_of(form.modal)}


async def send(game, who, form, **changes):
    return await who.submit_modal(form, fields(form) | changes)


def fullest(letter):
    return Sheet(
        skills={f"{letter * 48}{n:02}": -999 for n in range(60)},
        dr=999,
        dr_passed_by=letter * 100,
        conditions=tuple(Condition(f"{letter * 29}{n}", 100) for n in range(10)),
        counters={f"{letter * 28}{n:02}": Counter(MAX_COUNT, MAX_COUNT) for n in range(20)},
    ).checked()


@pytest.mark.parametrize("letter", "x*🐎")
@pytest.mark.parametrize("room", [3800, 1500, 700])
def test_a_sheet_at_every_limit_fits_its_room(letter, room):
    text = "\n".join(sheet_lines(fullest(letter), CardStyle(AS_WRITTEN, {}), room))
    assert size(text) <= room and text.count("\\") + text.count("**") // 2 <= 100
    assert all(title in text for title in ("Skills", "Conditions", "Counters"))


async def test_the_fullest_sheet_has_controls_and_a_form(game):
    await game.character(game.ann, "Ada")
    sheet = fullest("🐎")
    await game.bot.db.write(
        lambda db: character_rows.save(db, replace(character_rows.load(db, 1), sheet=sheet))
    )
    shown = await game.run(game.ann, "character show")
    assert len(game.choices(shown, "25 best skills")) == 25
    await send(game, game.ann, await game.tap(game.ann, shown, "Level and skills"), level="2")
    assert stored(game) == replace(sheet, level=2)


async def test_the_new_options_of_edit(game):
    await game.character(game.ann, "Ada", scores="14 16 - 10 10 10", ac="20", reflex=9, skills="Ride +1")
    await game.run(game.ann, "character edit", level=7, base_attack=6, dr=2, armour_save=7)
    edit = await game.run(game.ann, "character edit", auto="ac and REF, ride")
    assert "AC 20 → 13 (follows again), Reflex +9 → +3 (follows again), Ride +1 → none" in text_of(edit)
    sheet = text_of(await game.run(game.ann, "character show"))
    for line in ("Level 7", "Melee +8", "2 attacks", "reduction 2", "Armour save none", "Con — +0"):
        assert line in sheet
    await game.run(game.ann, "character edit", attack=1)
    assert "auto:attack" in text_of(await game.run(game.ann, "character edit", base_attack=7))


async def test_lines_from_books_set_saves_and_ac_and_say_what_was_passed_over(game):
    await game.character(game.ann, "Ada")
    edit = await game.run(game.ann, "character edit", skills="Fort +7, Ref +8, AC 15, Speak Giant, Hide +2")
    assert "Passed over: “Speak Giant”" in text_of(edit)
    assert stored(game) == Sheet(attack=None, fortitude=7, reflex=8, ac=15, skills={"Hide": 2})
    edit = await game.run(game.ann, "character edit", ac="16 (+2 Dex, +4 armor), touch 12")
    assert "AC 15 → 16" in text_of(edit) and "touch 12" in text_of(edit)
    for options, words in [
        ({"skills": "Str +3"}, "is an ability"),
        ({"skills": "Ref +1", "reflex": 2}, "two ways"),
        ({"auto": "AC", "ac": "12"}, "two ways"),
        ({"auto": "AC, luck"}, "“luck” is not a figure"),
    ]:
        assert words in refusal(await game.run(game.ann, "character edit", **options))


async def test_a_pasted_character(game):
    block = (
        "Ada: CR 1; HD 2d8+2; hp 11; Init +0; AC 13; Atk +2 melee (1d6, club); SV Fort +1, Ref +0, Will +0"
    )
    preview = await game.run(game.ann, "character import", text=block)
    await game.tap(game.ann, preview, "Keep")
    assert "Hit points 11/11" in text_of(await game.run(game.ann, "character show"))


async def test_going_up_a_level(game):
    await game.character(game.ann, "Ada", scores="10 16 12 10 10 10", skills="Ride +4, Spot +1, Hide +2")
    await game.run(game.ann, "hp", damage=3)
    form = await game.run(game.ann, "character level")
    assert [*fields(form).values()] == [
        "1",
        "11",
        "+0",
        "Fort +1, Ref +3, Will +0",
        "Hide +2\nRide +4\nSpot +1",
    ]
    await game.restart()
    changes = {"level": "2", "hp": "18", "base_attack": "1", "saves": "Fort +3, Ref +3, Will +0"}
    result = await send(game, game.ann, form, **changes, skills="Hide +2\r\nRide +5\r\nHeal +1")
    assert "level 1 → 2, hit points 8/11 → 15/18" in text_of(result)
    sheet = stored(game)
    assert (sheet.fortitude, sheet.reflex, sheet.will, sheet.attack) == (3, None, None, None)
    assert sheet.skills == {"Heal": 1, "Hide": 2, "Ride": 5}
    assert game.sql("SELECT weight FROM entries ORDER BY id DESC LIMIT 1") == [(Weight.NOTABLE,)]
    await game.run(game.ann, "undo")
    assert stored(game).level == 1 and stored(game).hp is None


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "nothing was changed"),
        ({"level": "two"}, "as a level"),
        ({"level": "0"}, "from 1 to 100"),
        ({"hp": "+5"}, "as hit points"),
        ({"saves": "Ride +1"}, "as saves"),
        ({"skills": "Ride +4\nride +6"}, "given twice"),
    ],
)
async def test_a_bad_form_changes_nothing(game, changes, words):
    await game.character(game.ann, "Ada", skills="Ride +4")
    form, before = await game.run(game.ann, "character level"), game.dump()
    assert words in refusal(await send(game, game.ann, form, **changes)) and game.dump() == before


async def test_a_form_left_open_puts_no_old_figure_back(game):
    await game.character(game.ann, "Ada", skills="Ride +4")
    first, second = [await game.run(game.ann, "character level") for _ in range(2)]
    await game.run(game.ann, "character edit", hp=30, will=5, skills="Ride +9")
    await send(game, game.ann, first, level="2")
    assert stored(game) == Sheet(attack=None, level=2, hp=30, will=5, skills={"Ride": 9})
    assert "while this form was open" in refusal(
        await send(game, game.ann, second, skills="Ride +4\nSpot +1")
    )


async def test_the_sheet_shows_an_edit_or_a_spend_made_from_it(game):
    await game.character(game.ann, "Ada", initiative=5)
    await game.run(game.ann, "counter", name="Fate chips", max=2)
    sheet = await game.run(game.ann, "character show")
    form = await game.tap(game.ann, sheet, "Edit figures")
    result = await send(game, game.ann, form, scores="10 18 — 10 10 10", initiative="", dr="5/Silver")
    assert "Dexterity 10 → 18" in said(result)
    for line in ("AC 14", "Initiative +4", "reduction 5/Silver"):
        assert line in text_of(sheet)
    assert "Fate chips 2/2 → 1/2" in said(await game.tap(game.ann, sheet, "Spend one", "Fate"))
    stale = game.snapshot(sheet)
    await game.tap(game.ann, sheet, "Spend one", "Fate")
    assert "Fate chips 0/2" in text_of(sheet) and "Spend one…" not in game.labels(sheet)
    assert "only 0" in refusal(await game.tap(game.ann, stale, "Spend one", "Fate"))


async def test_rolling_and_attacking_from_a_spare_characters_sheet(game):
    await game.character(game.ann, "Ada", "Revolver", skills="Ride +4", wisdom=14)
    await game.character(game.ann, "Bo")
    sheet = await game.run(game.ben, "character show", name="Ada")
    await game.stack("2H 3C 5D 8S 9H JC KD  2C 3D 5S 8H 9C JD  4H 4C 6D 7S 10H")
    rolled = text_of((await game.tap(game.ann, sheet, "Roll an", "Ride")).followups[0])
    assert rolled.startswith("Ada") and "Ride +4" in rolled
    form = await game.tap(game.ann, sheet, "Other check…")
    assert "Failure" in said(await send(game, game.ann, form, using="listen", dc="15"))
    form = await game.tap(game.ann, sheet, "Attack…")
    assert "Hit for" in said(await send(game, game.ann, form, target="10"))
    await game.tap(game.ann, await game.run(game.ann, "character delete", name="Ada"), "Delete")
    assert "no longer" in refusal(await game.tap(game.ann, sheet, "Roll an", "Ride"))


async def test_attacking_from_the_sheet_in_a_fight(fight):
    game = fight
    await game.run(game.gm, "initiative add", name="Sniper", hidden=True)
    sheet = await game.run(game.gm, "character show", name="Ada")
    assert game.choices(sheet, "Strike") == ["Bandit 1", "Bandit 2", "Bo"]
    await game.stack("4H 4C 6D 7S 10H")
    assert "Bandit 2" in text_of((await game.tap(game.ann, sheet, "Strike", "Bandit 2")).followups[0])
    assert "Bandit 2 · hurt" in text_of(game.tracker)
    await game.run(game.gm, "initiative remove", who="Bandit 1")
    assert "no longer in a fight" in refusal(await game.tap(game.ann, sheet, "Strike", "Bandit 1"))


@pytest.mark.parametrize("line", ["Spot", "spot +", "Spto +x"])
async def test_a_line_that_lost_its_bonus_does_not_delete_its_skill(game, line):
    await game.character(game.ann, "Ada", skills="Ride +4, Spot +2")
    form = await game.run(game.ann, "character level")
    assert "has no bonus" in refusal(await send(game, game.ann, form, skills=f"Ride +5\n{line}"))
    assert stored(game).skills == {"Ride": 4, "Spot": 2}
    await send(game, game.ann, await game.run(game.ann, "character level"), skills="Ride +5\nSpot none")
    assert stored(game).skills == {"Ride": 5}


async def test_figures_that_could_be_misread_are_refused(game):
    await game.character(game.ann, "Ada")
    assert "with no sign" in refusal(await game.run(game.ann, "character edit", ac=" +2"))
    form = await game.run(game.ann, "character level")
    assert "5 lower" in refusal(await send(game, game.ann, form, base_attack="+6/+2"))
    assert (stored(game).armour_class, stored(game).base_attack) == (10, 0)


async def test_the_check_form_takes_a_modifier_after_the_skill(game):
    await game.character(game.ann, "Ada", skills="Spot +3")
    form = await game.tap(game.ann, await game.run(game.ann, "character show"), "Other check…")
    await game.stack("9S 9H 8D 8C 2S 3D 4H")
    result = await send(game, game.ann, form, using="spot +2", dc="15")
    assert "Spot +3, bonus +2 = +5" in text_of(result.followups[0])


async def test_the_list_shows_who_plays_what_during_a_loan(game):
    await game.character(game.ann, "Ada")
    await game.character(game.ben, "Bo")
    await game.run(game.ann, "character lend", to=game.ben)
    listed = text_of(await game.run(game.cat, "character list"))
    assert "Ada · Ann (lent to Ben)" in listed and "Bo · Ben (in use)" in listed
    await game.run(game.ben, "character use", name="Ada")
    assert "in use" not in text_of(await game.run(game.cat, "character list"))
