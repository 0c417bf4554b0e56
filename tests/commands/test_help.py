"""What /help opens on, and commands as mentions."""

import re

import discord
import pytest

from bot.ui.command_mentions import Mentions
from bot.ui.help_topics import TOPICS
from bot.ui.text import PIECES, fit, pieces, safe
from tests.game import refusal, text_of


async def opening(game, who):
    return text_of(await game.run(who, "help"))


async def test_help_follows_a_newcomer(game):
    first = await opening(game, game.ann)
    assert "Make a character" in first and "no GM" in first
    await game.character(game.ann, "Ada")
    assert "Give Ada a weapon" in await opening(game, game.ann)
    await game.run(game.ann, "weapon equip", weapon="Revolver")
    await game.take_seat()
    assert "Play Ada" in await opening(game, game.ann) and "Start a fight" in await opening(game, game.gm)
    await game.start_fight()
    assert "Join the fight" in await opening(game, game.ann) and "Add enemies" in await opening(game, game.gm)
    assert "A fight is on" in text_of(await game.run(game.ann, "help", at=game.channel))


async def test_help_knows_whose_turn_it_is(fight):
    assert "It is your turn" in await opening(fight, fight.ann)
    assert "when your turn comes" in await opening(fight, fight.ben)
    assert "A player is up" in await opening(fight, fight.gm)


async def test_help_always_says_how_the_cards_work(fight):
    for who in (fight.ann, fight.ben, fight.cat, fight.gm):
        assert "How the cards work" in await opening(fight, who)


async def test_every_command_in_the_topics_is_a_mention_with_real_options(game):
    commands = {command.qualified_name: command for command in game.bot.tree.walk_commands()}
    for topic in TOPICS:
        text = (await game.run(game.ann, "help", topic=topic)).response.embeds[0].description
        assert not re.search(r"(?<![<\w])/[a-z]", text), text
        for name, number, options in re.findall(r"</([a-z -]+):(\d+)>(?: `([^`]+)`)?", text):
            assert int(number) == game.bot.relay.commands[name.split()[0]]
            assert set(re.findall(r"([a-z-]+):(?! )", options)) <= {
                p.display_name for p in commands[name].parameters
            }


@pytest.mark.parametrize("name", ["/check", "</check:1>", "a `/check` (/undo)"])
async def test_a_name_is_never_a_mention(game, name):
    await game.character(game.ann, name, hp=5)
    refused = await game.run(game.ann, "hp", who=name, set=9)
    assert refusal(refused).startswith(f"{name} has 5")
    assert re.findall(r"(?<!\\)</([a-z ]+):", refused.response.content) == ["character edit"]
    await game.run(game.ann, "check", label=name)
    history = await game.run(game.ann, "history show")
    assert name in text_of(history) and not re.search(r"(?<!\\)</", history.response.embeds[0].description)
    assert "</undo" not in (await game.run(game.ann, "check", dc="x” /undo")).response.content


def test_where_mentions_go():
    mentions = Mentions()
    mentions.learn({"check": 1, "deck show": 2})
    assert mentions.in_text("Try /check now, or `/deck show`.") == "Try </check:1> now, or </deck show:2>."
    assert mentions.in_text("`/check dc:15`") == "</check:1> `dc:15`"
    for text in ("```\n/check\n```", "`a /check`", "and/check", "/checks", "/deck", safe("/check")):
        assert mentions.in_text(text) == text
    assert mentions.in_text(full := "/check " + "x" * 1993) == full
    first = discord.Embed(title="/check", description="/check").add_field(name="a", value="/check")
    (linked,) = mentions.in_embeds([first])
    assert (linked.title, linked.description, linked.fields[0].value) == (
        "/check",
        "</check:1>",
        "</check:1>",
    )
    assert first.description == first.fields[0].value == "/check"
    crowd = [discord.Embed(description="/check " + "x" * 2991) for _ in range(2)]
    assert [embed.description[0] for embed in mentions.in_embeds(crowd)] == ["<", "/"]


def test_markup_is_budgeted_like_characters():
    cards = ["<:card_KH:1>" * 10] * 11
    assert fit([cards, ["names"]]) == "names"
    assert pieces(fit([cards])) == PIECES and fit([cards]).endswith("…and 1 more")
    assert fit([["**a**"] * 101]) == "\n".join(["a"] * 101)


async def test_someone_stunned_is_not_told_to_pick_a_target(fight):
    await fight.run(fight.gm, "condition", who="everyone", name="stunned")
    up = {"Ada": fight.ann, "Bo": fight.ben}.get(fight.up, fight.gm)
    assert "a condition takes it" in await opening(fight, up)
