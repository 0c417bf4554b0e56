import re

import pytest

from bot.rules.weapons import BUILT_IN
from tests.game import refusal, text_of, title_of

LINE = "1d8+2 19-20/x2"


@pytest.mark.parametrize(
    ("cards", "options", "title", "words"),
    [
        ("9H 9C 2D 4D KS", {}, "Hit for 6 damage", "dice at half: 1 × 4 + 2 = 6"),
        ("9H 9C 2D 2S KS", {}, "Hit for 14 damage", "6 + 1 rank × 8 = 14"),
        ("9H 9C 9D 2S KS", {}, "Hit for 16 damage", "= 22, capped at 16"),
        ("KH KC KD 2S 4S", {}, "Hit for 32 damage", "capped at 16, doubled to 32"),
        ("QH QC 2D 4D KS", {"burst": True}, "Hit for 18 damage", "6 × 3 bullets = 18"),
        ("9H 8C 2D 4D KS", {}, "Miss", "1 rank short"),
        ("2S KD", {"reliability": 2}, "Miss: catastrophic malfunction", "the two of spades came first"),
    ],
)
async def test_attacks(game, cards, options, title, words):
    await game.stack(cards)
    result = await game.run(game.ann, "attack", weapon=LINE, ac="10", **options)
    assert title_of(result) == title
    assert words in text_of(result)


@pytest.mark.parametrize("target", ["13", "Bandit 13", "two pair", "Guard AC 13"])
async def test_a_target_can_carry_its_own_ac(game, target):
    await game.stack("9H 9C 2D 2S KS")
    assert title_of(await game.run(game.ann, "attack", weapon=LINE, target=target)) == "Hit for 6 damage"


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("attack", {"weapon": "sharp", "ac": "10"}, "2d6+1 19-20/x2"),
        ("attack", {"weapon": "saber", "ac": "10"}, "Did you mean “Sabre”?"),
        ("attack", {"weapon": "9999d6", "ac": "10"}, "1 to 100"),
        ("attack", {"weapon": "x" * 6000, "ac": "10"}, "at most 200"),
        ("attack", {"weapon": LINE}, "ac:13"),
        ("attack", {"ac": "10"}, "no weapon equipped"),
        ("suppress", {"weapon": LINE, "targets": "Bandit"}, "needs an AC"),
        ("suppress", {"weapon": LINE, "targets": ", ".join(["10"] * 26)}, "more than 25"),
        ("blast", {"weapon": LINE, "targets": "26"}, "0 to 25"),
        ("weapon shoot", {"weapon": "Revolver"}, "Use /attack"),
    ],
)
async def test_refusals_move_no_card(game, command, options, words):
    before = game.dump()
    assert words in refusal(await game.run(game.ann, command, **options))
    assert game.dump() == before


async def test_a_blast_hurts_everyone_named_or_no_one(game):
    await game.stack("9H 9C 2D 2S KS 9S 8C 2H 4D KC")
    hit = await game.run(game.ann, "blast", weapon="Dynamite", dc="10", targets="Guard, Dog")
    assert title_of(hit) == "Blast for 12 damage each"
    assert "Guard took 12\nDog took 12" in text_of(hit)
    miss = await game.run(game.ann, "blast", weapon="Dynamite", dc="10", targets="Guard, Dog")
    assert title_of(miss) == "Blast fails"
    assert "took" not in text_of(miss)


async def test_suppression_shows_both_hands_and_each_target(game):
    await game.stack("3H 3S 4D 7C 9H 5C 5D 6H 6S KS")
    text = text_of(await game.run(game.ann, "suppress", weapon=LINE, targets="10, Bandit 13, Guard trips"))
    assert "[3H] [3S] [4D] [7C] [9H]" in text and "[5C] [5D] [6H] [6S] [KS]\nThe volley: Two pair" in text
    assert "Target 1 (AC 10): 1 rank over, 14 damage" in text
    assert "Bandit (AC 13): met exactly, 6 damage" in text
    assert "Guard (AC 20): 1 rank short, no damage" in text


async def test_the_largest_suppression_has_a_line_for_everyone(game):
    await game.stack("KH")
    targets = ", ".join(f"{'*' * 47}{chr(97 + n)}yz 5" for n in range(25))
    result = await game.run(game.ann, "suppress", weapon="100d100+1000 2-20/x10", targets=targets, bonus=40)
    assert len(re.findall(r"\(AC 5\).*damage", text_of(result))) == 25


async def test_every_built_in_weapon_is_offered_and_fires(game):
    offered = await game.ann.autocomplete(game.here, "attack", "weapon", "")
    assert [choice["value"] for choice in offered] == [weapon.name for weapon in BUILT_IN]
    for choice in offered:
        await game.stack("KH")
        assert title_of(await game.run(game.ann, "attack", weapon=choice["name"], ac="10")).startswith(
            "Hit for"
        )
    assert await game.suggest(game.ann, "attack", "weapon", "2D6 + 1") == ["2d6+1 20/x2"]


async def test_forging_the_published_example(game):
    text = text_of(await game.run(game.ann, "weapon forge", attacks="7♣", hit="jack of hearts", range="d3"))
    assert "Blunt Pummelling Devastator" in text
    assert "Attacks 7 · basic 1 (1 card of one suit), replaced by [7C]" in text
    assert "Range 3″ · basic 8″ (2 + 2 × 3 suits), replaced by [3D]" in text
    assert "Hit 4+ · basic 4+ (5 − 1 club), keyword from [JH]" in text
    assert "Bladed:" in text


async def test_forging_warns_and_refuses(game):
    text = text_of(await game.run(game.ann, "weapon forge", hit="9S", reliability="8D"))
    assert "never hit" in text and "always breaks" in text
    assert "two slots" in refusal(await game.run(game.ann, "weapon forge", hit="9S", range="9s"))
    assert "Which joker" in refusal(await game.run(game.ann, "weapon forge", hit="joker"))
    assert "at least one card" in refusal(await game.run(game.ann, "weapon forge"))


async def test_a_shot_shows_every_die_and_a_broken_weapon_stays_broken(game):
    await game.run(game.ann, "weapon forge", attacks="3C", hit="JH", range="3D", name="Pike")
    assert "out of range" in refusal(await game.run(game.ann, "weapon shoot", distance=3.5))
    game.rng.dice += [6, 4, 1, 5, 2, 1, 3, 4, 2, 1]
    result = await game.run(
        game.ann, "weapon shoot", weapon="pike", targets="Guard 5+, Dog", adjacent="1", distance=3
    )
    assert title_of(result) == "3 hits for 4 damage, and it breaks"
    for line in (
        "`6 4 1`\n2 hits, hitting on 4+",
        "Guard saves on 5+ `5 2`: 1 failed × 1 = 1",
        "Dog saves on 4+ `1 3`: 2 failed × 1 = 2",
        "Bladed, on Adjacent 1 `4` 1 hit, saves on 4+ `2`",
        "Reliability 4+: `1` fails",
    ):
        assert line in text_of(result)
    await game.restart()
    assert "broken" in refusal(await game.run(game.ann, "weapon shoot"))


async def test_the_largest_shot_shows_every_unit(game):
    cards = {
        "attacks": "10D",
        "damage": "QC",
        "range": "KC",
        "hit": "JH",
        "radius": "KD",
        "reliability": "KS",
    }
    await game.run(game.ann, "weapon forge", name="*" * 50, **cards)
    game.rng.dice += [6] * 10
    names = [f"{'_' * 47}{chr(97 + n)}yz" for n in range(25)]
    result = await game.run(
        game.ann, "weapon shoot", targets=", ".join(names), adjacent=", ".join(names[:10])
    )
    assert len(re.findall(r"`(?:\d ){19}\d`", text_of(result))) == 25
    assert text_of(result).count("Bladed, on") == 10
