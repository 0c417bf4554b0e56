"""Full attacks, More…, damage reduction, ammunition and card-built weapons, from a turn's controls."""

import re

import pytest

from bot.game.fights.plans import PLAIN, Plan
from bot.rules.fights.fight import TURNS_REMEMBERED, Mode, Setup
from bot.ui.taps import Tap, TurnTap
from bot.ui.text import PIECES, pieces
from tests.game import refusal, text_of, title_of
from tests.who_may.attacks import with_refocus_button

PAIR, PAIR_2, MISS = "9H 9C 2D 4D KS", "8H 8C 3D 5D QS", "7H 6C 2H 4H JS"


async def more(game, choice, who=None):
    return await game.tap(who or game.ann, game.controls, "More…", choice)


async def fire(game, cards, menu, *targets, who=None):
    await game.stack(cards)
    return await game.tap(who or game.ann, game.controls, menu, *targets)


async def hp_of(game, name):
    view = text_of(await game.run(game.gm, "initiative show", full=True))
    return int(re.search(rf"{name}\b[^\n]*?(\d+)/\d+", view)[1])


async def history(game):
    return text_of(await game.run(game.ben, "history show"))


async def up_next(game, name, **figures):
    await game.stack("KS KH 8D 8S 2H")
    await game.run(game.gm, "initiative add", name=name, **figures)
    return await game.run(game.gm, "initiative next")


@pytest.mark.parametrize(
    "plan",
    [
        PLAIN,
        Plan(distance=0),
        Plan(mode=Mode.SPREAD, setup=Setup(modifier=-4), picking_adjacent=True, afresh=True),
        Plan(
            setup=Setup(full=True, nonlethal=True, ignores_dr=True),
            distance=17.25,
            adjacent_ids=tuple(range(990, 1000)),
        ),
    ],
)
def test_a_plan_fits_an_id_and_comes_back_whole(plan):
    assert Plan.of(plan.numbers) == plan
    assert all(len(tap.id(10**13, 10**13, 1, *plan.numbers)) <= 100 for tap in (Tap.TARGETS, TurnTap.INCHES))


async def test_a_result_reads_at_a_glance(fight):
    result = await fire(fight, "9H 9C 2D 2S KS", "Attack with", "Bandit 2")
    assert text_of(result).split("\n")[:7] == [
        "Ada · Revolver → Bandit 2",
        "Hit for 13 damage",
        "[9H] [9C] [2D] [2S] [KS]",
        "Two pair, nines and twos, against a pair (AC 10)",
        "Bandit 2 is now hurt",
        "1 rank over",
        "1d8+1 19-20/x2, dice at half: 1 × 4 + 1 = 5 · then 5 + 1 rank × 8 = 13",
    ]
    marks = [line.split()[0] for line in result.response.embeds[0].description.split("\n")]
    assert (marks[0], marks[-2:]) == ("##", ["-#", "-#"]) and len(fight.stored(result).components) == 3


async def test_more_sets_the_next_attack_and_again_repeats_it(fight):
    before = fight.dump()
    await more(fight, "−2")
    await more(fight, "Nonlethal")
    assert fight.labels(fight.controls)[0] == "Attack with Revolver, −2, nonlethal…"
    assert fight.dump() == before
    await fight.restart()
    first = await fire(fight, PAIR, "nonlethal", "Bandit 1")
    assert title_of(first) == "Hit for 5 nonlethal damage" and "did not change the hand" in text_of(first)
    assert fight.labels(first)[0] == "Attack with Revolver…"
    assert "Refocus" not in fight.choices(first, "More…")
    assert title_of(await fire(fight, PAIR, "Attack again")) == "Hit for 5 nonlethal damage"
    assert await hp_of(fight, "Bandit 1") == 37


async def test_a_full_attack_goes_on_at_another_target(fight):
    await up_next(fight, "Ogre", weapon="club +0/+0/+0 melee (2d10+5)")
    await fight.run(fight.gm, "hp", who="Bandit 1", set=1)
    assert fight.labels(fight.controls)[0].startswith("Full attack with")
    first = await fire(fight, PAIR, "Full attack", "Bandit 1", who=fight.gm)
    assert "2 attacks not drawn" in text_of(first)
    rest = await fire(fight, f"{PAIR} {MISS}", "2 attacks left", "Bandit 2", who=fight.gm)
    assert (
        title_of(rest) == "1 of 2 hit for 15 damage"
        and rest.response.embeds[0].description.count("### ") == 2
    )
    await fight.run(fight.gm, "undo")
    assert await hp_of(fight, "Bandit 2") == 37
    await fight.stack(f"{PAIR} {PAIR_2}")
    typed = await fight.run(fight.gm, "attack", target="Bandit 2", full=True)
    assert title_of(typed) == "2 of 2 hit for 30 damage"
    await more(fight, "Single attack", fight.gm)
    assert title_of(await fire(fight, MISS, "Attack with", "Ada", who=fight.gm)) == "Miss"


async def test_an_npc_takes_up_its_other_attack(fight):
    block = "Wolf: hp 11; Init +0; AC 13; Atk bite +0 melee (1d6+1) or web +0 ranged (entangle)"
    await fight.tap(fight.gm, await fight.run(fight.gm, "npc import", text=block), "Keep")
    await up_next(fight, "Wolf")
    await more(fight, "Switch to Web", fight.gm)
    hit = await fire(fight, PAIR, "Attack with Web", "Ada", who=fight.gm)
    assert title_of(hit) == "Hit" and "On a hit: entangle" in text_of(hit)
    assert "Switch to Bite" in fight.choices(hit, "More…")


async def test_players_see_that_damage_was_stopped_but_not_how_much(fight):
    await fight.run(fight.gm, "npc edit", name="Bandit 1", dr=3)
    hit = await fire(fight, PAIR, "Attack with", "Bandit 1")
    assert title_of(hit) == "Hit for 5 damage, some of it stopped" and await hp_of(fight, "Bandit 1") == 35
    assert "5 damage to Bandit 1 (damage reduction stopped some)" in await history(fight)
    await fight.stack(PAIR)
    assert (
        title_of(await fight.run(fight.ann, "attack", target="Bandit 1", ignore_dr=True))
        == "Hit for 5 damage"
    )
    await more(fight, "Ignore damage reduction")
    await fire(fight, PAIR, "Attack again")
    assert await hp_of(fight, "Bandit 1") == 25


async def test_a_hidden_ac_is_nowhere(fight):
    await fight.run(fight.gm, "table settings", enemy_ac="hidden")
    await fight.run(fight.ann, "character edit", base_attack=6, attack=0)
    seen = [text_of(await fire(fight, f"9H 9C 2D 2S KS {MISS}", "Full attack", "Bandit 1"))]
    await fight.stack("9H 9C 2D 2S KS")
    seen.append(text_of(await fight.run(fight.ann, "attack", target="Bandit 1")))
    await fight.stack(f"{PAIR} {PAIR_2}")
    swept = text_of(await fight.run(fight.ann, "suppress", targets="Bandits"))
    assert not re.search(r"AC|over|short|ranks? ×|exactly|against", "\n".join(seen))
    assert "AC" not in swept + await history(fight)
    await fight.stack(PAIR)
    assert "(AC 10)" in text_of(await fight.run(fight.ann, "attack", target="Bo"))


async def test_conditions_count_and_a_lost_turn_passes(fight):
    await fight.run(fight.gm, "condition", who="Ada", name="shaken")
    await fight.run(fight.gm, "condition", who="Bandit 1", name="cover")
    await fight.run(fight.gm, "condition", who="Bo", name="stunned")
    await fight.stack(PAIR)
    typed = await fight.run(fight.ann, "attack", target="Bandit 1")
    for result in (typed, await fire(fight, PAIR, "Attack with", "Bandit 1")):
        assert title_of(result) == "Miss"
        assert all(words in text_of(result) for words in ("(AC 14)", "Shaken −2", "cover +4 AC"))
    assert "Bandit 1 is up" in text_of(await fight.tap(fight.ann, fight.controls, "Next"))
    assert "stunned" in refusal(await fight.run(fight.ben, "attack", target="Bandit 1"))


async def test_shots_run_out_and_reloading_takes_the_attack(fight):
    await fight.run(fight.gm, "table settings", ammunition="counted")
    await fight.run(fight.ann, "weapon equip", weapon="Buffalo rifle")
    shot = await fire(fight, MISS, "1 left", "Bandit 1")
    assert "0 shots left" in text_of(shot) and "Reload" not in fight.labels(shot)
    assert "is empty" in refusal(await fight.run(fight.ann, "attack", target="Bandit 1"))
    for _ in range(4):
        await fight.run(fight.gm, "initiative next")
    assert "reloaded Buffalo rifle: 1 shot" in text_of(await fight.tap(fight.ann, fight.controls, "Reload"))
    assert "has reloaded" in refusal(await fight.run(fight.ann, "attack", target="Bandit 1"))
    await fight.run(fight.gm, "undo")
    assert "Reload" in fight.labels(fight.controls)


async def test_a_built_in_gun_that_no_one_owns_runs_out_too(game):
    await game.run(game.gm, "table settings", ammunition="counted")
    await game.stack(MISS)
    await game.run(game.ann, "attack", weapon="Musket", ac="10")
    assert "is empty" in refusal(await game.run(game.ann, "attack", weapon="Musket", ac="10"))


async def test_taps_do_all_that_a_typed_shot_does(fight):
    await fight.run(fight.gm, "npc edit", name="Bandit 2", armour_save=6)
    await fight.run(fight.ann, "weapon forge", attacks="3C", hit="JH", range="3D", name="Pike")
    await fight.run(fight.ann, "weapon equip", weapon="Pike")
    for text, words in (("3.5", "out of range"), ("far", "such as 6")):
        form = await more(fight, "Distance")
        assert words in refusal(await fight.ann.submit_modal(form, {"distance": text}))
    await fight.ann.submit_modal(await more(fight, "Distance"), {"distance": " 2,5″"})
    await more(fight, "Adjacent")
    await fight.tap(fight.ann, fight.controls, "within 2″", "Bo")
    fight.rng.dice += [6, 4, 1, 5, 2, 5, 6, 4, 2, 6]
    shot = text_of(await fight.tap(fight.ann, fight.controls, "1 adjacent, at 2.5″", "Bandit 1", "Bandit 2"))
    assert "Bandit 1 saves on 4+ `5 2`" in shot and "Bandit 2 saves on 6+ `5 6`" in shot
    assert "Bladed, on Bo" in shot
    await fight.ann.submit_modal(await more(fight, "Distance"), {"distance": "3"})
    fight.rng.dice += [1, 1, 1, 1, 6]
    assert "Bladed, on Bo" in text_of(await fight.tap(fight.ann, fight.controls, "Attack again"))
    assert "is the shooter" in refusal(await fight.run(fight.ann, "weapon shoot", adjacent="Ada"))
    fight.rng.dice += [6, 1, 1, 3, 6] * 2
    assert "saves on 6+" in text_of(await fight.run(fight.ann, "weapon shoot", targets="Bandit 2"))
    assert "saves on 2+" in text_of(await fight.run(fight.ann, "weapon shoot", targets="Bandit 2", save=2))


async def test_those_left_out_are_said_and_so_is_the_last_side(fight):
    await fight.run(fight.gm, "hp", who="Bandit 1", set=0)
    await fight.run(fight.gm, "hp", who="Bandit 2", set=1)
    await fight.stack(PAIR)
    blast = await fight.run(fight.ann, "blast", weapon="Dynamite", targets="Bandits")
    assert "Left out for being down, unless named: Bandit 1." in text_of(blast)
    assert "Only Ada's side is left standing" in text_of(blast) and "End the fight" in fight.labels(blast)


async def test_a_crowd_stays_within_what_discord_draws(fight):
    await up_next(fight, "Rat", count=30, group=True, weapon="2 bites +0 melee (1d2)")
    await fight.run(fight.gm, "npc edit", name="Bandit 1", hp=900)
    volley = await fight.tap(fight.gm, fight.controls, "2 attacks each", "Bandit 1")
    assert " of 60 hit" in title_of(volley) and pieces(volley.response.embeds[0].description) <= PIECES + 1
    assert "Bandit 1 took" in text_of(volley)


async def test_delay_is_under_more(fight):
    await more(fight, "Delay")
    assert fight.up == "Bo"


async def test_a_squads_player_is_pinged_and_plays_it(fight):
    turn = await up_next(fight, "Rifleman", count=2, group=True, player=fight.cat)
    assert [user.id for user in turn.response.message.mentions] == [fight.cat.id]
    await fight.run(fight.gm, "initiative add", name="Bugler", player=fight.cat, bonus=-40)
    assert fight.choices(fight.controls, "All attack")[-1] == "Bugler"
    assert "Only their player" in refusal(await more(fight, "+2", fight.ben))
    volley = await fire(fight, f"{PAIR} {MISS}", "All attack", "Bandit 1", who=fight.cat)
    assert title_of(volley) == "1 of 2 hit for 1 damage"


async def test_a_secret_full_attack_spends_and_wounds_only_when_revealed(fight):
    await fight.run(fight.gm, "table settings", ammunition="counted")
    await fight.run(fight.ann, "character edit", base_attack=6, attack=0)
    fight.rng.tops.append(f"{PAIR} {MISS}")
    secret = await fight.run(fight.ann, "attack", target="Bandit 1", full=True, secret=True)
    assert await hp_of(fight, "Bandit 1") == 37 and "6 left" in fight.labels(fight.controls)[0]
    await fight.restart()
    await fight.tap(fight.ann, secret, "Reveal")
    assert await hp_of(fight, "Bandit 1") == 32 and "4 left" in fight.labels(fight.controls)[0]


async def test_the_refocus_button_of_an_old_message_still_works(fight):
    message = await with_refocus_button(fight)
    assert "Ada refocused" in text_of(await fight.tap(fight.ann, message, "Next"))
    assert fight.up != "Ada"


async def test_going_back_past_what_a_fight_remembers_says_so(fight):
    for _ in range(TURNS_REMEMBERED + 1):
        await fight.run(fight.gm, "initiative next")
    said = [text_of(await fight.run(fight.gm, "initiative back")) for _ in range(TURNS_REMEMBERED + 1)]
    assert ["too old to put back whole" in text for text in said] == [False] * TURNS_REMEMBERED + [True]
    assert fight.up == "Ada" and "Ada is up" in said[-1]


async def test_undo_says_when_the_turn_goes_back_to_someone_forgotten(fight):
    await fight.run(fight.gm, "initiative next")
    assert "No one is up" not in text_of(await fight.run(fight.gm, "undo"))
    await fight.run(fight.gm, "initiative next")
    await fight.tap(fight.ann, await fight.run(fight.ann, "privacy forget-me"), "Delete")
    assert "No one is up" in text_of(await fight.run(fight.gm, "undo"))
    assert "is up" in text_of(await fight.run(fight.gm, "initiative next"))
