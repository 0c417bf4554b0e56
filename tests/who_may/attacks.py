from tests.who_may.fights import controls, groups_turn
from tests.who_may.rows import GM, OWNER, tap


def set_to(choice, *weapons):
    async def prepare(game):
        for weapon in weapons:
            await game.run(game.ann, "weapon equip", weapon=weapon)
        await game.tap(game.ann, game.controls, "More…", choice)
        return game.controls

    return prepare


async def spreading(game):
    await groups_turn(game)
    await game.tap(game.gm, game.controls, "More…", "Spread fire")
    return game.controls


async def with_refocus_button(game):
    """As a message from before More… has."""
    await game.run(game.ann, "attack", target="Bandit 1")
    await game.run(game.gm, "undo")
    message = game.controls  # a new one, so that no other row meets the change
    button = game.stored(message).components[-1]["components"][-1]
    button["custom_id"] = button["custom_id"].replace("next", "refocus")
    return message


async def pike(game, choice):
    await game.run(game.ann, "weapon forge", attacks="3C", hit="JH", range="3D", name="Pike")
    await game.run(game.ann, "weapon equip", weapon="Pike")
    return await game.tap(game.ann, game.controls, "More…", choice)


async def cutting(game):
    await pike(game, "Adjacent")
    return game.controls


async def measuring(game):
    await game.ann.submit_modal(await pike(game, "Distance"), {"distance": "2"})
    return await game.tap(game.ann, game.controls, "More…", "Distance")  # now filled in


async def emptied(game):
    await game.run(game.gm, "table settings", ammunition="counted")
    await game.run(game.ann, "attack", target="Bandit 1")
    for _ in range(4):
        await game.run(game.gm, "initiative next")
    return game.controls


async def with_an_attack_left(game):
    await game.run(game.ann, "character edit", base_attack=6)
    await game.run(game.gm, "hp", who="Bandit 1", set=1)
    await game.stack("KH")
    return await game.run(game.ann, "attack", target="Bandit 1", full=True)


ROWS = [
    tap("more", OWNER, controls),
    tap("refocus", OWNER, with_refocus_button),
    tap("burst", OWNER, set_to("Burst", "Gatling gun")),
    tap("suppress", OWNER, set_to("Suppress", "Gatling gun")),
    tap("blast", OWNER, set_to("Blast", "Dynamite")),
    tap("switch", OWNER, set_to("Another weapon", "Bow", "Knife", "Sabre", "Musket", "Carbine")),
    tap("spread-fire", GM, spreading),
    tap("cut", OWNER, cutting),
    tap("inches", OWNER, measuring),
    tap("reload", OWNER, emptied),
    tap("go-on", OWNER, with_an_attack_left),
]
