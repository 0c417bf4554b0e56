"""Untrained skills, conditions, Again, first aid, ranked asks and plain dice."""

import re

import pytest

from tests.game import refusal, text_of, title_of

PAIR, TWO_PAIR, NOTHING = "9H 9C 2D 4D KS", "8H 8C 3D 3S QS", "7H 5C 2S 4S JC"
WISE = "10 10 10 10 14 10"


async def forget(game, who):
    question = await game.run(who, "privacy forget-me")
    await game.tap(who, question, game.labels(question)[0])


@pytest.mark.parametrize(
    ("using", "words"),
    [
        ("listen", "Listen (Wisdom) +2: 6 cards"),
        ("Sense Motive · +2, from Wisdom", "Sense Motive (Wisdom) +2"),
        ("spot check", "Spot +5: 7 cards"),
        ("knowledge (arcana)", "Knowledge (arcana) (Intelligence) +0"),
        ("luck", "Luck is not on the sheet and is no skill I know, so it is +0"),
    ],
)
async def test_any_skill_can_be_used(game, using, words):
    await game.character(game.ann, "Ada", scores=WISE, skills="Spot +5")
    await game.stack(PAIR)
    assert words in text_of(await game.run(game.ann, "check", using=using))


async def test_slips_are_refused_and_a_missing_character_is_named(game):
    for slip, meant in {
        "Lisen": "Listen",
        "riding": "Ride",
        "Swimming": "Swim",
        "Dexterty": "Dexterity",
    }.items():
        assert f"Did you mean “{meant}”" in refusal(await game.run(game.ann, "check", using=slip))
    assert "not an ability" in refusal(await game.run(game.ann, "check", using="15"))
    assert "no character here, so Listen is +0" in text_of(await game.run(game.ann, "check", using="listen"))
    assert await game.suggest(game.ann, "check", "using", "tink") == ["Tinkering"]


async def test_conditions_count_in_checks_saves_and_asks(fight):
    await fight.run(fight.gm, "condition", who="Ada", name="shaken")
    await fight.run(fight.gm, "condition", who="Ada", name="cover")
    await fight.stack(f"{PAIR} {TWO_PAIR} 10H QC")
    said = text_of(await fight.run(fight.ann, "check", using="Spot"))
    assert "shaken −2 = −2: 5 cards · shaken did not change the hand" in said and "cover" not in said
    assert "shaken −2, cover +2 = +0" in text_of(await fight.run(fight.ann, "check", using="ref"))
    assert title_of(await fight.run(fight.ann, "blackjack-save", dc="18", auto=True)).startswith(
        "Success: 18"
    )
    ask = await fight.run(fight.gm, "ask", who="players", using="listen")
    assert "Ada: Listen (Wisdom) +0, shaken −2 = −2" in text_of(ask)


async def test_again_uses_the_tappers_sheet_and_outlives_the_first_player(game):
    await game.character(game.ann, "Ada", skills="Spot +6")
    await game.character(game.ben, "Bo", scores=WISE)
    await game.stack(f"{PAIR} 2H 3H 5H 6H {TWO_PAIR}")
    first = await game.run(game.ann, "check", using="spot", dc="15", bonus=2, label="Zebra")
    await game.restart()
    second = await game.tap(game.ben, first, "Again")
    assert text_of(second).startswith("Bo · Zebra") and text_of(first).startswith("Ada")
    assert "(DC 15)" in text_of(second) and "Spot (Wisdom) +2, bonus +2 = +4" in text_of(second)
    await forget(game, game.ann)
    assert "no longer in the history" in refusal(await game.tap(game.ben, first, "Again"))
    assert text_of(await game.tap(game.ben, second, "Again")).startswith("Bo · Spot")
    assert "Zebra" not in "".join(game.dump())
    assert game.labels(await game.run(game.ben, "check", secret=True)) == ["Reveal"]


async def test_first_aid(fight):
    await fight.run(fight.gm, "hp", who="Bo", set=-3)
    assert "both sides" in refusal(await fight.run(fight.ben, "check", using="Heal", against="Bo"))
    assert "always DC 15" in refusal(await fight.run(fight.ann, "check", using="Heal", against="Bo", dc="5"))
    assert "secret" in refusal(await fight.run(fight.ann, "check", using="Heal", against="Bo", secret=True))
    await fight.stack(f"{PAIR} {TWO_PAIR}")
    failed = await fight.run(fight.ann, "check", using="heal", against="bo")
    assert "Bo is still dying" in text_of(failed)
    assert "Bo is stable" in text_of(await fight.tap(fight.ann, failed, "Again"))
    assert "stable" in text_of(fight.tracker)
    assert "stable, not dying" in refusal(await fight.tap(fight.ann, failed, "Again"))
    await fight.run(fight.gm, "undo")
    assert "dying" in text_of(fight.tracker)


async def test_an_ask_with_no_dc_ranks_the_hands(fight):
    await fight.stack(f"{NOTHING} {PAIR} {TWO_PAIR} 9S 9D 2C 4C KC")
    ask = await fight.run(fight.gm, "ask", using="Luck")
    await fight.tap(fight.gm, ask, "GM: draw for the rest")
    places = re.findall(r"(?m)^(\d\w\w) (.*?) (?:\(by a GM\) )?\[", text_of(ask))
    assert places == [("1st", "Ada"), ("2nd", "Bo"), ("2nd", "Bandit 2"), ("4th", "Bandit 1")]
    assert "Luck is no skill I know" in text_of(ask)


async def test_a_roll_adds_up_and_leaves_the_deck_alone(game):
    result = await game.run(game.ann, "roll", dice="4d6kh3 x 10 - 1d4 + 2", label="Loot")
    _, _, six, four, _ = text_of(result).split("\n")
    kept = [int(face) for face in six.split()[1:] if "~" not in face]
    total = sum(kept) * 10 - int(four.split()[1]) + 2
    assert len(kept) == 3 and title_of(result).endswith(f"= {total}")
    assert f"Ann rolled {total}" in text_of(await game.run(game.ann, "history show"))
    assert not game.sql("SELECT 1 FROM shuffles")
    assert "2d6" in refusal(await game.run(game.ann, "roll", dice="lots"))


@pytest.mark.parametrize("dice", ["100d10000kh1", "+".join(["d6"] * 30)])
async def test_the_largest_secret_rolls_are_revealed_whole(game, dice):
    secret = await game.run(game.ann, "roll", dice=dice, secret=True)
    assert re.search(r"= \d+$", title_of(secret)) and "more" not in text_of(secret)
    assert "Ann" not in game.seen_by(game.ben)
    await game.tap(game.ann, secret, "Reveal")
    assert title_of(secret) in game.seen_by(game.ben)


async def test_a_figure_on_the_sheet_never_passes_for_an_unknown_skill(game):
    await game.character(game.ann, "Ada", initiative=5, attack=7)
    for using in ("initiative", "Init"):
        await game.stack(PAIR)
        assert "Initiative +5: 7 cards" in text_of(await game.run(game.ann, "check", using=using))
    for using in ("attack", "Melee", "ranged attack roll", "AC", "level check"):
        assert "is not an ability, save or skill" in refusal(await game.run(game.ann, "check", using=using))


async def test_first_aid_is_never_taken_for_an_opposed_check(fight):
    async def aid(hp, using):
        await fight.run(fight.gm, "hp", who="Bo", set=hp)
        return refusal(await fight.run(fight.ann, "check", using=using, against="Bo"))

    assert "Bo is up, not dying" in await aid(5, "Heal")
    assert "Bo is disabled, not dying" in await aid(0, "Heal")
    assert "try using:Heal" in await aid(-3, "first aid")


async def test_first_aid_again_does_not_pass_to_a_namesake(game):
    await game.character(game.ann, "Ada")
    await game.character(game.ben, "Doc")
    await game.character(game.cat, "Doc Vesper")
    await game.run(game.ben, "hp", set=-3)
    await game.run(game.cat, "hp", set=-3)
    await game.stack(PAIR)
    failed = await game.run(game.ann, "check", using="Heal", against="Doc")
    await game.run(game.ben, "character edit", rename="Bo")
    assert "has a new name" in refusal(await game.tap(game.ann, failed, "Again"))


async def test_a_secret_challenge_does_not_wait_for_a_player_who_cannot_see_it(fight):
    called = await fight.run(fight.gm, "check", as_="Bandit 1", using="Hide", against="Ada", secret=True)
    assert "Only you see this, so pick what Ada answers with" in text_of(called)
