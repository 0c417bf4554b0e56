"""Short ways to read the stored figures, and a few steps that many tests take."""

import json

from tests.properties.replies import confirm, is_bare, said
from tests.properties.state import state_of
from tests.properties.undoing import CONFIRMED

PAIR = "9H 9C 2D 4D KS"


def sheet(game, name):
    ((stored,),) = game.sql("SELECT sheet FROM characters WHERE name = ?", name)
    return json.loads(stored)


def combatants(game):
    ((state,),) = game.sql("SELECT state FROM fights WHERE channel_id = ?", game.here.id)
    return json.loads(state)["combatants"]


def npcs_in_fight(game):
    npcs = [combatant for combatant in combatants(game) if not combatant.get("user_id")]
    return {
        combatant["name"]: combatant
        | {"hp": combatant["sheet"]["hp"] - combatant["sheet"]["wounds"], "full_hp": combatant["sheet"]["hp"]}
        for combatant in npcs
    }


def hurt_npcs(game):
    return [name for name, one in npcs_in_fight(game).items() if one["hp"] < one["full_hp"]]


def weapons(game, who):
    """A person's weapons as (name, equipped, broken)."""
    rows = game.sql("SELECT name, equipped, weapon FROM weapons WHERE owner_id = ? ORDER BY name", who.id)
    return [(name, bool(equipped), json.loads(weapon)["broken"]) for name, equipped, weapon in rows]


async def refused(game, who, command, /, **options):
    """Run a command that must be refused and change nothing, and return what it said."""
    before = state_of(game)
    result = await game.run(who, command, **options)
    assert is_bare(result), said(result)
    assert state_of(game) == before, said(result)
    return said(result)


async def undo(game, at=None):
    text = said(await game.run(game.gm, "undo", at=at))
    assert text.startswith("Undone"), text
    return text


async def forget(game, who):
    await confirm(game, who, await game.run(who, "privacy forget-me"))


async def undo_past_forgetting(game):
    """Forget-me itself may be the first thing that /undo meets."""
    text = said(await game.run(game.gm, "undo"))
    return await undo(game) if CONFIRMED in text else text


async def end_turns(game, count=1):
    """Tap Next as the GM, and return who was up after each tap."""
    names = []
    for _ in range(count):
        await game.tap(game.gm, game.controls, "Next")
        names.append(game.up)
    return names
