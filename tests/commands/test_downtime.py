"""Counters, rest and lending."""

from dataclasses import replace

from bot.store import weapon_rows
from tests.game import refusal, text_of
from tests.properties.replies import confirm, history


async def test_a_counter_from_start_to_removal(game):
    await game.character(game.ann, "Ada")

    async def count(name="dollars", **options):
        return await game.run(game.ann, "counter", name=name, **options)

    assert "no counter" in refusal(await count(add=-1))
    assert text_of(await count("Dollars", set=1200)) == "Ada: Dollars 1,200 (a new counter)."
    assert "Dollars 1,200 → 1,205" in text_of(await count("dollar", add=5))
    assert "has only 1,205" in refusal(await count(add=-2000))
    assert "no maximum" in refusal(await count(refill=True))
    assert "not both" in refusal(await count(set=1, add=1))
    assert "1,205 → 10/10 (1,195 more did not fit)" in text_of(await count(max=10))
    assert "at its maximum" in refusal(await count(add=1))
    assert "10/10 → 11" in text_of(await count(max=0, add=1))
    assert (await game.suggest(game.ann, "counter", "name"))[0] == "Dollars"
    assert "removed (it was 11)" in text_of(await count(remove=True))
    await game.run(game.ann, "undo")
    assert text_of(await count()) == "Ada: Dollars 11."
    assert "Counters Dollars 11" in text_of(await game.run(game.ben, "character show", name="Ada"))


async def test_a_gm_changes_everyones_and_says_who_could_not_pay(fight):
    game = fight
    await game.run(game.gm, "counter", name="Chips", add=2, who="players")
    await game.run(game.ben, "counter", name="Chips", add=-1)
    paid = text_of(await game.run(game.gm, "counter", name="chips", add=-2, who="players"))
    assert "Ada: Chips 2 → 0." in paid and "No change: Bo" in paid and "has only 1" in paid


async def test_an_npcs_count_is_the_gms_secret(fight):
    game = fight
    own = await game.run(game.gm, "counter", name="Loot", set=777, who="Bandit 1")
    assert own.response.ephemeral and "Loot 777" in text_of(own)
    assert "Bandit 1: changed" in text_of(
        await game.run(game.gm, "counter", name="Loot", add=1, who="players, NPCs")
    )
    seen = game.seen_by(game.ann) + str([list(row.values()) for row in await history(game, game.ann)])
    assert "Loot 777" not in seen and "Loot 1" in seen


async def test_a_rest_says_who_regained_what_and_who_did_not(game):
    await game.run(game.gm, "table gm")
    assert "no characters" in refusal(await game.run(game.gm, "rest"))
    await game.character(game.ann, "Spare")
    await game.character(game.ann, "Ada", "Revolver", level=2)
    await game.character(game.ben, "Bo")
    await game.character(game.cat, "Cy")
    await game.run(game.gm, "hp", who="Ada, Spare", damage=7)
    await game.run(game.gm, "hp", who="Bo", damage=12)
    await game.run(game.ann, "counter", name="Luck", set=1, max=3, refill=True)
    await game.bot.db.write(
        lambda db: weapon_rows.save(db, 1, replace(weapon_rows.load(db, 1).weapon, spent=2))
    )
    assert text_of(await game.run(game.gm, "rest", days=2)).splitlines() == [
        "GM called 2 days of rest.",
        "Ada (7/10 HP) regained 4 hit points; reloaded Revolver; refilled Luck +2.",
        "Bo (−2/10 HP, dying) can't heal by rest until made stable.",
        "Nothing to regain: Cy.",
    ]
    assert (await game.bot.db.read(lambda db: weapon_rows.load(db, 1))).weapon.spent == 0
    await game.run(game.gm, "undo")
    assert (await game.bot.db.read(lambda db: weapon_rows.load(db, 1))).weapon.spent == 2
    assert "Spare (4/10 HP) regained 1 hit point." in text_of(await game.run(game.gm, "rest", who="Spare"))


async def test_no_one_rests_in_a_fight(fight):
    game = fight
    assert "End it first" in refusal(await game.run(game.gm, "rest"))
    assert "High Noon" in refusal(await game.run(game.gm, "rest", at=game.channel))
    await game.character(game.cat, "Cy")
    assert "did not rest: Ada, Bo" in text_of(await game.run(game.gm, "rest", at=game.channel))


async def test_a_loan(game):
    async def plays(who):
        return text_of(await game.run(who, "check")).split(" ·")[0]

    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada")
    await game.character(game.ben, "Bo")
    assert "own" in refusal(await game.run(game.ann, "character lend", to=game.ann))
    assert "Cat now plays Ada" in text_of(await game.run(game.ann, "character lend", to=game.cat))
    assert await plays(game.cat) == "Ada (by Cat)"
    assert "earlier loan" in text_of(await game.run(game.ann, "character lend", to=game.ben))
    assert (await plays(game.cat), await plays(game.ben)) == ("Cat", "Bo")
    assert await game.suggest(game.ben, "character use", "name") == ["Ada", "Bo"]
    await game.run(game.ben, "character use", name="Ada")
    assert await plays(game.ben) == "Ada (by Ben)"
    assert "Nothing to regain: Ada, Bo" in text_of(await game.run(game.gm, "rest"))
    assert refusal(await game.run(game.ben, "character delete", name="Ada"))
    assert text_of(await game.run(game.ann, "character reclaim")) == "Ann took Ada back."
    assert await plays(game.ben) == "Bo"
    await game.run(game.ann, "character lend", to=game.ben)
    assert await plays(game.ben) == "Bo"
    assert "Ben handed Ada back to Ann" in text_of(await game.run(game.ben, "character reclaim"))
    assert "borrowed none" in refusal(await game.run(game.ben, "character reclaim"))


async def test_a_borrower_takes_the_turn_and_the_ping(fight):
    game = fight
    await game.run(game.ben, "character lend", to=game.cat)
    turn = await game.tap(game.ann, game.controls, "Next")
    assert game.up == "Bo" and f"<@{game.cat.id}>" in text_of(game.controls), text_of(turn)
    await game.tap(game.cat, game.controls, "Next")
    assert game.up == "Bandit 1"


async def test_a_borrower_keeps_the_weapons_and_can_be_forgotten(game):
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Ada", "Revolver")
    await game.character(game.ben, "Bo")
    await game.run(game.ann, "character lend", to=game.ben)
    await game.run(game.ben, "character use", name="Ada")
    await game.run(game.ben, "counter", name="Rope", set=2)
    assert "only lent" in refusal(await game.run(game.ben, "weapon give", weapon="Revolver", to="Bo"))
    assert refusal(await game.run(game.ben, "weapon remove", weapon="Revolver"))
    await confirm(game, game.ben, await game.run(game.ben, "privacy forget-me"))
    assert not [line for line in game.dump() if str(game.ben.id) in line]
    sheet = text_of(await game.run(game.ann, "character show"))
    assert "Rope 2" in sheet and "Lent" not in sheet


async def test_a_gap_inside_a_range_of_names_is_not_taken_for_an_ac(fight):
    refused = refusal(await fight.run(fight.gm, "counter", name="XP", add=1, who="Bandits 1-9"))
    assert refused == "No one here is called “Bandit 3”. Give a range without 3."


async def test_part_of_a_name_means_the_same_counter_whatever_is_done(table):
    game = table
    await game.run(game.ann, "counter", name="Fate chips", set=3)
    assert "Fate chips 3 → 2" in text_of(await game.run(game.ann, "counter", name="fate", add=-1))
    assert "Fate chips 2 → 3" in text_of(await game.run(game.ann, "counter", name="fate", add=1))
    assert "has Fate chips" in refusal(await game.run(game.ann, "counter", name="fate", set=50))
    assert "Fate 50 (a new counter)" in text_of(await game.run(game.ann, "counter", name="“Fate”", set=50))


async def test_everyone_gives_a_counter_to_characters_only(fight):
    game = fight
    given = text_of(await game.run(game.gm, "counter", name="XP", add=100, who="everyone"))
    assert "Ada: XP 100" in given and "Bo: XP 100" in given and "Bandit" not in given
    assert "Bandit 2" in text_of(
        await game.run(game.gm, "counter", name="XP", add=1, who="everyone, Bandit 2")
    )
