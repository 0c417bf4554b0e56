"""Every creature of a fight attacks and makes checks, in a way that any release can play and record."""

import json

CARDS = "9H 9C 8D 8S KS 2C 3D 7H 7C 7D QS QH 4C 5S JD JC 6H 10S 10C 3H 4D 2D 5C 6S KH KD"
USING = ("Strength", "Dexterity", "Fortitude", "Reflex", "Will", "Listen")


def _tests_in(value):
    """Yield the modifier and the DC or AC of every hand in a logged outcome."""
    if isinstance(value, dict):
        if "modifier" in value and "cards" in value:
            yield [value["modifier"], value["dc"]]
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _tests_in(inner)


def _wounds(game):
    ((state,),) = game.sql("SELECT state FROM fights WHERE channel_id = ?", game.here.id)
    sheets = [json.loads(sheet) for (sheet,) in game.sql("SELECT sheet FROM characters")]
    npcs = [combatant for combatant in json.loads(state)["combatants"] if not combatant["user_id"]]
    return sum(sheet["wounds"] + sheet["nonlethal"] for sheet in sheets + [npc["sheet"] for npc in npcs])


async def _played(game, command, **options):
    await game.stack(CARDS)
    ((latest,),), before = game.sql("SELECT max(id) FROM entries"), _wounds(game)
    result = await game.run(game.gm, command, **options)
    assert result.response.embeds, (options, result.response.content)
    ((outcome,),) = game.sql("SELECT outcome FROM entries WHERE id > ?", latest)
    played = {"tests": list(_tests_in(json.loads(outcome))), "damage": _wounds(game) - before}
    if command == "attack":
        await game.run(game.gm, "undo")
    return played


async def draws(game, attacks):
    """Return what each attack and check came to. `attacks` is (attacker, weapon, target)."""
    found = {}
    for name, weapon, target in attacks:
        options = {"as_": name, "target": target} | ({"weapon": weapon} if weapon else {})
        found[f"{name}, {weapon}, {target}"] = await _played(game, "attack", full=True, **options)
    for name in dict.fromkeys(name for name, _, _ in attacks):
        for using in USING:
            found[f"{name}, {using}"] = await _played(game, "check", as_=name, using=using, dc="15")
    return found
