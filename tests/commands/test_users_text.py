"""Names show as typed: they never ping, format or link."""

import pytest
from markdown_it import MarkdownIt

from bot.ui.text import safe
from tests.game import text_of

NAMES = [
    "@everyone",
    "**x**",
    "[a](https://example.com)",
    "https://example.com",
    "<@123456789012345678>",
    "`x` ~~y~~ ||z|| _w_",
    "# big",
    "> quote",
    "1. one",
    "- dash",
    "back\\slash",
    "🤠 Tex",
    "שרה",
    "Smith, John",
    "'; DROP TABLE characters; --",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_markdown_parser_finds_only_text(name):
    blocks = MarkdownIt("gfm-like").parse(safe(name))
    assert [block.type for block in blocks] == ["paragraph_open", "inline", "paragraph_close"]
    assert {token.type for token in blocks[1].children} == {"text"}
    assert "".join(token.content for token in blocks[1].children).strip("\u2068\u2069") == name


def test_what_only_discord_reads_is_escaped_too():
    assert safe("@here <#1> :smile: -# a discord.gg/x") == r"\@here \<#1> \:smile: -# a discord\.gg/x"
    assert safe("-# small") == r"\-# small"
    assert safe("שרה 5") == "\u2068שרה\u2069 5"


@pytest.mark.parametrize("name", NAMES)
async def test_a_name_goes_through_a_fight_as_typed(game, name):
    await game.character(game.ann, name, hp=50)
    await game.run(game.ann, "weapon add", name=name, stats="1d6")
    await game.start_fight(name)
    await game.tap(game.ann, game.tracker, "Join")
    await game.tap(game.gm, game.tracker, "Deal")
    hurt = await game.run(game.gm, "hp", who=name, damage=1)
    assert text_of(hurt) == f"{name} took 1 damage: 49/50 HP (by GM)."
    assert safe(name) in hurt.response.embeds[0].description
    assert f"**{safe(name)}**" in game.tracker.embeds[0].description
    assert await game.suggest(game.ann, "attack", "weapon", name) == [name]
    assert not any(message.mention_everyone for message in game.here.history())
    assert [message.content for message in game.here.history() if message.mentions] == [
        f"<@{game.ann.id}>, your turn."
    ]


async def test_line_breaks_and_direction_overrides_are_dropped(game):
    await game.character(game.ann, "A\nda\u202e")
    assert game.sql("SELECT name FROM characters") == [("A da",)]


@pytest.mark.parametrize(
    ("command", "options", "shown"),
    [
        ("check", {"using": "Dex."}, "Dexterity"),
        ("check", {"as_": "Bo. "}, "Bo"),
        ("attack", {"as_": "Ada", "weapon": "Revolver.", "target": "Bandit 2."}, "Bandit 2"),
        ("hp", {"who": "Ada, Bo.", "damage": 1}, "Bo took 1"),
    ],
)
async def test_a_name_may_end_with_a_phones_full_stop(fight, command, options, shown):
    result = await fight.run(fight.gm, command, **options)
    assert result.response.embeds and shown in text_of(result)
