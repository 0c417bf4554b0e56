"""Sentences that are right for any name, and small print that helps."""

import re

import pytest

from tests.game import refusal, text_of

SEVEN = "2C 9H 9C 3S 4D KS 9D"
MARKED = "([2C]) [9H] [9C] ([3S]) [4D] [KS] [9D]"


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("check", {"bonus": 4}),
        ("attack", {"weapon": "1d8", "ac": "10", "bonus": 4}),
        ("suppress", {"weapon": "2d6", "targets": "10", "bonus": 4}),
    ],
)
async def test_cards_that_do_not_count_are_in_brackets(game, command, options):
    await game.stack(SEVEN)
    assert MARKED in text_of(await game.run(game.ann, command, **options))


async def test_an_answer_to_an_ask_is_marked_too(game):
    await game.take_seat()
    await game.character(game.ann, "Ada", scores="10 18 10 10 10 10")
    await game.stack(SEVEN)
    ask = await game.run(game.gm, "ask", using="Dexterity", dc="10")
    assert MARKED in text_of(await game.tap(game.ann, ask, "Ada"))


@pytest.mark.parametrize(
    ("name", "said"),
    [("cover", "Ada has cover"), ("regeneration", "Ada has regeneration"), ("prone", "Ada is prone")],
)
async def test_a_condition_is_had_or_is_a_state(table, name, said):
    assert said in text_of(await table.run(table.gm, "condition", who="Ada", name=name))


@pytest.mark.parametrize(
    ("command", "options"),
    [("attack", {"target": "Bandit 1"}), ("power use", {"name": "Dodge: self, +1 AC"})],
)
async def test_a_refusal_names_any_condition(fight, command, options):
    await fight.run(fight.gm, "condition", who="Ada", name="Hold person", effect="loses turn")
    assert "until a condition ends: Hold person." in refusal(await fight.run(fight.ann, command, **options))


async def test_damage_suits_a_plural_name(game):
    await game.stack("9H 9C 2D 2S KS")
    blast = await game.run(game.ann, "blast", weapon="Dynamite", dc="10", targets="Al and Bea, Wolves")
    assert "Al and Bea took 12\nWolves took 12" in text_of(blast)


async def test_the_history_says_whose_hit_points_were_set(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", set=37)
    assert "Bandit 1 had their hit points set: unhurt." in text_of(await fight.run(fight.gm, "history show"))


async def test_odds_with_an_empty_pile(game):
    for count in (25, 25, 4):
        await game.run(game.ann, "deck draw", count=count)
    assert "The pile is empty, so" in text_of(await game.run(game.ann, "odds", dc="15"))


async def test_a_result_of_many_shuffles_names_the_live_one(fight):
    await fight.run(fight.gm, "initiative add", name="Rat", count=25)
    await fight.stack("2S")  # 25 saves then draw 125 cards from a whole deck
    line = "Trap: 1d6 fire, Reflex 15 half"
    trap = await fight.run(fight.gm, "power use", name=line, targets="Rat 1-25")
    (named,) = re.findall("shuffle ([0-9a-f]{16}) · after 2 others", text_of(trap))
    assert fight.sql("SELECT substr(fingerprint, 1, 16) FROM shuffles WHERE live") == [(named,)]


async def test_a_suppressions_first_hand_has_its_working_beside_it(game):
    await game.stack("QS QH QD 7C 9H 2S  5C 5D 6H 6S KS 2C")
    text = text_of(await game.run(game.ann, "suppress", weapon="2d6", targets="10", bonus=2))
    first_hand, volley = text.split("The volley")
    assert "+2: 6 cards" in first_hand and "ranks over" not in first_hand
    assert "6 cards" not in volley and "ranks over" not in volley


async def test_a_comparison_has_headings_that_fit_a_phone(game):
    text = text_of(await game.run(game.ann, "weapon compare", first="Revolver", second="Gatling gun"))
    rows = text.split("```")[1].strip("\n").splitlines()
    assert [row.split() for row in rows[:2]] == [["Hits", "Damage"], ["AC", "A", "B", "A", "B"]]
    assert max(map(len, rows)) <= 30
