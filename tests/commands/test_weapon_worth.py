"""What a weapon is worth: its odds, a comparison, and the best placement of its cards."""

import re
from dataclasses import replace

import pytest

from bot.rules.conditions import Condition
from bot.rules.parsing.effect_lines import BUILT_IN_CONDITIONS
from bot.store import character_rows
from tests.game import refusal, text_of, title_of


async def afflict(game, name, *conditions, **figures):
    """Sets a character's figures in the store, so that only the odds are under test."""
    ((character_id,),) = game.sql("SELECT id FROM characters WHERE name = ?", name)

    def write(db):
        one = character_rows.load(db, character_id)
        added = tuple(Condition(each, effect=BUILT_IN_CONDITIONS[each].effect) for each in conditions)
        character_rows.save(db, replace(one, sheet=replace(one.sheet, conditions=added, **figures)))

    await game.bot.db.write(write)


def average(result):
    return float(re.search(r"Average damage: ([\d.]+)", text_of(result))[1])


def assert_fits_a_phone(result):
    assert max(map(len, text_of(result).split("```")[1].splitlines())) <= 30


async def test_odds_of_a_card_built_weapon(game):
    # 2 attacks that hit on 4+ for 1 damage, breaking on 1 to 4.
    await game.run(game.ann, "weapon forge", attacks="2C", name="Pea")
    result = await game.run(game.ann, "odds", weapon="Pea")
    assert title_of(result) == "0.50 average damage against a 4+ save" and result.response.ephemeral
    for line in ("No damage: 56.2%", "Breaks: 66.7%", "1  37.5%", "2   6.2%", "in 1.5 shots"):
        assert line in text_of(result)
    assert_fits_a_phone(result)
    assert title_of(await game.run(game.ann, "odds", save=7)) == "1.00 average damage against no save"
    assert "meets no AC" in refusal(await game.run(game.ann, "odds", weapon="Pea", dc="10"))
    assert "no save" in refusal(await game.run(game.ann, "odds", weapon="Knife", dc="10", save=3))


async def test_a_card_built_weapon_meets_its_targets_save_and_reduction(fight):
    game = fight
    await game.run(game.ann, "weapon forge", attacks="2C", damage="5H", name="Pea")
    await afflict(game, "Bo", armour_save=7, dr=2)
    assert title_of(await game.run(game.ann, "odds", weapon="Pea", target="Bo")).startswith("3.00 average")
    await afflict(game, "Bo", dr=9)
    assert "No damage: 100%" in text_of(await game.run(game.ann, "odds", weapon="Pea", target="Bo"))


async def test_odds_lead_with_the_chance(game):
    result = await game.run(game.ann, "odds", dc="15")
    assert text_of(result).startswith("Ann\n16.5% at +0 against DC 15\nOn a d20: 30%\n+0: 5 cards")
    assert_fits_a_phone(result)


async def test_conditions_show_in_a_checks_odds(game):
    await game.character(game.ann, "Ada")
    await afflict(game, "Ada", "shaken", "cover", reflex=6)
    assert "Shaken −2" in text_of(await game.run(game.ann, "odds", dc="15"))
    save = await game.run(game.ann, "odds", dc="15", using="Reflex", blackjack=True)
    assert "Reflex +6, shaken −2, cover +2 = +6" in text_of(save)
    assert "no skill I know" in text_of(await game.run(game.ann, "odds", dc="15", using="Yodelling"))


async def test_conditions_show_in_an_attacks_odds(fight):
    game = fight
    await afflict(game, "Ada", "shaken", "prone", attack=6)
    await afflict(game, "Bo", "prone", ac=16)
    shot = await game.run(game.ann, "odds", target="Bo")
    assert title_of(shot) == title_of(await game.run(game.dan, "odds", weapon="Bow", bonus=4, dc="20"))
    for part in ("Ada · Revolver → Bo", "Attack +6, shaken −2 = +4", "AC 20 with prone +4"):
        assert part in text_of(shot)
    assert "at +0 against AC 12" in title_of(await game.run(game.ann, "odds", target="Bo", weapon="Knife"))
    assert "at +4 against AC 14" in title_of(await game.run(game.gm, "odds", target="Bo", dc="10", as_="Ada"))
    assert "more than one" in refusal(await game.run(game.ann, "odds", target="Bandits"))


async def test_players_learn_no_npcs_reduction_or_hidden_ac(fight):
    game = fight
    await game.run(game.gm, "initiative add", name="Golem", ac="23", dr=50)
    await game.run(game.gm, "initiative add", name="Straw", ac="23")
    await game.run(game.gm, "initiative add", name="Lurker", hidden=True)
    await game.run(game.gm, "table settings", shuffle="always")
    golem, straw = [await game.run(game.ann, "odds", target=name) for name in ("Golem", "Straw")]
    assert text_of(golem).replace("Golem", "Straw") == text_of(straw) and average(golem) > 0
    for_gm = await game.run(game.gm, "odds", target="Golem", as_="Ada")
    assert average(for_gm) == 0 and "Damage reduction 50 comes off" in text_of(for_gm)
    assert "no one called" in refusal(await game.run(game.ann, "odds", target="Lurker"))
    await game.run(game.ann, "weapon edit", ignores_dr=True)
    assert average(await game.run(game.gm, "odds", target="Golem", as_="Ada")) == average(straw)

    await game.run(game.gm, "table settings", enemy_ac="hidden")
    assert "Add a guess" in refusal(await game.run(game.ann, "odds", target="Golem"))
    assert "AC 15" in title_of(await game.run(game.ann, "odds", target="Golem", dc="15"))
    assert "AC 23" in title_of(await game.run(game.gm, "odds", target="Golem", as_="Ada"))


@pytest.mark.parametrize(
    ("weapon", "fate"),
    [("1d8", "comes off each hit"), ("1d8 fire", "is ignored"), ("1d8 plus 1d6 fire", "comes off each hit")],
)
async def test_odds_say_that_reduction_comes_off_only_when_it_does(game, weapon, fate):
    await game.character(game.ann, "Ada")
    await game.character(game.ben, "Bo")
    bare = await game.run(game.ann, "odds", target="Bo", weapon=weapon)
    await game.run(game.ben, "character edit", dr=2)
    armoured = await game.run(game.ann, "odds", target="Bo", weapon=weapon)
    assert f"Damage reduction 2 {fate}." in text_of(armoured)
    assert (average(armoured) == average(bare)) == (fate == "is ignored")


async def test_comparing_d20_weapons(game):
    await game.character(game.ann, "Ada", "Derringer", attack=4)
    result = await game.run(game.ann, "weapon compare", first="Buffalo rifle")
    assert title_of(result) == "Buffalo rifle (A) deals more a turn"
    row = re.search(r"^15 +(\S+) +(\S+) +(\S+) +(\S+)$", text_of(result), re.MULTILINE)
    for weapon, chance, damage in (("Buffalo rifle", row[1], row[3]), ("Derringer", row[2], row[4])):
        odds = await game.run(game.ann, "odds", weapon=weapon, dc="15")
        assert title_of(odds).startswith(chance) and abs(average(odds) - float(damage)) < 0.06
    huge = await game.run(
        game.ann, "weapon compare", first="100d100+1000", second="touch +7 (attach)", bonus=40
    )
    assert_fits_a_phone(huge)
    assert "same damage" in title_of(await game.run(game.ann, "weapon compare", first="Derringer"))


async def test_comparing_card_built_weapons(game):
    await game.run(game.ann, "weapon forge", attacks="2C", name="Pea")
    await game.run(game.ben, "weapon forge", attacks="6C", name="Bean")
    result = await game.run(game.ann, "weapon compare", first="Pea", second="Bean")
    assert title_of(result) == "Bean (B) deals more a shot"
    assert re.search(r"Save 4\+ +0\.50 +1\.50\n", text_of(result))
    assert_fits_a_phone(result)
    assert "two of one kind" in refusal(await game.run(game.ann, "weapon compare", first="Knife"))
    assert "No bonus" in refusal(await game.run(game.ann, "weapon compare", first="Bean", bonus=2))


async def test_best_placement(game):
    await game.stack("AH 9S 8D")
    draft = await game.run(game.ann, "weapon draw")
    # 1 attack for 9, which hits on 5+ and meets a 4+ save.
    assert "Average damage 1.50" in text_of(draft) and "Next: choose a slot for [AH]" in text_of(draft)
    old = game.snapshot(draft)
    await game.tap(game.ann, draft, "Best placement")
    for part in ("Reliability 1+", "Average damage 12.00", "never breaks", "This is the best", "20 at most"):
        assert part in text_of(draft)
    assert "just changed" in refusal(await game.tap(game.ann, old, "Best placement"))
    await game.tap(game.ann, draft, "Put A♥", "Hit")
    assert "Average damage 36.00" in text_of(draft) and "This is the best" not in text_of(draft)
    await game.tap(game.ann, draft, "Keep")
    assert title_of(await game.run(game.ann, "odds", save=4)).startswith("36.00")


async def test_a_secret_weapon_stays_secret_when_it_is_placed(game):
    draft = await game.run(game.ann, "weapon draw", secret=True)
    await game.tap(game.ann, draft, "Best placement")
    assert "This is the best" in text_of(draft) and "Average" not in game.seen_by(game.ben)


async def test_only_published_keywords(game):
    await game.run(game.ann, "weapon forge", attacks="KS", name="Old")
    await game.run(game.gm, "table settings", keywords="published")
    forged = text_of(await game.run(game.ann, "weapon forge", attacks="KS", hit="JH"))
    assert "Bladed:" in forged and "Heavy:" not in forged and "no keyword from [KS]" in forged
    assert "Heavy:" in text_of(await game.run(game.ann, "weapon show", weapon="Old"))
    await game.stack("KS KH JH")
    draft = await game.run(game.ann, "weapon draw")
    for label in ("Best placement", "Keep"):
        await game.tap(game.ann, draft, label)
        assert "Bladed:" in text_of(draft) and not re.search("Heavy:|Unbreakable:", text_of(draft))


async def test_odds_and_comparisons_count_the_whole_full_attack(table):
    game = table
    await game.run(game.ann, "weapon equip", weapon="Revolver")

    async def average(bonus):
        odds = text_of(await game.run(game.ann, "odds", dc="15", weapon="Revolver", bonus=bonus))
        return float(re.search(r"Average damage: ([\d.]+)", odds)[1])

    await game.run(game.ann, "character edit", base_attack=6)
    plain = await average(0)
    await game.run(game.ann, "condition", name="flames", effect="+2d6 fire damage")
    first, second = await average(0), await average(-5)
    odds = text_of(await game.run(game.ann, "odds", dc="15", weapon="Revolver"))
    full = float(re.search(r"Full attack at \+6/\+1: ([\d.]+)", odds)[1])
    assert first > plain and full == pytest.approx(first + second, abs=0.15)
    compared = text_of(await game.run(game.ann, "weapon compare", first="Revolver", second="Knife"))
    row = next(line for line in compared.splitlines() if line.startswith("15"))
    assert "Revolver +6/+1" in compared and float(row.split()[-2]) == pytest.approx(full, abs=0.06)
