"""A message says what happened, and goes on showing how things stand."""

import json
import re

import pytest

from tests.commands.looking import PAIR, end_turns, refused, sheet, weapons
from tests.game import text_of
from tests.properties.replies import history, items_of, messages_of, press, said, tap_name


def public_messages(game):
    return game.here.history(viewer=game.dan)


async def secret_jam(game):
    game.rng.tops.append("2S 9D")
    return await game.run(game.ann, "attack", weapon="Gatling gun", ac="10", secret=True)


async def test_a_secret_attack_says_that_its_weapon_breaks_when_revealed(table):
    text = text_of(await secret_jam(table))
    assert "breaks when revealed" in text and "is broken" not in text


async def test_a_secret_shot_says_that_its_weapon_breaks_when_revealed(table):
    await table.run(table.ann, "weapon forge", attacks="AS", reliability="2S", name="Dart")
    table.rng.dice += [1] * 20
    secret = await table.run(table.ann, "weapon shoot", weapon="Dart", secret=True)
    text = text_of(secret)
    assert weapons(table, table.ann)[0][2] is False
    await table.tap(table.ann, secret, "Reveal")
    assert weapons(table, table.ann)[0][2] is True
    assert "breaks when revealed" in text and "is broken" not in text


async def test_revealing_two_jams_leaves_one_broken_copy(table):
    for secret in [await secret_jam(table), await secret_jam(table)]:
        await table.tap(table.ann, secret, "Reveal")
    assert [(name, broken) for name, _, broken in weapons(table, table.ann)] == [("Gatling gun", True)]


@pytest.mark.parametrize("way", ["deck show", "private copy"])
async def test_a_hand_finished_elsewhere_stops_asking(table, way):
    await table.stack("KH 9C")
    hand = await table.run(table.ann, "blackjack-save")
    assert "hit or stand?" in text_of(hand)
    if way == "deck show":
        await table.tap(table.gm, await table.run(table.gm, "deck show"), "Play out", "Ada")
    else:
        await table.tap(table.ann, await table.run(table.ann, "blackjack-save"), "Stand")
    assert not table.sql("SELECT 1 FROM prompts WHERE kind = 'hand'")
    assert "hit or stand?" not in text_of(hand) and not table.labels(hand)


async def test_an_ask_whose_hand_is_finished_elsewhere_is_not_posted_twice(table):
    await table.stack("KH QC")
    ask = await table.run(table.gm, "ask", kind="blackjack", dc="15", label="Rockfall")
    await table.tap(table.ann, ask, "Ada")
    await table.tap(table.gm, await table.run(table.gm, "deck show"), "Play out", "Ada")
    assert [message.id for message in public_messages(table) if "Bo to draw" in text_of(message)] == [
        ask.response.id
    ]
    assert "Hit: Ada" not in table.labels(ask) and "passes" in text_of(ask)


async def test_a_revealed_secret_loses_its_button_and_its_mark(table):
    secret = await table.run(table.ann, "check", label="Eavesdrop", secret=True)
    assert "Secret" in text_of(secret)
    await table.tap(table.ann, secret, "Reveal")
    assert "Reveal" not in table.labels(secret) and "Secret" not in text_of(secret)
    assert "Eavesdrop" in table.seen_by(table.ben)


async def test_the_history_offers_reveal(table):
    await table.run(table.ann, "check", label="Eavesdrop", secret=True)

    async def offers(who):
        page = table.stored(await table.run(who, "history show"))
        return [(page, item) for item in items_of(page) if "reveal" in json.dumps(item).lower()]

    assert not await offers(table.ben)
    found = await offers(table.ann)
    assert len(found) == 1
    await press(table.ann, *found[0])
    assert "Eavesdrop" in table.seen_by(table.ben)


async def test_a_players_revealed_draw_counts_their_other_recent_secrets(table):
    await table.run(table.ann, "check", secret=True)
    await table.env.advance_time(11 * 60)
    await table.run(table.ben, "check", secret=True)
    secrets = [await table.run(table.ann, "check", label="Eavesdrop", secret=True) for _ in range(3)]
    await table.tap(table.ann, secrets[-1], "Reveal")
    assert re.search(r"\b(2|two) other", text_of(public_messages(table)[-1]), re.IGNORECASE)


async def test_healing_says_how_much_was_healed(table):
    await table.run(table.gm, "hp", who="Ada", damage=9)
    text = said(await table.run(table.gm, "hp", who="Ada", heal=20))
    assert "healed 9" in text and "healed 20" not in text
    assert "healed 9" in (await history(table, table.gm))[-1]["summary"]


@pytest.mark.parametrize("in_thread", [True, False])
async def test_the_target_menu_shows_hit_points_as_they_are(fight, in_thread):
    await fight.run(fight.gm, "hp", who="Bo", damage=7, at=fight.here if in_thread else fight.channel)
    (menu,) = (item for item in items_of(fight.stored(fight.controls)) if tap_name(item) == "fire")
    (bo,) = (option for option in menu["options"] if option["label"] == "Bo")
    assert "13/20" in bo["description"]


async def test_removing_a_misspelt_skill_is_refused(table):
    await table.run(table.ann, "character edit", skills="Ride +4")
    assert "Rid" in await refused(table, table.ann, "character edit", skills="Rid none")


async def test_an_edit_says_what_changed_and_does_not_repost_the_sheet(table):
    await table.run(table.ann, "character edit", skills="Ride +4")
    text = said(await table.run(table.ann, "character edit", attack=3))
    assert sheet(table, "Ada")["attack"] == 3
    assert "attack" in text.lower() and "3" in text and "Ride" not in text


async def latest_row(game):
    return (await history(game, game.gm))[-1]["summary"]


@pytest.mark.parametrize(("ac", "verdict"), [("10", r"\bhits?\b"), ("25", r"\bmiss")])
async def test_an_attacks_row_gives_the_ac_the_modifier_and_the_verdict(table, ac, verdict):
    await table.stack(f"{PAIR} 7S")
    await table.run(table.ann, "attack", weapon="Revolver", ac=ac, bonus=2)
    row = await latest_row(table)
    assert f"AC {ac}" in row and "+2" in row and re.search(verdict, row, re.IGNORECASE)


async def test_the_row_of_a_lowered_hand_names_the_hand_that_was_dealt(table):
    await table.stack("9H 9C 4S 4D KS")
    await table.run(table.ann, "attack", weapon="Revolver", ac="10", bonus=-5)
    row = await latest_row(table)
    assert "two pair" in row.lower() and re.search("[−-]5", row)


async def test_the_row_of_suppression_names_the_hand_that_met_the_acs(fight):
    await fight.stack(f"{PAIR} QH QC QD 3S 7H")
    await fight.run(fight.ann, "suppress", weapon="Gatling gun", targets="Bandit 1, Bandit 2")
    assert "three of a kind" in (await latest_row(fight)).lower()


async def test_a_blackjack_hand_is_one_row(table):
    await table.stack("5H 6C 4D")
    rows = len(await history(table, table.gm))
    hand = await table.run(table.ann, "blackjack-save")
    await table.tap(table.ann, hand, "Hit")
    await table.tap(table.ann, hand, "Stand")
    added = (await history(table, table.gm))[rows:]
    assert len(added) == 1 and "15" in added[0]["summary"]
    assert all(card in added[0]["cards"] for card in ("5H", "6C", "4D"))


async def test_turns_do_not_crowd_results_out_of_the_history(fight):
    await fight.run(fight.ann, "check", label="Spot the glint")
    await end_turns(fight, 12)
    assert "Spot the glint" in text_of(await fight.run(fight.ann, "history show"))


@pytest.mark.parametrize("down", ["Ada, Bo, Bandit 1, Bandit 2", "Bandit 1, Bandit 2", "Ada, Bo"])
async def test_with_a_side_down_the_gm_is_offered_the_end(fight, down):
    await fight.run(fight.gm, "hp", who=down, damage=99)
    result = await fight.run(fight.gm, "initiative next")
    assert "/initiative next" not in said(result) + text_of(fight.tracker)
    offers = [message for message in messages_of(result) if "End the fight" in fight.labels(message)]
    assert offers, said(result)
    await fight.tap(fight.gm, offers[0], "End the fight")
    assert not fight.sql("SELECT 1 FROM fights")
