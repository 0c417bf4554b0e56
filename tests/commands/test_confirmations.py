"""A yes counts only for what its question showed."""

import json

import pytest

from tests.game import refusal, text_of
from tests.properties.replies import confirm, press
from tests.properties.state import state_of

AGAIN = "Something has changed since you were asked"
WOLF = "Wolf: hp 11; Init +1; AC 13; Atk bite +3 melee (1d6+1)"


async def exported(game):
    return "table.json", game.file_of(await game.run(game.gm, "table export"))


async def ask(game, command):
    """Return who is asked, and the question."""
    if command == "table link":
        other = game.guild.create_text_channel("other")
        await game.run(game.gm, "table gm", at=other)
        return game.gm, await game.run(game.gm, command, to=other)
    options = {
        "table import": {"file": await exported(game)},
        "character delete": {"name": "Ada"},
        "weapon remove": {"weapon": "Sabre"},
        "npc delete": {"name": "Wolf"},
        "npc import": {"text": WOLF},
    }.get(command, {})
    who = game.ann if command in ("character delete", "weapon remove", "privacy forget-me") else game.gm
    return who, await game.run(who, command, **options)


@pytest.fixture
async def campaign(table):
    await table.run(table.ann, "weapon equip", weapon="Sabre")
    await table.run(table.gm, "npc save", name="Wolf", hp=7)
    return table


CHANGES = {
    "a character is made": ("cat", "character create", {"name": "Cy", "method": "manual"}),
    "a character is edited": ("ann", "character edit", {"skills": "Ride +4"}),
    "a weapon is added": ("ann", "weapon add", {"name": "Pike", "stats": "1d8"}),
    "a weapon is renamed": ("ann", "weapon edit", {"weapon": "Sabre", "name": "Heirloom"}),
    "an NPC is saved again": ("gm", "npc save", {"name": "Wolf", "hp": 70}),
    "a hand is opened": ("ben", "blackjack-save", {"dc": "15"}),
    "a check is asked for": ("gm", "ask", {"dc": "10"}),
    "a character is begun": ("cat", "character create", {"name": "Cy", "method": "random"}),
    "a house rule is set": ("gm", "table settings", {"rounding": "nearest"}),
}
CASES = [
    *((command, change) for command in ("table import", "table delete") for change in CHANGES),
    ("table link", "a character is made"),
    ("table link", "an NPC is saved again"),
    ("character delete", "a character is edited"),
    ("character delete", "a weapon is added"),
    ("weapon remove", "a weapon is renamed"),
    ("npc delete", "an NPC is saved again"),
    ("npc import", "an NPC is saved again"),
    ("privacy forget-me", "a weapon is added"),
]


@pytest.mark.parametrize(("command", "change"), CASES)
async def test_it_asks_again_once_what_it_lists_has_changed(campaign, command, change):
    game = campaign
    await game.stack("2S 3D")
    who, question = await ask(game, command)
    old_message = game.snapshot(question)
    seat, changing, options = CHANGES[change]
    await game.run(getattr(game, seat), changing, **options)
    before = state_of(game)

    # The second tap is on the same old button, as a double tap would be.
    for _ in range(2):
        await confirm_old(game, who, old_message)
        assert AGAIN in text_of(question) and state_of(game) == before

    await confirm(game, who, question)
    assert AGAIN not in text_of(question) and state_of(game) != before


async def confirm_old(game, who, message):
    await press(who, message, game.components(message)[1][0])


@pytest.mark.parametrize("command", sorted({command for command, _ in CASES}))
async def test_more_history_is_no_reason_to_ask_again(campaign, command):
    game = campaign
    who, question = await ask(game, command)
    await game.run(game.ann, "check")
    await game.run(game.gm, "deck shuffle")
    before = state_of(game)
    await confirm(game, who, question)
    assert AGAIN not in text_of(question) and state_of(game) != before


async def test_an_old_import_button_spares_a_campaign_that_was_linked_in_since(table):
    game, empty = table, table.guild.create_text_channel("empty")
    await game.run(game.gm, "table gm", at=empty)
    blank = ("blank.json", game.file_of(await game.run(game.gm, "table export", at=empty)))
    preview = await game.run(game.gm, "table import", file=blank, at=empty)
    assert "but the GMs: characters 0" in text_of(preview)
    await game.tap(game.gm, await game.run(game.gm, "table link", to=empty), "Link")
    await game.tap(game.gm, preview, "Import")
    assert "but the GMs: characters 2" in text_of(preview) and f"<#{game.channel.id}>" in text_of(preview)
    assert game.sql("SELECT name FROM characters") == [("Ada",), ("Bo",)]


async def test_an_unlink_asks_again_before_it_drops_a_new_ask(table):
    game, annex = table, table.guild.create_text_channel("annex")
    await game.tap(game.gm, await game.run(game.gm, "table link", to=game.channel, at=annex), "Link")
    question = await game.run(game.gm, "table unlink", at=annex)
    await game.run(game.gm, "ask", dc="10", at=annex)
    await game.tap(game.gm, question, "Unlink")
    assert AGAIN in text_of(question) and game.sql("SELECT 1 FROM tables WHERE campaign_id")
    await game.tap(game.gm, question, "Unlink")
    assert not game.sql("SELECT 1 FROM tables WHERE campaign_id")


@pytest.mark.parametrize("command", ["table import", "table delete"])
async def test_the_question_names_all_that_goes(campaign, command):
    game = campaign
    await game.stack("2S 3D")
    await game.run(game.ben, "blackjack-save", dc="15")
    await game.run(game.gm, "ask", dc="10")
    await game.run(game.cat, "weapon draw")
    _, question = await ask(game, command)
    assert "characters 2, weapons 1, saved NPCs 1, open hands 1, open asks 1" in text_of(question)
    assert "half-made characters and weapons 1" in text_of(question)


async def test_both_messages_say_what_a_file_leaves_out(table):
    for command in ("table export", "table delete"):
        text = text_of(await table.run(table.gm, command))
        assert "A file leaves out the GMs, links between channels, fights in progress" in text
    assert "No copy is kept" in text


@pytest.mark.parametrize("command", ["table import", "table delete", "table link"])
async def test_a_question_that_format_2_stored_is_asked_again_and_can_be_answered(campaign, command):
    game = campaign
    who, question = await ask(game, command)
    ((prompt_id, state),) = game.sql("SELECT id, state FROM prompts")
    state = json.loads(state)
    for new_field in ("digest", "holdings", "replaces", "new_gms"):
        state.pop(new_field, None)
    game.sql("UPDATE prompts SET state = ? WHERE id = ?", json.dumps(state), prompt_id)
    message = game.snapshot(question)
    yes = game.components(message)[1][0]
    yes["custom_id"] = yes["custom_id"].removesuffix(":0")
    before = state_of(game)
    await press(who, message, yes)
    assert AGAIN in text_of(question) and state_of(game) == before
    await confirm(game, who, question)
    assert state_of(game) != before


async def test_what_has_gone_meanwhile_is_refused(campaign):
    game = campaign
    (who, first), (_, second) = [await ask(game, "character delete") for _ in range(2)]
    await confirm(game, who, second)
    assert "deleted already" in refusal(await confirm(game, who, first))
