"""A format 1 database, stopped in mid-fight, opens in the real bot and plays on."""

import csv
import json

import pytest

from tests.commands.looking import PAIR, end_turns, forget, npcs_in_fight, sheet, undo, weapons
from tests.data.upgrades.old_server import DATABASE, MESSAGES, upgraded
from tests.game import text_of, title_of
from tests.properties.forgetting import traces_in
from tests.properties.replies import confirm, history, is_bare, said
from tests.properties.state import on_disk, unpacked

RECORD = json.loads(MESSAGES.read_text("utf-8"))


@pytest.fixture
async def old(game):
    """Bo is up."""
    return await upgraded(game, DATABASE, RECORD["messages"])


async def gm_view(game):
    return text_of(await game.run(game.gm, "initiative show", full=True))


async def test_the_fight_is_as_it_was_left(old):
    view = await gm_view(old)
    assert "Round 1: Bo is up" in view and "prone (2)" in view
    for line in (
        "Adélaïde · 17/20",
        "Bo · 16/20",
        "Cat · 10/10",
        "Bandit 1 · 24/30",
        "Wolf · 17/17",
        "Sniper",
    ):
        assert line in view
    assert "Sniper" not in text_of(await old.run(old.ann, "initiative show"))
    assert weapons(old, old.ann) == [("Gatling gun", True, True)]
    assert "rounding: nearest" in text_of(await old.run(old.ann, "table settings"))


async def test_the_pile_and_an_open_hand_play_on(old):
    assert title_of(await old.run(old.dan, "deck show", at=old.channel)) == "52 cards left"
    assert title_of(await old.tap(old.dan, old.messages["hand"], "Hit")) == "15: hit or stand?"
    assert "Success: 15" in title_of(await old.tap(old.dan, old.stored(old.messages["hand"]), "Stand"))


async def test_the_old_controls_play_the_turn(old):
    await old.stack(PAIR)
    await old.tap(old.ben, old.messages["controls"], "Attack with", "Wolf")
    assert npcs_in_fight(old)["Wolf"]["hp"] == 12
    assert await end_turns(old, 4) == ["Cat", "Bandit ×2", "Wolf", "Adélaïde"]
    assert old.tracker.id == old.messages["tracker"].id and "Round 2" in text_of(old.tracker)


async def test_the_old_tracker_and_gm_view_work(old):
    await old.tap(old.dan, old.messages["tracker"], "Join")
    await old.stack(PAIR)
    await old.tap(old.gm, old.messages["view"], "Sniper attacks", "Adélaïde")
    assert sheet(old, "Adélaïde")["wounds"] == 8
    assert "Dan" in text_of(old.tracker) and "Sniper" in text_of(old.tracker)


async def test_the_open_ask_takes_its_answers(old):
    await old.stack("8H 7C 2S 4S KC  9H 9C 2D 4D KS")
    await old.tap(old.ben, old.messages["ask"], "Bo")
    assert "1 of 2 pass" in title_of(await old.tap(old.gm, old.messages["ask"], "GM: draw for the rest"))
    assert [sheet(old, name)["wounds"] for name in ("Bo", "Adélaïde")] == [10, 6]


async def test_a_half_made_character_is_finished(old):
    await old.tap(old.dan, old.messages["draft"], "ready spread", "")
    await old.tap(old.dan, old.stored(old.messages["draft"]), "Keep")
    assert old.sql("SELECT owner_id FROM characters WHERE name = 'Di'") == [(old.dan.id,)]


async def test_a_secret_attack_lands_when_revealed_and_can_be_undone(old):
    assert not [row for row in await history(old, old.ben) if "Wolf" in row["cards"] and PAIR in row["cards"]]
    assert "[9H] [9C]" not in old.seen_by(old.ben)
    await old.tap(old.gm, old.messages["secret"], "Reveal")
    assert "[9H] [9C]" in old.seen_by(old.ben)
    assert sheet(old, "Bo")["wounds"] == 7
    await undo(old)
    assert sheet(old, "Bo")["wounds"] == 4


async def test_actions_from_before_the_upgrade_are_undone_one_by_one(old):
    def asks():
        return len(old.sql("SELECT 1 FROM prompts WHERE kind = 'ask'"))

    def equipped():
        return [name for name, is_equipped, _ in weapons(old, old.ben) if is_equipped]

    assert said(await old.run(old.gm, "undo")).startswith("That can't be undone")  # the secret attack
    steps = [
        (asks, 2, 1),
        (lambda: sheet(old, "Bo")["wounds"], 4, 0),
        (asks, 1, 0),
        (lambda: "prone" in text_of(old.tracker), True, False),
        (equipped, ["Old Faithful"], ["Sabre"]),
        (lambda: old.up, "Bo", "Adélaïde"),
        (lambda: sheet(old, "Adélaïde")["attack"], 2, 0),
        (lambda: sheet(old, "Adélaïde")["wounds"], 3, 0),
        (lambda: weapons(old, old.ann)[0][2], True, False),
        (lambda: npcs_in_fight(old)["Bandit 1"]["hp"], 24, 30),
        (lambda: "Round 1" in text_of(old.tracker), True, False),
        (lambda: "Sniper" in npcs_in_fight(old), True, False),
    ]
    for number, (read, before, after) in enumerate(steps):
        assert read() == before, number
        text = await undo(old)
        assert read() == after, text
    assert sheet(old, "Bo")["ac"] == 12


async def test_an_old_undo_leaves_what_was_done_since_in_another_channel(old):
    await old.run(old.ben, "character edit", skills="Spot +3")
    # In the channel, a half-made character and an open hand came after the edit.
    for _ in range(3):
        if said(await old.run(old.gm, "undo", at=old.channel)).startswith("Undone"):
            break
    assert (sheet(old, "Bo")["ac"], sheet(old, "Bo")["skills"]) == (None, {"Spot": 3})


async def test_the_history_is_whole(old):
    columns = ("time", "player", "summary", "cards", "shuffles", "secret", "undone")
    now, then = await history(old, old.gm), list(csv.DictReader(RECORD["history"]))
    assert [[row[key] for key in columns] for row in now] == [[row[key] for key in columns] for row in then]


async def test_it_exports_and_imports(old):
    data = old.file_of(await old.run(old.gm, "table export"))
    old.here = old.guild.create_text_channel("new")
    await old.run(old.gm, "table gm")
    await confirm(old, old.gm, await old.run(old.gm, "table import", file=("table.json", data)))
    again = json.loads(unpacked(old.file_of(await old.run(old.gm, "table export"))))
    again["history"].pop()
    assert again == json.loads(unpacked(data))


async def test_forget_me_leaves_no_trace_and_the_fight_goes_on(old):
    await forget(old, old.ann)
    export = unpacked(old.file_of(await old.run(old.gm, "table export")))
    for data in ("\n".join(old.dump()).encode(), on_disk(old), export):
        assert traces_in(data, old.ann.id, {"Annika", "Adélaïde"}) == []
    assert sheet(old, "Bo")["wounds"] == 4 and await end_turns(old) == ["Cat"]


async def test_forget_me_keeps_the_history_and_other_peoples_undo(old):
    rows = len(await history(old, old.gm))
    await forget(old, old.ann)
    assert len(await history(old, old.gm)) >= rows
    for _ in range(22):
        await old.run(old.gm, "undo")
        assert traces_in("\n".join(old.dump()).encode(), old.ann.id, {"Annika", "Adélaïde"}) == []
        if weapons(old, old.ben) == [("Old Faithful", False, False), ("Sabre", True, False)]:
            break
    assert sheet(old, "Bo")["wounds"] == 0 and ("Sabre", True, False) in weapons(old, old.ben)


async def test_the_gms_secret_is_revealed_after_a_player_is_forgotten(old):
    await forget(old, old.ben)
    shown = await old.tap(old.gm, old.messages["secret"], "Reveal")
    assert not is_bare(shown), said(shown)


async def test_the_readmes_evening_follows_the_old_fight(old):
    gm, ann = old.gm, old.ann
    await old.run(gm, "initiative end")
    old.here = old.channel
    await old.character(ann, "Ada", "Revolver")
    assert "Ada · Dexterity" in text_of(await old.run(ann, "check", dc="15", using="Dexterity"))
    await old.start_fight("Sundown")
    await old.tap(ann, old.tracker, "Join")
    await old.run(gm, "initiative add", name="Outlaw", count=3, hp=80, weapon="Revolver", group=True)
    await old.stack("QS QH QD 2C 4S  7S 7H 2D 4C 10S  9H 9C 3D 5D KS")
    await old.tap(gm, old.tracker, "Deal")
    assert title_of(await old.tap(ann, old.controls, "Attack with", "Outlaw 2")) == "Hit for 5 damage"
    assert "Outlaw ×3 is up" in text_of(await old.tap(ann, old.controls, "Next"))
    assert "Sundown is over" in text_of(await old.run(gm, "initiative end"))
