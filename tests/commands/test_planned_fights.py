"""/initiative odds against:, which forecasts a fight that no one has started."""

import pytest

from bot.relay import simulations
from tests.game import refusal, text_of, title_of


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """So that a busy machine changes no result."""
    monkeypatch.setattr(simulations, "SECONDS", 600)
    monkeypatch.setattr(simulations, "FIGHTS", 10)


@pytest.fixture
async def planning(game):
    await game.take_seat()
    await game.character(game.ann, "Ada", "Revolver", hp=20)
    await game.character(game.ben, "Bo", "Revolver", hp=20)
    await game.run(game.gm, "npc save", name="Troll", hp=30)
    await game.run(game.gm, "npc save", name="Outlaw", hp=5, weapon="Revolver")
    return game


async def odds(game, against, who=None):
    return await game.run(who or game.gm, "initiative odds", against=against)


async def test_it_is_private_and_stores_nothing_and_has_the_tuned_button(planning):
    game, before = planning, planning.dump()
    told = await odds(game, "Troll, 5 Outlaws")
    assert told.response.ephemeral and title_of(told).startswith("The players win")
    for words in "Against Troll, Outlaw ×5", "Ada · down ", "Bo · down ":
        assert words in text_of(told)
    tuned = await game.tap(game.gm, told, "Under preset:tuned")
    assert "Forecast under preset:tuned" in text_of(tuned) and "Troll, Outlaw ×5" in text_of(tuned)
    back = await game.tap(game.gm, tuned, "Under this table's rules")
    assert back.response.ephemeral and "Forecast under" not in text_of(back)
    assert game.dump() == before


async def test_a_button_for_a_deleted_creature_says_so(planning):
    told = await odds(planning, "Troll")
    planning.sql("DELETE FROM npcs")
    assert "no longer saved" in refusal(await planning.tap(planning.gm, told, "Under preset:tuned"))


async def test_it_reads_what_people_type(planning):
    await planning.run(planning.gm, "npc save", name="Seven Sisters")
    for typed, read in {
        "troll x2": "Troll ×2",
        "Outlaws ×5": "Outlaw ×5",
        "a troll and five outlaws": "Troll, Outlaw ×5",
        " TROLL ,outlaw ": "Troll, Outlaw",
        "Troll and Outlaw": "Troll, Outlaw",
        "3 Troll": "Troll ×3",
        "Outlaw, Troll, 2 outlaws": "Outlaw ×3, Troll",
        "2 wolves": "Timber Wolf ×2",
        "Seven Sisters, Troll": "Seven Sisters, Troll",
    }.items():
        assert f"Against {read}\n" in text_of(await odds(planning, typed)), typed


async def test_it_refuses_what_it_cannot_be_sure_of(planning):
    for typed, words in {
        "Trol": "Did you mean “Troll”",
        "Troll, 2 dragons": "no saved or bestiary creature called “Dragon”",
        "Troll, Outlaws": "Outlaws",
        "Outlaws": "How many",
        "49 Outlaws": "at most 50",
        "Outlaw x0": "1 to 50",
        " , ": "Name the foes",
        "Troll, " * 900: "at most",
    }.items():
        assert words in refusal(await odds(planning, typed[:6000])), typed
    assert "against:" in refusal(await planning.run(planning.gm, "initiative odds"))


async def test_the_saved_figures_and_the_number_decide_it(planning):
    await planning.run(planning.gm, "npc save", name="Rat", hp=1, attack=-20)
    await planning.run(planning.gm, "npc save", name="Timber Wolf", hp=999, attack=20, weapon="1d4+90")
    assert title_of(await odds(planning, "Rat")) == "The players win 100% of the time"
    assert title_of(await odds(planning, "30 outlaws")) == "The players win 0% of the time"
    assert title_of(await odds(planning, "Timber Wolf")) == "The players win 0% of the time"


async def test_it_names_the_powers_that_it_left_unused(planning):
    for line in (
        "Fireball: 5d6 fire, Reflex 17 half, 2/day",
        "Cure: heals 1d8+5",
        "**Aim**: option, +2 attacks",
    ):
        await planning.run(planning.ann, "power add", line=line)
    told = text_of(await odds(planning, "3 Circuit Preachers"))
    (line,) = (line for line in told.splitlines() if line.startswith("Left unused: Cure, "))
    assert line.endswith("(Ada); Sermon, Bless, Cure light wounds (Circuit Preacher)")
    assert "Aim" in line and "Fireball" not in line and "an area holds 3" in told


async def test_a_stalemate_names_who_regenerates(planning, monkeypatch):
    monkeypatch.setattr(simulations, "FIGHTS", 2)
    await planning.run(planning.gm, "npc save", name="Troll", hp=1, attack=-20, weapon="1d2")
    await planning.run(
        planning.gm, "power add", line="Blood: always, regenerates 5 except fire", **{"as": "Troll"}
    )
    for player in planning.ann, planning.ben:
        await planning.run(player, "character edit", hp=999)
    told = text_of(await odds(planning, "Troll"))
    assert "Stalemate" in told and "Troll regenerates, and rises again unless fire damage" in told


async def test_spare_and_dead_characters_take_no_part(planning):
    await planning.character(planning.ann, "Cy")
    await planning.run(planning.gm, "hp", who="Bo", damage=99)
    told = text_of(await odds(planning, "Troll"))
    assert [name for name in ("Ada", "Bo", "Cy") if f"{name} · " in told] == ["Cy"]
    await planning.run(planning.gm, "hp", who="Cy", set=-1)
    assert "Every character in play is down" in refusal(await odds(planning, "Troll"))


async def test_it_needs_characters(game):
    await game.take_seat()
    assert "No characters" in refusal(await odds(game, "Timber Wolf"))


async def test_in_a_fight_it_takes_those_who_have_joined_and_none_of_its_npcs(planning):
    game = planning
    await game.start_fight()
    await game.run(game.gm, "initiative add", name="Giant", hp=999, attack=20, weapon="1d4+90")
    await game.run(game.gm, "npc save", name="Rat", hp=1, attack=-20)
    assert "Bo · " in text_of(await odds(game, "Rat"))
    await game.tap(game.ann, game.tracker, "Join")
    told = text_of(await odds(game, "Rat"))
    assert "win 100%" in told and "Ada · " in told and "Bo · " not in told and "take no part" in told


async def test_autocomplete_finishes_the_last_name(planning):
    game = planning
    await game.run(game.gm, "npc save", name="Smith and Wesson")
    for typed, first in {
        "": "Outlaw",
        "Troll, 5 outlaws": "Troll, Outlaw x5",
        "2x timb": "Timber Wolf x2",
        "Troll, smith": 'Troll, "Smith and Wesson"',
    }.items():
        assert (await game.suggest(game.gm, "initiative odds", "against", typed))[0] == first
        assert "of the time" in title_of(await odds(game, first))


async def test_a_player_learns_nothing_of_saved_npcs(planning):
    game = planning
    answers = {refusal(await odds(game, name, game.ann)) for name in ("Troll", "Trol", "Ogre", "Outlaws")}
    assert len(answers) == 1 and "Only a GM" in answers.pop()
    assert not await game.suggest(game.ann, "initiative odds", "against", "Tro")
