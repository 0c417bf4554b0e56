import pytest

from bot.game.creatures.character_creation import SPREADS
from bot.game.creatures.player_characters import MAX_CHARACTERS
from bot.rules.characters import Sheet, total_cost
from bot.store import character_rows
from tests.game import refusal, text_of, title_of


async def test_a_random_character_through_a_restart(game):
    await game.stack("KD 5S 5H BJ 9C AS")
    draft = await game.run(game.ann, "character create", name="Ada", method="random")
    assert not draft.response.ephemeral
    assert "Three of a kind, fives (joker as a five): 4 extra points" in text_of(draft)
    assert "Ann's character" in refusal(await game.tap(game.ben, draft, "Strength gets", "17"))
    await game.tap(game.ann, draft, "Strength gets", "5")
    await game.tap(game.ann, draft, "Clear")
    stale = game.snapshot(draft)
    await game.tap(game.ann, draft, "Strength gets", "17")
    assert "did nothing" in refusal(await game.tap(game.ann, stale, "Strength gets", "18"))
    await game.restart()
    await game.tap(game.ann, draft, "Dexterity gets", "18")
    assert "Next: pick Constitution's card" in text_of(draft)
    await game.tap(game.ann, draft, "Place the rest in order")
    assert "Next: tap an ability" in text_of(draft)
    for ability in ("Str", "Con", "Con", "Cha"):
        await game.tap(game.ann, draft, f"+1 {ability}")
    assert "Next: tap Keep" in text_of(draft)
    await game.tap(game.ann, draft, "Keep")
    assert game.sql("SELECT json_extract(sheet, '$.scores') FROM characters") == [("[18,18,11,9,13,6]",)]
    assert title_of(draft) == "Ada" and "Keep" not in game.labels(draft)


async def test_no_extra_point_passes_18(game):
    await game.stack("LJ BJ KS KH KD KC")
    draft = await game.run(game.ann, "character create", name="Ada", method="random")
    await game.tap(game.ann, draft, "Place the rest in order")
    forced = game.snapshot(draft)
    forced.components[0]["components"][0]["disabled"] = False
    assert "no score from cards passes" in refusal(await game.tap(game.ann, forced, "+1 Str"))
    for ability in ("Con", "Int", "Wis", "Cha"):
        await game.tap(game.ann, draft, f"+1 {ability}")
    assert "6 points had nowhere to go" in text_of(draft) and "Keep" in game.labels(draft)


async def test_starting_again_deals_in_public_and_leaves_the_first_deal_showing(game):
    first = await game.run(game.ann, "character create", name="Ada", method="random")
    shown = text_of(first)
    second = await game.run(game.ann, "character create", name="ADA", method="random")
    assert "42 cards left" in text_of(second) and text_of(first) == shown
    assert "started again" in refusal(await game.tap(game.ann, first, "Place the rest in order"))


def test_each_ready_spread_spends_the_whole_deck():
    assert {total_cost(scores) for scores in SPREADS.values()} == {54}


async def test_the_point_buy_in_a_few_taps(game):
    draft = await game.run(game.ann, "character create", name="Ada", method="cards")
    assert title_of(draft) == "54 cards left to spend"
    await game.tap(game.ann, draft, "ready spread", "Gunslinger")
    assert "Dexterity 16 (+3) · next point 2 cards" in text_of(draft)
    assert game.choices(draft, "Set Strength")[0] == "10"
    await game.restart()
    await game.tap(game.ann, draft, "another ability", "Charisma")
    await game.tap(game.ann, draft, "Set Charisma", "6")
    await game.tap(game.ann, draft, "Keep")
    assert "2 cards unspent" in text_of(draft) and not game.sql("SELECT 1 FROM characters")
    await game.tap(game.ann, draft, "Keep anyway")
    assert "Cha 6 −2" in text_of(draft)


async def test_the_point_buy_by_form(game):
    draft = await game.run(game.ann, "character create", name="Ada", method="cards")
    assert refusal(await game.tap(game.ben, draft, "Type all six"))
    form = await game.tap(game.ann, draft, "Type all six")
    assert "57 cards, 3 more" in refusal(await game.ann.submit_modal(form, {"scores": "18 18 3 3 3 15"}))
    form = await game.tap(game.ann, draft, "Type all six")
    await game.restart()
    await game.ann.submit_modal(form, {"scores": "12, 12, 12, 12, 12, 12"})
    assert title_of(draft) == "0 cards left to spend"


@pytest.mark.parametrize(
    ("method", "scores", "words"),
    [
        ("cards", "19 3 3 3 3 3", "3 to 18"),
        ("cards", "13 12 12 12 12 12", "2 more than your 54"),
        ("cards", "12 12", "six scores"),
        ("manual", "101 10 10 10 10 10", "1 to 100"),
        ("random", "10 10 10 10 10 10", "come from its cards"),
    ],
)
async def test_bad_scores_are_refused(game, method, scores, words):
    assert words in refusal(
        await game.run(game.ann, "character create", name="Ada", method=method, scores=scores)
    )


async def test_one_typed_line_makes_a_character(game):
    made = await game.run(game.ann, "character create", name="Ada", method="cards", scores="10 16 12 10 12 8")
    assert "Ada is ready" in text_of(made)
    made = await game.run(game.ann, "character create", name="Bo", method="manual", scores="dex 20", wisdom=7)
    assert "Str 10 +0" in text_of(made) and "Wis 7 −2" in text_of(made)


async def test_figures_follow_the_abilities_until_set(game):
    await game.character(game.ann, "Ada", scores="10 16 14 10 8 10")
    sheet = text_of(await game.run(game.ben, "character show", name="ada"))
    for line in ("Hit points 12/12", "AC 13 · hit by two pair", "Initiative +3 · 6 cards", "Will −1"):
        assert line in sheet
    await game.run(game.ann, "character edit", ac="trips", reflex=0, skills="Ride +4, Spot -5")
    await game.run(game.ann, "character edit", dexterity=18, skills="ride none")
    sheet = text_of(await game.run(game.ann, "character show"))
    for line in (
        "AC 20 · hit by three of a kind",
        "Initiative +4",
        "Ref +0",
        "Spot −5",
    ):
        assert line in sheet
    assert "Ride" not in sheet


async def test_using_adds_the_sheet_and_shows_the_sum(game):
    await game.character(game.ann, "Ada", scores="10 16 14 10 8 10", skills="Équitation +4")
    assert await game.suggest(game.ann, "check", "using", "equi") == ["Équitation"]
    await game.stack("5H 9C 2D 4D KS 7C 8C KD QS")
    assert "Dexterity +3, bonus +2 = +5: 7 cards" in text_of(
        await game.run(game.ann, "check", using="dex", bonus=2)
    )
    save = await game.run(game.ann, "blackjack-save", using="EQUITATION", auto=True)
    assert "Équitation +4: 20 + 4 = 24" in text_of(save)
    await game.stack("5H")
    assert "= +40 (the limit)" in text_of(await game.run(game.ann, "check", using="dex", bonus=40))
    assert "Dexterity +0" in text_of(await game.run(game.ben, "check", using="Dexterity"))


async def test_only_the_owner_or_a_gm_changes_or_plays_a_character(game):
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada")
    for command, options in [
        ("character edit", {"name": "Ada", "hp": 1}),
        ("character delete", {"name": "Ada"}),
        ("character use", {"name": "Ada"}),
        ("check", {"as_": "Ada"}),
        ("hp", {"who": "Ada", "damage": 1}),
    ]:
        assert refusal(await game.run(game.ben, command, **options))
    assert await game.suggest(game.ben, "check", "as") == []
    assert await game.suggest(game.gm, "check", "as") == ["Ada"]
    assert "10/10 → 30/30" in text_of(await game.run(game.gm, "character edit", name="Ada", hp=30))
    assert "Ada (by GM)" in text_of(await game.run(game.gm, "check", as_="Ada"))


async def test_each_table_remembers_its_own_character(game):
    await game.character(game.ann, "Ada")
    await game.character(game.ann, "Bo")
    await game.run(game.ann, "character use", name="Ada")
    game.here = game.guild.create_text_channel("other")
    await game.character(game.ann, "Cy")
    assert text_of(await game.run(game.ann, "check")).startswith("Cy ·")
    assert text_of(await game.run(game.ann, "check", at=game.channel)).startswith("Ada ·")
    assert "already" in refusal(await game.run(game.ben, "character create", name=" çy ", method="manual"))


async def test_deleting_asks_first(game):
    await game.character(game.ann, "Ada")
    await game.character(game.ann, "Bo", "Revolver")
    question = await game.run(game.ann, "character delete", name="Bo")
    await game.tap(game.ann, question, "Cancel")
    assert len(game.sql("SELECT 1 FROM characters")) == 2
    question = await game.run(game.ann, "character delete", name="Bo")
    await game.restart()
    _, again = await game.together(
        game.tap(game.ann, question, "Delete"), game.tap(game.ann, question, "Delete")
    )
    assert "answered" in refusal(again)
    assert game.sql("SELECT name, active FROM characters") == [("Ada", 1)] and not game.sql(
        "SELECT 1 FROM weapons"
    )


async def test_a_full_table_has_pages_and_a_limit(game):
    await game.run(game.gm, "table gm")

    def crowd(db):
        for number in range(MAX_CHARACTERS):
            character_rows.add(db, game.channel.id, game.ann.id, "_" * 50, f"{'*' * 47}{number:03}", Sheet())

    await game.bot.db.write(crowd)
    assert "limit of 200" in refusal(
        await game.run(game.ben, "character create", name="Ada", method="random")
    )
    listing, seen = await game.run(game.ben, "character list"), 0
    for _ in range(16):
        seen += text_of(listing).count("HP")
        await game.tap(game.ben, listing, "Next page")
    assert seen + text_of(listing).count("HP") == MAX_CHARACTERS and "Page 17 of 17" in text_of(listing)
    assert len(await game.suggest(game.ben, "character show", "name")) == 25


async def test_the_fullest_sheet_fits(game):
    skills = ", ".join(f"{'x' * 20}{chr(97 + n % 26)}{chr(97 + n // 26)} -40" for n in range(60))
    await game.character(game.ann, "*" * 50, skills=skills)
    sheet = await game.run(game.ann, "character show")
    assert "and 50 more" in text_of(sheet)
    assert text_of(await game.tap(game.ann, sheet, "Whole sheet")).count("−40") == 60
    assert "0 to 60" in refusal(await game.run(game.ann, "character edit", skills="More +1"))
    assert "at most 50" in refusal(await game.run(game.ann, "character edit", rename="x" * 51))
