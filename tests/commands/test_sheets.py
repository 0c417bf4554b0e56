"""Editing a character, and playing from its sheet."""

from dataclasses import replace

import pytest

from bot.game.creatures.sheet_views import SheetAddress, SheetSource, SheetView
from bot.rules.characters import MAX_COUNT, Counter, Sheet
from bot.rules.conditions import Condition
from bot.rules.creatures import Creature
from bot.rules.house import AS_WRITTEN
from bot.rules.weapons import FISTS
from bot.store import character_rows
from bot.store.codec import decode
from bot.store.log import Weight
from bot.ui.card_style import CardStyle
from bot.ui.creatures import sheet_messages
from bot.ui.text import size
from tests.game import refusal, text_of, title_of
from tests.properties.replies import confirm, inputs_of, said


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
def test_a_sheet_at_every_limit_fits_a_message_and_loses_nothing(letter):
    notes = {f"Note {n}": letter * 280 for n in range(20)}
    spares = tuple(replace(FISTS, name=f"{letter * 47}{n}") for n in range(250))
    creature = Creature("Ada", replace(fullest(letter), notes=notes), FISTS, spares, user_id=1)
    view, style = SheetView(SheetAddress(SheetSource.CHARACTER, 1), creature), CardStyle(AS_WRITTEN, {})
    glance, whole = sheet_messages.sheet(view, style), sheet_messages.whole_sheet(view, style)
    for reply in (glance, whole):
        texts = [shown.description for shown in reply.embeds]
        assert max(map(size, texts)) <= 4096 and sum(map(size, texts)) <= 5800
        assert "Hit points" in texts[0] and "In hand" in texts[0]
    attached = whole.file[1].decode()
    assert all(name in attached for name in (*creature.sheet.skills, *notes, spares[-1].name))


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
    for line in ("Level 7", "Fists +8/+3 melee", "reduction 2", "Armour save none", "Con — +0"):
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
    form = await game.tap(game.ann, sheet, "Level and skills")
    assert "Reflex +0 → +4" in said(await send(game, game.ann, form, saves="0 4 0"))
    assert "Ref +4" in text_of(sheet)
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


async def test_more_hit_points_keep_wounds_and_an_edit_says_if_it_kills_or_revives(table):
    game = table
    await game.run(game.ann, "character edit", hp=38)
    await game.run(game.ann, "hp", damage=16)
    assert "hit points 22/38 → 31/47." in text_of(await game.run(game.ann, "character edit", hp=47))
    assert "Ada is now dying." in text_of(await game.run(game.ann, "character edit", hp=10))
    assert "Ada is now dead." in text_of(await game.run(game.ann, "character edit", hp=5))
    assert "Only a GM" in refusal(await game.run(game.ann, "character edit", hp=47))
    assert "Ada is no longer dead." in text_of(await game.run(game.gm, "character edit", name="Ada", hp=47))


async def test_a_pasted_characters_sheet_shows_everything(table):
    game = table
    block = (
        "Eve: hp 11; Init +3; AC 15, touch 13, flat-footed 12; Base Atk +1; Grp +2; "
        "Atk +4 ranged (1d8+1, revolver); Str 12, Dex 16, Con 10, Int 10, Wis 10, Cha 10.\n"
        "Feats: Point Blank Shot\nPossessions: rope, lantern"
    )
    await game.tap(game.cat, await game.run(game.cat, "character import", text=block), "Keep")
    await game.run(game.cat, "character edit", base_attack=6)
    await game.run(game.cat, "hp", temporary=9)
    await game.run(game.cat, "condition", name="Grace", effect="+4 Dexterity, +1d6 fire damage")
    sheet = await game.run(game.cat, "character show")
    figures = ("9 temporary", "AC 17", "Touch 15 · flat-footed 12", "Grapple +", "Initiative +5", "Dex 20 +5")
    for line in (*figures, "Revolver +11/+6 ranged (1d8+1, plus 1d6 fire", "Conditions Grace"):
        assert line in text_of(sheet)
    whole = await game.tap(game.dan, sheet, "Whole sheet")
    assert whole.response.ephemeral
    for line in ("Feats: Point Blank Shot", "rope, lantern", "Grace: +4 Dexterity"):
        assert line in text_of(whole)


async def test_choosing_a_character_says_that_it_holds_in_linked_channels(table):
    game = table
    await game.character(game.ann, "Eve")
    assert text_of(await game.run(game.ann, "character use", name="Ada")) == "Ann now plays Ada."
    other = game.guild.create_text_channel("mine")
    await game.run(game.gm, "table gm", at=other)
    await confirm(game, game.gm, await game.run(game.gm, "table link", to=game.channel, at=other))
    assert "every channel" in text_of(await game.run(game.ann, "character use", name="Eve", at=other))
    assert title_of(await game.run(game.ann, "character show")) == "Eve"
