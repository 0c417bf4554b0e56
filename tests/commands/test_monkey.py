"""Seeded random play: any command with any options, and any button, old or new, by anyone.

The fixture does the judging: no error, no request past a limit, no lost card. HIGHCARD_MONKEYS plays more.
"""

import json
import os
from random import Random

import pytest
from discord import AppCommandOptionType
from simcord import actors

from tests.evening import play_an_evening
from tests.game import text_of

NAMES = [
    "Adélaïde",
    "Bo",
    "Wolf",
    "Wolf 2",
    "Wolves",
    "everyone",
    "me",
    "Bo, Wolf",
    "Nobody",
    "Di",
    "13",
    " ",
]
WEAPONS = ["Revolver", "Gatling gun", "Dynamite", "Sabre", "Loose", "Blunt Pummelling Devastator", "2d6", "?"]
TEXTS = {
    **dict.fromkeys(["dc", "ac"], ("5", "10", "trips", "100", "x")),
    **dict.fromkeys(["weapon", "stats"], WEAPONS),
    **dict.fromkeys(
        ["attacks", "damage", "range", "hit", "radius", "reliability"], ("7C", "JH", "KD", "2D", "QC")
    ),
    "using": ("dex", "Ride", "Will"),
    "scores": ("12 12 12 12 12 12", "Str 9"),
    "skills": ("Ride +2", "Ride none"),
}
RARE = {
    "table delete",
    "privacy forget-me",
    "initiative end",
    "initiative reveal",
    "table export",
    "table gm",
}


def random_options(command, game, who, chance):
    options = {}
    for option in command.parameters:
        if not option.required and chance.random() > 0.3:
            continue
        if option.choices:
            value = chance.choice(option.choices).value
        elif option.min_value is not None:
            value = chance.choice([option.min_value, option.max_value, *[max(option.min_value, 2)] * 4])
        elif option.type is AppCommandOptionType.boolean:
            value = chance.random() < 0.5
        elif option.type is AppCommandOptionType.string:
            value = chance.choice(TEXTS.get(option.display_name, NAMES))
        else:
            value = chance.choice([game.ann, game.ben, who])
        options[option.display_name] = value
    return options


async def tap_something(game, who, place, chance):
    messages = [game.stored(one) for one in place.history(viewer=who)]
    live = [one for one in messages if one.components and "hc:help" not in json.dumps(one.components)]
    if not live:
        return None
    message = chance.choice(live[-3:] if chance.random() < 0.8 else live)
    items = [item for item in game.components(message)[1] if not item.get("disabled")]
    item = chance.choice(items)
    data = {"custom_id": item["custom_id"], "component_type": item["type"]}
    if "options" in item:
        picked = chance.sample(item["options"], chance.randint(1, min(item["max_values"], 3)))
        data["values"] = [option["value"] for option in picked]
    return await actors._component_interaction(who, message, data)


@pytest.mark.parametrize("seed", range(int(os.environ.get("HIGHCARD_MONKEYS", "2"))))
async def test_random_play(game, seed):
    await play_an_evening(game)
    chance = Random(seed)
    leaves = [one for one in game.bot.tree.walk_commands() if hasattr(one, "parameters")]
    commands = [one for one in leaves if one.qualified_name != "table import"]
    weights = [0.1 if one.qualified_name in RARE else 1 for one in commands]
    for _ in range(200):
        who = chance.choice([game.gm, game.gm, game.ann, game.ben, game.dan])
        place = game.here if chance.random() < 0.9 else game.channel
        if chance.random() < 0.5:
            result = await tap_something(game, who, place, chance)
        else:
            (command,) = chance.choices(commands, weights)
            result = await who.slash(
                place, command.qualified_name, **random_options(command, game, who, chance)
            )
        if result:
            assert result.acknowledged
            assert result.modal or "went wrong" not in text_of(result)
