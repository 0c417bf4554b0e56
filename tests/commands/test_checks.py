import re

import pytest

from tests.game import refusal, text_of, title_of


async def test_a_check_explains_every_number(game):
    await game.stack("9H 9C LJ 4D KS 2C")
    result = await game.run(game.ann, "check", dc="a pair", bonus=3, label="Pick the lock")
    *lines, footer = text_of(result).split("\n")
    assert lines == [
        "Ann · Pick the lock",
        "Success: three of a kind",
        "[9H] [9C] [LJ] [4D] [KS] ([2C])",
        "Three of a kind, nines (joker as a nine), against a pair (DC 10)",
        "Bonus +3: 6 cards · 2 ranks over",
    ]
    assert re.fullmatch("48 cards left · shuffle [0-9a-f]{16}", footer)
    cards, _, working = result.response.embeds[0].description.split("\n")
    assert cards.startswith("## <:card_9H") and working.startswith("-# ")
    assert not result.response.ephemeral


@pytest.mark.parametrize(
    ("cards", "options", "title", "words"),
    [
        ("9H 9C 2D 4D KS", {"dc": "11"}, "Failure: pair", "against two pair (DC 11)\n1 rank short"),
        ("9H 9C 2D 2S KS", {}, "Two pair", "twos, meets DC 15"),
        ("9H 9C 2D 2S KS", {"bonus": -5}, "Pair", "lowered to a pair, meets DC 10"),
        ("9H 7C 2D 4D KS", {"bonus": -5}, "Nothing", "lowered to nothing, meets no DC"),
        ("AS", {"dc": "5"}, "Failure: natural 1", "53 cards left"),
        ("KH 7C 2D 4D 9S", {"dc": "100"}, "Success: natural 20", "a natural 20 always succeeds"),
        ("LJ 2H 5H 9H JH", {"dc": "flush"}, "Success: natural 20", "High card, king"),
        (
            "3C 9D",
            {"reliability": 3},
            "Natural 1, major malfunction",
            "from the nine of diamonds",
        ),
    ],
)
async def test_verdicts(game, cards, options, title, words):
    await game.stack(cards)
    result = await game.run(game.ann, "check", **options)
    assert title_of(result) == title
    assert words in text_of(result)


@pytest.mark.parametrize("options", [{"dc": "hard"}, {"dc": "101"}, {"label": "x" * 101}, {"using": "Lisen"}])
async def test_bad_input_is_refused_in_private_and_changes_nothing(game, options):
    before = game.dump()
    assert refusal(await game.run(game.ann, "check", **options))
    assert game.dump() == before


async def test_the_largest_check_fits(game):
    await game.stack("5H")
    result = await game.run(game.ann, "check", dc="100", bonus=40, label="*" * 100)
    assert text_of(result).split("\n")[2].count("[") == 25


async def test_dc_autocomplete_offers_hands_and_reads_numbers_back(game):
    assert len(await game.suggest(game.ann, "check", "dc")) == 10
    assert await game.suggest(game.ann, "check", "dc", "FLU") == ["flush", "straight flush"]
    (choice,) = await game.ann.autocomplete(game.here, "check", "dc", "13")
    assert choice == {"name": "13 · needs two pair", "value": "13"}
    assert "(DC 13)" in text_of(await game.run(game.ann, "check", dc=choice["name"]))
    assert await game.suggest(game.ann, "check", "dc", "9" * 500) == []


async def test_every_help_topic_shows(game):
    first = await game.run(game.ann, "help")
    assert first.response.ephemeral
    for topic in game.choices(first, "More help"):
        await game.tap(game.ann, first, "More help", topic)
        assert title_of(first) == topic
    assert "Bladed" in text_of(await game.run(game.ann, "help", topic="keywords"))
