"""Real evenings do things in odd orders."""

import json

import pytest

from tests.game import refusal, text_of, title_of

PAIR = "9H 9C 2D 4D KS"


async def test_a_turn_that_an_ask_ends_begins_with_a_new_message(fight):
    ask = await fight.run(fight.gm, "ask", who="Ada", dc="100", damage=60)
    await fight.tap(fight.ann, ask, "Ada")
    assert not ask.response.components
    assert fight.controls.id > ask.response.id and fight.controls.mentions[0].id == fight.ben.id


async def test_an_ask_is_answered_only_in_its_fight(fight):
    await fight.stack("5H 6C")
    ask = await fight.run(fight.gm, "ask", who="Ada", kind="blackjack", dc="100", damage=8)
    await fight.tap(fight.ann, ask, "Ada")
    deck = await fight.run(fight.gm, "deck show", at=fight.channel)
    assert "Finish it there" in refusal(await fight.tap(fight.gm, deck, "Play out", "Ada"))
    await fight.tap(fight.ann, ask, "Stand: Ada")
    assert "12/20" in text_of(await fight.run(fight.ann, "character show"))


async def test_edits_keep_the_fingerprint_and_the_shuffle_notice(game):
    draft = await game.run(game.ann, "character create", name="Ada", method="random")
    footer = draft.response.embeds[0].footer.text
    await game.tap(game.ann, draft, "Place the rest in order")
    assert draft.response.embeds[0].footer.text == footer and "Shuffled: a new deck" in text_of(draft)

    await game.stack("5H 6C")
    hand = await game.run(game.ann, "blackjack-save")
    dealt_from = hand.response.embeds[0].footer.text[-16:]
    await game.run(game.gm, "deck shuffle")
    await game.tap(game.ann, hand, "Stand")
    assert f"shuffle {dealt_from} → " in text_of(hand)


async def test_a_secret_weapon_says_that_keeping_it_reveals_it(game):
    draft = await game.run(game.ann, "weapon draw", secret=True)
    await game.tap(game.ann, draft, "Put ", "Hit")
    assert draft.response.ephemeral and {"Keep and reveal", "Reveal"} <= set(game.labels(draft))
    assert "Secret, from its own deck" in text_of(await game.tap(game.ann, draft, "Keep and reveal"))
    assert "drew 3 for a weapon" in text_of(await game.run(game.ben, "history show"))


async def test_attack_again_is_only_what_the_weapon_in_hand_allows(fight):
    await fight.run(fight.ann, "weapon equip", weapon="Dynamite")
    await fight.tap(fight.ann, fight.controls, "More…", "Blast")
    await fight.tap(fight.ann, fight.controls, "Blast", "Bandit 1", "Bandit 2")
    await fight.tap(fight.ann, fight.controls, "More…", "Switch to Revolver")
    await fight.stack(PAIR)
    assert title_of(await fight.tap(fight.ann, fight.controls, "Attack again")) == "Hit for 5 damage"
    await fight.run(fight.gm, "undo")
    assert "equipped Revolver" in text_of(await fight.run(fight.gm, "undo"))
    assert "Attack with Dynamite…" in fight.labels(fight.controls)


async def test_undo_stops_at_what_it_cannot_take_back(fight):
    await fight.run(fight.gm, "hp", who="Bo", damage=4)
    await fight.tap(fight.ann, await fight.run(fight.ann, "weapon remove", weapon="Revolver"), "Delete")
    assert "Attack with Fists…" in fight.labels(fight.controls)
    assert "confirmed first: Ann removed" in refusal(await fight.run(fight.gm, "undo"))
    assert "Bo · 16/20" in text_of(fight.tracker)
    await fight.run(fight.gm, "undo")
    assert "Bo · 20/20" in text_of(fight.tracker)


async def test_undo_takes_back_an_edited_sheet(game):
    await game.character(game.ann, "Ada", hp=20)
    await game.run(game.ann, "hp", damage=15)
    await game.run(game.ann, "character edit", hp=10)
    await game.run(game.ann, "undo")
    assert "5/20" in text_of(await game.run(game.ann, "character show"))


@pytest.mark.parametrize("command", ["undo", "table delete"])
async def test_no_dead_controls_are_left(fight, command):
    tracker, controls = fight.tracker, fight.controls
    if command != "undo":
        await fight.vouch_for_gm()
    result = await fight.run(fight.gm, command)
    if command != "undo":
        await fight.tap(fight.gm, result, "Delete")
        assert not fight.stored(tracker).pinned and not fight.stored(tracker).components
    assert not fight.stored(controls).components


async def test_a_hidden_npc_has_one_turn_a_round_however_it_shows_itself(fight):
    fight.rng.tops += ["KS KH 8D 8S 2H", "KS KH 7D 7S 2H"]  # both between Ada and Bo
    await fight.run(fight.gm, "initiative add", name="Sniper", count=2, hidden=True)
    await fight.tap(fight.gm, await fight.tap(fight.gm, fight.tracker, "GM view"), "Sniper 1 attacks", "Bo")
    await fight.tap(fight.ann, fight.controls, "Next")
    assert fight.up == "Bo"
    await fight.run(fight.gm, "initiative reveal", who="Sniper 2")
    view = await fight.tap(fight.gm, fight.tracker, "GM view")
    assert fight.labels(view) == ["Sniper 2 attacks…"]
    await fight.tap(fight.gm, view, "Sniper 2 attacks", "Bo")
    for _ in range(4):
        await fight.tap(fight.gm, fight.controls, "Next")
    assert fight.up == "Sniper 1"


async def test_a_secret_attack_cannot_be_saved_up(fight):
    fight.rng.tops.append(PAIR)
    secret = await fight.run(fight.ann, "attack", target="Bo", secret=True)
    await fight.tap(fight.ann, fight.controls, "More…", "Refocus")
    assert "no hit points changed" in text_of((await fight.tap(fight.ann, secret, "Reveal")).followups[0])
    assert "Bo · 20/20" in text_of(fight.tracker)


async def test_a_hand_that_the_gm_opens_for_a_player_is_theirs(fight):
    await fight.stack("5H 6C")
    hand = await fight.run(fight.gm, "blackjack-save", as_="Ada")
    assert text_of(hand).startswith("Ada (by GM)")
    await fight.tap(fight.ann, hand, "Stand")
    assert text_of(hand).startswith("Ada ·")


async def test_a_character_renamed_or_deleted_mid_fight(fight):
    await fight.run(fight.ben, "character edit", rename="Beau")
    assert "Beau took 1" in text_of(await fight.run(fight.ben, "hp", damage=1))
    assert "Beau · 19/20" in text_of(fight.tracker)
    assert "/initiative remove" in refusal(await fight.run(fight.ben, "character delete", name="Beau"))


async def test_a_combatants_number_is_never_read_as_an_ac(fight):
    assert "in its thread" in refusal(
        await fight.run(fight.ann, "attack", target="Bandit 2", at=fight.channel)
    )
    await fight.run(fight.gm, "initiative end")
    assert "ac:2" in refusal(await fight.run(fight.ann, "attack", target="Bandit 2"))
    await fight.stack(PAIR)
    assert "no hit points changed" in text_of(await fight.run(fight.ann, "attack", target="Bo"))


async def test_ways_to_name_people(fight):
    for who in ("Ada and Bo", f"<@{fight.ann.id}>, <@{fight.ben.id}>", "ALL PLAYERS"):
        assert fight.labels(await fight.run(fight.gm, "ask", who=who))[:2] == ["Ada", "Bo"]
    assert "Bo took 1" in text_of(await fight.run(fight.ben, "hp", who="me", damage=1))


async def test_a_gm_with_a_character_still_attacks_as_the_npc_who_is_up(fight):
    await fight.character(fight.gm, "Marshal", "Sabre")
    for _ in range(2):
        await fight.tap(fight.gm, fight.controls, "Next")
    assert text_of(await fight.run(fight.gm, "attack", target="Ada")).startswith(
        "Bandit 1 (by GM) · Revolver"
    )


async def test_forgetting_reaches_what_others_did_about_someone(game):
    await game.run(game.gm, "table gm")
    await game.character(game.ann, "Adalind")
    await game.run(game.ann, "check", label="Her own words")
    await game.run(game.gm, "undo")
    await game.stack("5H 6C")
    await game.run(game.gm, "blackjack-save", as_="Adalind")
    await game.run(game.gm, "weapon draw", as_="Adalind")
    await game.run(game.gm, "character delete", name="Adalind")
    await game.tap(game.ann, await game.run(game.ann, "privacy forget-me"), "Delete")
    assert not any(trace in "".join(game.dump()) for trace in ("Adalind", "own words", str(game.ann.id)))


async def test_commands_are_for_servers_and_the_bots_own_dms(game):
    registered = next(sent.json for sent in game.env.http_requests if sent.path.endswith("/commands"))
    assert {json.dumps([command["integration_types"], command["contexts"]]) for command in registered} == {
        "[[0], [0, 1]]"
    }
