"""Plays the commands in the README, the player's page, the GM's guide and /help, as they are written."""

import logging
import re

import pytest

from bot.practice.lines import Directory, catalogue, find_command, read_line
from bot.relay import simulations
from bot.rules.house import AS_WRITTEN
from bot.ui.help_topics import TOPICS
from scripts.describe_commands import ROOT
from tests.game import text_of

_OUTCOME = re.compile(r"/[a-z -]+ table=\S+ (\w+) \d+ms")


def commands_in(text):
    return re.findall(r"`(/[a-z][^`]*)`", text)


def sections_of(page):
    """Map each heading of a page to the text under it."""
    parts = re.split(r"(?m)^#+ (.*)$", (ROOT / page).read_text("utf-8"))
    return dict(zip(parts[1::2], parts[2::2], strict=True))


PLAYING, GUIDE = sections_of("docs/playing.md"), sections_of("docs/gm-guide.md")


class Reader:
    """Types each command of a text, and makes the taps that the text asks for in words."""

    def __init__(self, game, caplog):
        self._game, self._caplog = game, caplog
        self._saloon = game.guild.create_text_channel("saloon")

    async def follow(self, who, text):
        lines = commands_in(text)
        assert lines
        for line in lines:
            await self.type(who, line)

    async def type(self, who, line):
        """Fail if the bot refuses the line. A command that is only named, and needs options,
        is passed over.
        """
        game = self._game
        commands = catalogue(game.env.backend.visible_commands(user_id=who.id, channel_id=game.here.id))
        command, rest = find_command(line, commands)
        if not rest and any(option.get("required") for option in command.options.values()):
            return
        _, values = read_line(line, commands, Directory(people=[game.ben], channels=[self._saloon]))
        await self._before(command.name, values)
        logged = len(self._caplog.messages)
        result = await game.run(who, command.name, **values)
        outcomes = _OUTCOME.findall("\n".join(self._caplog.messages[logged:]))
        assert result.modal or outcomes == ["ok"], f"{line}: {text_of(result)}"
        await self._after(who, command.name, values, result)

    async def _before(self, command, values):
        game = self._game
        if values.get("method") == "random":
            await game.stack("2S 4H 6D 8C 9S JD")  # a high card, for one extra point
        elif values.get("using") == "Heal":
            await game.run(game.gm, "hp", who=values["against"], set=-3)
        elif command == "table link":
            await game.run(game.gm, "table gm", at=self._saloon)
        elif command == "initiative reveal":
            await game.run(game.gm, "initiative add", name="Sniper", hidden=True)
        elif command == "initiative back":
            await game.run(game.gm, "initiative next")
        elif command == "initiative end" and "Deal" in game.labels(game.tracker):
            await game.tap(game.gm, game.tracker, "Deal")

    async def _after(self, who, command, values, result):
        game = self._game
        if values.get("method") == "random":
            for label in ("Place the rest in order", "+1 Str", "Keep"):
                await game.tap(who, result, label)
        elif command == "initiative start":
            game.here = game.channel.threads[-1]
            await game.tap(game.ann, game.tracker, "Join")
        elif command == "table link":
            await game.tap(who, result, "Link")
        elif values.get("name") == "surprised":
            await game.run(game.gm, "undo")  # or the party could do nothing in the examples that follow


@pytest.fixture
async def reader(game, caplog, monkeypatch):
    monkeypatch.setattr(simulations, "FIGHTS", 2)
    caplog.set_level(logging.INFO, logger="bot.relay.hub")
    made = Reader(game, caplog)
    await game.env.settle()
    return made


@pytest.fixture
async def long_fight(fight):
    """The fight, in which no example can fell anyone."""
    for name in ("Ada", "Bo"):
        await fight.run(fight.gm, "character edit", name=name, hp=500)
    await fight.run(fight.gm, "npc edit", name="Bandits", hp=500)
    return fight


async def test_the_readmes_evening(game, reader):
    text = sections_of("README.md")["An evening's game"]
    *rows, last = re.findall(r"(?m)^\| (GM|Players|Anyone) \|(.*)$", text)
    for who, row in rows:
        await reader.follow(game.gm if who == "GM" else game.ann, row)
    await game.stack("QS QH QD QC 4S")
    await game.tap(game.gm, game.tracker, "Deal")
    await game.tap(game.ann, game.controls, "More…", "Fireball")
    assert "15 fire damage" in text_of(await game.tap(game.ann, game.controls, "on whom?", "Bandit 1"))
    await game.tap(game.ann, game.controls, "Next")
    await reader.type(game.gm, *commands_in(last[1]))
    assert "High Noon is over" in game.seen_by(game.ann)


async def test_the_players_page(game, reader):
    await game.run(game.gm, "table gm")
    await game.character(game.ben, "Bo", hp=20)
    for heading, text in PLAYING.items():
        if heading == "Fight":
            await game.start_fight()
            for player in (game.ann, game.ben):
                await game.tap(player, game.tracker, "Join")
        if commands_in(text):
            await reader.follow(game.ann, text)


async def test_the_guides_first_fight(game, reader):
    seat, *steps = commands_in(GUIDE["Run a fight"])
    await reader.type(game.gm, seat)
    await game.character(game.ann, "Ada")
    for line in steps:
        await reader.type(game.gm, line)
    assert "High Noon is over" in game.seen_by(game.ann)


BETWEEN_FIGHTS = ["Between fights", "Several channels"]
IN_A_FIGHT = [
    heading
    for heading, text in GUIDE.items()
    if commands_in(text) and heading not in ("Run a fight", *BETWEEN_FIGHTS)
]


@pytest.mark.parametrize("heading", IN_A_FIGHT)
async def test_the_guide_in_a_fight(long_fight, reader, heading):
    await reader.follow(long_fight.gm, GUIDE[heading])


@pytest.mark.parametrize("heading", BETWEEN_FIGHTS)
async def test_the_guide_between_fights(table, reader, heading):
    await reader.follow(table.gm, GUIDE[heading])


def help_text(topic):
    return TOPICS[topic][1](AS_WRITTEN)


HELP_BETWEEN_FIGHTS = ["gm", "campaign", "table"]
HELP_IN_A_FIGHT = [
    topic for topic in TOPICS if commands_in(help_text(topic)) and topic not in HELP_BETWEEN_FIGHTS
]


@pytest.mark.parametrize("topic", HELP_IN_A_FIGHT)
async def test_the_help_in_a_fight(long_fight, reader, topic):
    await long_fight.run(long_fight.gm, "table gm", add=long_fight.ann)
    await reader.follow(long_fight.ann, help_text(topic))


@pytest.mark.parametrize("topic", HELP_BETWEEN_FIGHTS)
async def test_the_help_between_fights(table, reader, topic):
    await table.run(table.gm, "table gm", add=table.ann)
    await reader.follow(table.ann, help_text(topic))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("2d6+1", "2d6+1 20/x2 · ranged"),
        ("1d8+2 19-20/x2", "1d8+2 19-20/x2"),
        ("Knife 1d4", "melee"),
        ("Throwing knife 1d4", "ranged"),
        ("+2 longsword (1d8+2)", "Attacks at +2"),
        ("Sabre +5 melee (1d8+3/18–20)", "Attacks at +5"),
        ("1d8 plus 1d6 fire", "plus 1d6 fire"),
        ("Revolver + 1d6", "1d8+1 19-20/x2 plus 1d6"),
        ("Sabre + 6", "1d8+6"),
        ("ranged touch 2d6 fire", "touch"),
    ],
)
async def test_the_references_weapon_lines(table, line, shown):
    assert f"`{line}`" in sections_of("docs/reference.md")["Weapons"]
    added = await table.run(table.ann, "weapon add", name="Mine", stats=line)
    assert added.response.embeds and shown in text_of(added), text_of(added)
