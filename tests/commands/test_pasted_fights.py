"""Pasted creatures of each edition, fought by taps and forecast."""

import re

import pytest

from tests.game import text_of, title_of
from tests.written_blocks import FIFTH_2014, FIFTH_2024

TROLL = """Bridge Troll CR 4
CE Large humanoid (giant)
Init +0; Senses scent
DEFENSE
AC 5, touch 5, flat-footed 5
hp 40 (5d8+18); regeneration 5 (acid or fire)
Fort +8, Ref +1, Will +1
OFFENSE
Melee bite +0 (1d8+4), 2 claws +0 (1d4+4)
STATISTICS
Str 19, Dex 10, Con 19, Int 6, Wis 9, Cha 6"""
SPIDER = """Gully Spider: CR 2; Large vermin; HD 4d8; hp 18; Init +0; AC 12;
Atk +0 melee (1d8 plus poison, bite);
SA poison; SV Fort +4, Ref +3, Will +1; Str 10, Dex 10, Con 10, Int —, Wis 10, Cha 2.
Poison (Ex): Injury, Fortitude DC 13, initial and secondary damage 1d6 Str."""
DRAGON, OWLBEAR = FIFTH_2024["text"], FIFTH_2014["text"]

# Five cards that make no hand. They hit AC 5 with nothing to spare, and fail any harder save.
NOTHING = ("2C 4D 7H 9S JC", "3C 5D 8H 10S QC", "2D 4H 7S 9C KD")


async def meet(game, text, *, ada_first=False):
    """Paste a creature, and deal a fight between it and Ada, who has 100 hit points and AC 5."""
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada", "Revolver", hp=100, ac="5")
    await game.tap(game.gm, await game.run(game.gm, "npc import", text=text, name="Beast"), "Keep")
    await game.start_fight()
    await game.tap(game.ann, game.tracker, "Join")
    await game.run(game.gm, "initiative add", name="Beast")
    await game.tap(game.gm, game.tracker, "Deal")
    if (game.up == "Ada") != ada_first:
        await game.tap(game.gm, game.controls, "Next")


async def beast(game):
    return text_of(await game.run(game.gm, "npc show", name="Beast"))


async def next_round(game):
    for _ in range(2):
        await game.tap(game.gm, game.controls, "Next")


async def test_a_troll_regenerates_until_it_is_burnt(game):
    await meet(game, TROLL, ada_first=True)
    await game.stack(NOTHING[0])
    await game.tap(game.ann, game.controls, "Attack with Revolver", "Beast")
    assert "35/40" in await beast(game)
    await next_round(game)
    assert "40/40" in await beast(game)
    await game.run(game.ann, "power use", name="Torch: 2d6 fire", targets="Beast")
    await next_round(game)
    assert "34/40" in await beast(game)
    await next_round(game)
    assert "39/40" in await beast(game)


async def test_a_dragon_breathes_and_then_must_wait(game):
    await meet(game, DRAGON)
    await game.tap(game.gm, game.controls, "More…", "Kiln Breath")
    await game.stack(NOTHING[0])
    breath = text_of(await game.tap(game.gm, game.controls, "on whom?", "Ada"))
    assert "18 fire damage, Reflex 14 for half" in breath and "82/100" in text_of(game.tracker)
    await next_round(game)
    again = await game.run(game.gm, "power use", name="Kiln Breath", targets="Ada")
    assert again.response.ephemeral and "82/100" in text_of(game.tracker)


async def test_a_spiders_bite_poisons(game):
    await meet(game, SPIDER)
    await game.stack(" ".join(NOTHING[:2]))
    await game.tap(game.gm, game.controls, "ttack with Bite", "Ada")
    sheet = await game.tap(game.ann, await game.run(game.ann, "character show"), "Whole sheet")
    assert "96/100" in text_of(sheet) and re.search("Poison.*[-−]3 Strength", text_of(sheet))


async def test_an_owlbear_makes_its_multiattack(game):
    await meet(game, OWLBEAR)
    # At +6 each attack draws eight cards, and a pair is one rank over.
    await game.stack("2C 2D 4H 7S 9C JD KH 5S 3C 3D 6H 8S 10C QD KS 5H")
    attack = await game.tap(game.gm, game.controls, "Full attack with", "Ada")
    assert title_of(attack).startswith("2 of 2 hit")
    assert re.search("(?s)Beak.*Claws", text_of(attack))


@pytest.mark.parametrize(
    "text", [TROLL, DRAGON, SPIDER, OWLBEAR], ids=["troll", "dragon", "spider", "owlbear"]
)
async def test_each_can_be_forecast(game, text):
    await meet(game, text)
    assert re.search(r"wins? .*\d+% of the time", title_of(await game.run(game.gm, "initiative odds")))
