"""Adding powers, and using them by command, from a turn and from a sheet."""

import pytest

from tests.commands.looking import end_turns
from tests.commands.test_turn_controls import MISS, PAIR, hp_of, more
from tests.game import refusal, text_of

FIREBALL = "Fireball: 5d6 fire, Reflex 17 half, 2/day"
TRIPS = "QS QH QD 2C 5S"


async def add(game, *lines, who=None, **options):
    for line in lines:
        result = await game.run(who or game.ann, "power add", line=line, **options)
    return result


async def test_a_power_is_said_back_in_plain_words(table):
    added = await add(table, FIREBALL)
    assert "15 fire damage; Reflex 17 for half; twice a day" in text_of(added)
    assert not added.response.ephemeral
    assert "takes the place" in text_of(await add(table, "FIREBALL: 6d6 fire, Reflex 17 half"))
    assert "no longer has FIREBALL" in text_of(await table.run(table.ann, "power remove", name="fireball"))


async def test_an_npcs_power_is_private_and_a_saved_one_keeps_it(table):
    await table.run(table.gm, "npc save", name="Hag", hp=20)
    added = await add(table, "Hex: Will 14 negates, shaken", who=table.gm, as_="Hag")
    assert added.response.ephemeral and "Hex" not in table.seen_by(table.ann)
    assert "Hex" in text_of(await table.run(table.gm, "npc show", name="Hag"))


async def test_two_picks_cast_a_spell_and_one_undo_takes_it_back(fight):
    await add(fight, FIREBALL)
    assert fight.choices(fight.controls, "More…")[0] == "Fireball · 2 of 2 left"
    await more(fight, "Fireball")
    assert fight.choices(fight.controls, "on whom?")[:3] == ["All the enemies", "Bandit 1", "Bandit 2"]
    await fight.stack(f"{MISS} {TRIPS}")
    cast = text_of(await fight.tap(fight.ann, fight.controls, "on whom?", "All the enemies"))
    assert "15 fire damage, Reflex 17 for half" in cast and "1 of 2 left today" in cast
    assert "fails" in cast and "saves" in cast
    assert (await hp_of(fight, "Bandit 1"), await hp_of(fight, "Bandit 2")) == (22, 30)
    assert fight.labels(fight.controls)[0].startswith("Attack with")

    await fight.run(fight.gm, "undo")
    assert (await hp_of(fight, "Bandit 1"), await hp_of(fight, "Bandit 2")) == (37, 37)
    assert fight.choices(fight.controls, "More…")[0] == "Fireball · 2 of 2 left"


async def test_a_picked_power_stays_picked_when_the_turn_is_redrawn(fight):
    await add(fight, "Cure: heals 1d8+5")
    await more(fight, "Cure")
    await fight.run(fight.gm, "hp", who="Bo", damage=12)
    assert fight.labels(fight.controls)[0] == "Cure: on whom?"
    await more(fight, "Back to attacking")
    assert fight.labels(fight.controls)[0].startswith("Attack with")


async def test_a_player_blesses_the_party_with_no_gm(fight):
    await add(fight, "Bless")
    await more(fight, "Bless")
    blessed = text_of(await fight.tap(fight.ann, fight.controls, "on whom?", "The party"))
    assert "Ada" in blessed and "Bo" in blessed and "Bandit" not in blessed
    await fight.stack(f"{PAIR} 3C")
    assert "Bless" in text_of(await fight.tap(fight.ann, fight.controls, "Attack with", "Bandit 1"))


async def test_options_are_picked_together_and_stay_on(fight):
    await add(fight, "Sneak attack", "Aim: option, +2 damage")
    await more(fight, "Several options")
    await fight.tap(fight.ann, fight.controls, "Which options", "Sneak attack", "Aim")
    assert "Sneak attack, Aim" in fight.labels(fight.controls)[0]
    await more(fight, "Aim · on")
    assert fight.labels(fight.controls)[0] == "Attack with Revolver, Sneak attack…"


async def test_with_is_for_one_attack(fight):
    await add(fight, "Sneak attack")
    await fight.stack(PAIR)
    await fight.run(fight.ann, "attack", target="Bandit 1", with_="sneak attack")
    await fight.stack(PAIR)
    await fight.run(fight.ann, "attack", target="Bandit 2")
    assert await hp_of(fight, "Bandit 2") - await hp_of(fight, "Bandit 1") == 9


async def test_a_turn_with_40_powers_keeps_its_three_rows(fight):
    await add(fight, *(f"Spell {number}: {number}d4 fire" for number in range(1, 41)))
    assert len(fight.stored(fight.controls).components) == 3
    await more(fight, "All the powers")
    await fight.tap(fight.ann, fight.controls, "Pick a power", "More powers")
    await fight.tap(fight.ann, fight.controls, "Pick a power", "Spell 40")
    assert len(fight.stored(fight.controls).components) == 3
    assert "80 fire damage" in text_of(await fight.tap(fight.ann, fight.controls, "on whom?", "Bandit 1"))


async def test_a_sheet_heals_anyone_outside_a_fight_and_harms_no_one_else(table):
    await add(table, "Cure: heals 1d8+5, 1/day", "Zap: 1d6 electricity")
    await table.run(table.ben, "hp", who="Bo", damage=12)
    sheet = await table.run(table.ann, "character show")
    await table.tap(table.ann, sheet, "Use a power", "Cure")
    await table.tap(table.ann, sheet, "on whom?", "Bo")
    assert "17/20" in text_of(await table.run(table.ben, "character show"))
    assert "no uses of Cure left" in refusal(await table.tap(table.ann, sheet, "Use a power", "Cure"))
    assert "only Bo's player or a GM" in refusal(
        await table.run(table.ann, "power use", name="Zap", targets="Bo")
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "Trap: 2d6 fyre", "targets": "Bo"}, "fyre"),
        ({"name": "Ray", "targets": "Bandit 1"}, "no such counter"),
        ({"name": "Fireball", "targets": "Zed"}, "Zed"),
        ({"name": "Fireball"}, "Add targets"),
        ({"name": "Scroll: 2d6 fire, 1/day", "targets": "Bo"}, "just this once"),
    ],
)
async def test_a_bad_use_is_refused_before_a_card_moves(fight, options, cause):
    await add(fight, FIREBALL, "Ray: ranged touch, 4d6 fire, costs Slots")
    before = fight.dump()
    assert cause in refusal(await fight.run(fight.ann, "power use", **options))
    assert fight.dump() == before


async def test_a_common_power_is_found_by_its_name_in_the_books_or_the_nearest_is_named(table):
    assert "Two-weapon fighting: −2 on attacks" in text_of(await add(table, "two weapon fighting"))
    assert "Mage armor: +4 AC" in text_of(await add(table, "MAGE ARMOR"))
    assert "Did you mean Fireball?" in refusal(await add(table, "firebal"))
    assert "“Knock” is not one of the common powers. Any other" in refusal(await add(table, "Knock"))


async def test_an_npcs_blackjack_score_is_not_taken_for_its_total(fight):
    await fight.run(fight.gm, "table settings", saves="blackjack")
    await fight.run(fight.gm, "initiative add", name="Imp", saves=2)
    await fight.stack("10S 5H")
    used = await fight.run(fight.gm, "power use", name="Trap: 2d6 fire, Reflex 17 half", targets="Imp")
    assert "15 before bonus, saves" in text_of(used)


async def test_a_line_that_is_used_once_reaches_all_who_are_named_unless_it_sets_a_limit(fight):
    await fight.run(fight.gm, "power use", name="Gas: 3 acid", targets="Ada, Bo")
    assert await hp_of(fight, "Bo") == 17
    limited = await fight.run(fight.gm, "power use", name="Dart: 1 target, 3 acid", targets="Ada, Bo")
    assert "takes one target" in refusal(limited)


async def test_under_blackjack_a_player_plays_their_own_save(fight):
    await fight.run(fight.gm, "table settings", saves="blackjack")
    await fight.stack("10S 5H")
    line = "Trap: 4d6 fire, Reflex 17 half, shaken"
    assert "has a save to play" in text_of(await fight.run(fight.gm, "power use", name=line, targets="Bo"))
    ask = fight._with("answer")[-1]
    await fight.tap(fight.ben, ask, "Bo")
    assert await hp_of(fight, "Bo") == 20
    assert "fails, 12 damage, shaken" in text_of(await fight.tap(fight.ben, ask, "Stand: Bo"))
    assert await hp_of(fight, "Bo") == 8
    await fight.run(fight.gm, "undo")
    assert await hp_of(fight, "Bo") == 20


async def test_a_turn_in_which_a_power_was_used_is_not_delayed(fight):
    await add(fight, "Cure: heals 1d8+5")
    await fight.run(fight.ann, "power use", name="Cure")
    assert not {"Delay", "Refocus"} & set(fight.choices(fight.controls, "More…"))
    assert "has used a power" in refusal(await fight.run(fight.ann, "initiative delay"))
    await fight.tap(fight.ann, fight.controls, "Next")
    assert "Delay" in fight.choices(fight.controls, "More…")
    await fight.run(fight.gm, "initiative back")
    assert "Delay" not in fight.choices(fight.controls, "More…")


@pytest.mark.parametrize(("has_acted", "next_up"), [(False, "Ada"), (True, "Bo")])
async def test_one_round_from_a_power_is_the_turn_under_way_unless_it_was_played(fight, has_acted, next_up):
    if has_acted:
        await fight.run(fight.ann, "power use", name="Cure: heals 1d8+5")
    await fight.run(fight.gm, "power use", name="Glyph: stunned, 1 round", targets="Ada", as_="Bandit 1")
    assert fight.up == "Bo"
    assert (await end_turns(fight, 3))[-1] == next_up


async def test_a_crowd_is_told_which_hand_a_save_needed(fight):
    result = await fight.run(fight.gm, "power use", name="Gas: 1d6 acid, Reflex 17 half", targets="everyone")
    assert "a save needed three of a kind (DC 17)" in text_of(result)
