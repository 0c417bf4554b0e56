"""A name means whom or what the person meant, or the bot asks."""

import pytest

from tests.commands.looking import PAIR, hurt_npcs, npcs_in_fight, refused, sheet, weapons
from tests.game import text_of
from tests.properties.replies import confirm, inputs_of, is_bare, items_of, messages_of, press, said


async def test_healing_all_players_reaches_the_dying(fight):
    await fight.run(fight.gm, "hp", who="Bo", set=-2)
    await fight.run(fight.gm, "hp", who="all players", heal=3)
    assert sheet(fight, "Bo")["wounds"] == 19


async def test_healing_a_gang_reaches_those_who_are_out(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", damage=99)
    await fight.run(fight.gm, "hp", who="Bandits", heal=3)
    assert npcs_in_fight(fight)["Bandit 1"]["hp"] == 3


async def test_removing_a_gang_reaches_those_who_are_out(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", damage=99)
    await fight.run(fight.gm, "initiative remove", who="Bandits")
    assert not npcs_in_fight(fight)


@pytest.mark.parametrize("who", ["all players", "everyone"])
async def test_outside_a_fight_everyone_is_the_characters_in_play(table, who):
    await table.character(table.ann, "Spare")
    await table.run(table.ann, "character use", name="Ada")
    await table.run(table.gm, "hp", who=who, damage=3)
    assert [sheet(table, name)["wounds"] for name in ("Ada", "Bo", "Spare")] == [3, 3, 0]


async def test_outside_a_fight_whoever_is_down_is_asked_only_by_name(table):
    await table.run(table.gm, "hp", who="Bo", set=-10)
    labels = table.labels(await table.run(table.gm, "ask"))
    assert "Ada" in labels and "Bo" not in labels
    assert "Bo" in table.labels(await table.run(table.gm, "ask", who="Bo"))


@pytest.mark.parametrize(("targets", "count"), [("Thug 1, 2, 3", 3), ("Thug 1 and 2", 2), ("Thugs 1-3", 3)])
async def test_a_run_of_numbers_means_those_thugs(fight, targets, count):
    await fight.run(fight.gm, "initiative add", name="Thug", count=4, hp=50)
    await fight.stack(PAIR)
    await fight.run(fight.ann, "blast", weapon="Dynamite", targets=targets)
    assert hurt_npcs(fight) == [f"Thug {number + 1}" for number in range(count)]


@pytest.fixture
async def goblin(fight):
    await fight.run(fight.gm, "initiative add", name="Goblin", ac="15", hp=50)
    return fight


@pytest.mark.parametrize(("cards", "hurt"), [(PAIR, []), ("9H 9C 4S 4D KS", ["Goblin"])])
async def test_goblin_1_is_the_lone_goblin_at_its_own_ac(goblin, cards, hurt):
    await goblin.stack(cards)
    assert "AC 15" in said(await goblin.run(goblin.ann, "attack", target="Goblin 1"))
    assert hurt_npcs(goblin) == hurt


async def test_in_a_fight_a_number_never_silently_replaces_a_known_ac(goblin):
    await goblin.stack(PAIR)
    result = await goblin.run(goblin.ann, "attack", target="Goblin 3")
    assert not hurt_npcs(goblin) or "AC 15" in said(result)


async def test_outside_a_fight_numbered_targets_are_asked_for_their_acs(table):
    assert "AC" in await refused(
        table, table.ann, "suppress", weapon="Gatling gun", targets="Bandit 1, Bandit 2"
    )


async def test_a_weapon_given_twice_is_still_one(table):
    await table.run(table.ann, "weapon equip", weapon="Carbine")
    await table.run(table.ann, "weapon give", weapon="Carbine", to="Bo")
    await refused(table, table.ann, "weapon give", weapon="Carbine", to="Bo")
    assert weapons(table, table.ann) == [] and [weapon[0] for weapon in weapons(table, table.ben)] == [
        "Carbine"
    ]


async def test_only_a_gm_makes_a_weapon_by_giving_it(table):
    await refused(table, table.ann, "weapon give", weapon="Musket", to="Bo")
    await table.run(table.gm, "weapon give", weapon="Musket", to="Bo")
    assert [weapon[0] for weapon in weapons(table, table.ben)] == ["Musket"]


@pytest.fixture
async def musket(table):
    """Ada holds the table's only Musket, and it is broken."""
    await table.run(table.ann, "weapon equip", weapon="Musket")
    await table.stack("2S 9D")
    await table.run(table.ann, "attack", ac="10", reliability=2)
    assert weapons(table, table.ann) == [("Musket", True, True)]
    return table


async def test_the_gm_repairs_the_musket_that_is_held(musket):
    await musket.run(musket.gm, "weapon repair", weapon="Musket")
    assert weapons(musket, musket.ann) == [("Musket", True, False)]


async def test_the_gm_removes_the_musket_that_is_held(musket):
    question = await musket.run(musket.gm, "weapon remove", weapon="Musket")
    assert not is_bare(question), said(question)
    await confirm(musket, musket.gm, question)
    assert weapons(musket, musket.ann) == []


async def test_the_gm_gives_the_musket_that_is_held(musket):
    await musket.run(musket.gm, "weapon give", weapon="Musket", to="Bo")
    assert weapons(musket, musket.ann) == []
    assert [(name, broken) for name, _, broken in weapons(musket, musket.ben)] == [("Musket", True)]


async def test_the_gm_is_shown_the_musket_that_is_held(musket):
    text = said(await musket.run(musket.gm, "weapon show", weapon="Musket"))
    assert "Ada" in text and "broken" in text.lower()


async def test_only_one_weapon_is_equipped_after_making_a_character(game):
    await game.run(game.ann, "weapon equip", weapon="Revolver")
    await game.character(game.ann, "Ada")
    await game.run(game.ann, "weapon add", name="Club", stats="1d6")
    assert text_of(await game.run(game.ann, "weapon list")).count("equipped") == 1


async def test_a_dealt_character_whose_name_was_taken_is_kept_under_another(game):
    await game.stack("2H 4C 6D 8S 10H QC")
    draft = await game.run(game.ann, "character create", name="Ada", method="random")
    await game.tap(game.ann, draft, "Place the rest in order")
    await game.tap(game.ann, draft, "+1 Str")
    await game.character(game.ben, "Ada")
    offer = await game.tap(game.ann, draft, "Keep")

    # The offer may be a form, a button, or a free name taken at once.
    for _ in range(3):
        if game.sql("SELECT 1 FROM characters WHERE owner_id = ?", game.ann.id):
            break
        if offer.modal:
            offer = await game.ann.submit_modal(offer, {next(inputs_of(offer.modal))["custom_id"]: "Eve"})
        else:
            shown = [game.stored(message) for message in messages_of(offer) if game.labels(message)]
            assert shown, said(offer)
            offer = await press(game.ann, shown[0], items_of(shown[0])[0])
    ((name,),) = game.sql("SELECT name FROM characters WHERE owner_id = ?", game.ann.id)
    assert name != "Ada" and sheet(game, name)["scores"] == [7, 8, 10, 12, 14, 16]


@pytest.mark.parametrize(
    ("name", "made"),
    [("3 goblins", ["goblin 1", "goblin 2", "goblin 3"]), ("Al, Bea, Cy", ["al", "bea", "cy"])],
)
async def test_several_npcs_in_one_name_are_several(game, name, made):
    await game.start_fight()
    await game.run(game.gm, "initiative add", name=name)
    assert [name.lower() for name in npcs_in_fight(game)] == made


@pytest.fixture
async def crowd(fight):
    for name, count in [("Doc Vesper", 1), ("Goblin", 1), ("Thug", 2), ("Wolf", 2), ("O'Hara", 1)]:
        await fight.run(fight.gm, "initiative add", name=name, count=count)
    return fight


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Doc", ["Doc Vesper"]),
        ("the goblin", ["Goblin"]),
        ("Thug #2", ["Thug 2"]),
        ("Wolves", ["Wolf 1", "Wolf 2"]),
        ("O’Hara", ["O'Hara"]),
        ("O`Hara", ["O'Hara"]),
        ("O´Hara", ["O'Hara"]),
        ("“Goblin”", ["Goblin"]),
        ("«Goblin»", ["Goblin"]),
    ],
)
async def test_a_name_is_accepted_where_only_one_thing_fits(crowd, typed, meant):
    result = await crowd.run(crowd.gm, "hp", who=typed, damage=1)
    assert hurt_npcs(crowd) == meant, said(result)


async def test_part_of_a_name_that_fits_two_is_refused(crowd):
    await crowd.run(crowd.gm, "initiative add", name="Doc Holliday")
    await refused(crowd, crowd.gm, "hp", who="Doc", damage=1)


async def test_the_party_is_the_players(fight):
    await fight.run(fight.gm, "hp", who="the party", damage=1)
    assert [sheet(fight, name)["wounds"] for name in ("Ada", "Bo")] == [1, 1] and not hurt_npcs(fight)


@pytest.mark.parametrize(
    ("command", "option"), [("character show", "name"), ("check", "as_"), ("hp", "who"), ("ask", "who")]
)
async def test_every_command_reads_a_name_alike(table, command, option):
    await table.character(table.cat, "Doc Vesper")
    extra = {"damage": 1} if command == "hp" else {}
    result = await table.run(table.gm, command, **{option: "doc"}, **extra)
    assert not is_bare(result) and "Doc Vesper" in said(result), said(result)


@pytest.mark.parametrize(
    ("using", "meant", "bonus"),
    [
        ("int", "Intelligence", "+1"),
        ("Will save", "Will", "+3"),
        ("Spot check", "Spot", "+4"),
        ("knowledge arcana", "Knowledge (arcana)", "+6"),
    ],
)
async def test_what_a_check_uses_is_read_as_people_say_it(table, using, meant, bonus):
    skills = "Intimidate +8, Spot +4, Knowledge (arcana) +6"
    await table.run(table.ann, "character edit", intelligence=12, will=3, skills=skills)
    result = await table.run(table.ann, "check", using=using)
    assert not is_bare(result), said(result)
    assert meant in said(result) and bonus in said(result) and "Intimidate" not in said(result)


async def test_a_dc_is_read_with_its_save_before_it(table):
    result = await table.run(table.ann, "check", dc="Reflex DC 15")
    assert not is_bare(result) and "DC 15" in said(result), said(result)
