from tests.who_may.rows import ANYONE, GM, OWNER, PLAYERS, command, tap, typed

heirloom = typed("ann", "weapon add", name="Heirloom", stats="1d6")
drawn = typed("ann", "weapon draw")


async def jammed(game):
    await game.stack("2S 9D")
    await game.run(game.ann, "attack", target="Bandit 1", reliability=2)
    for _ in range(4):
        next_turn = await game.run(game.gm, "initiative next")
    return next_turn


async def many_weapons(game):
    for number in range(11):
        await game.run(game.ann, "weapon add", name=f"Spare {number}", stats="1d6")
    return await game.run(game.ann, "weapon list")


ROWS = [
    command("weapon add", ANYONE, name="Club", stats="1d6"),
    command("weapon add", OWNER, name="Club", stats="1d6", as_="Ada"),
    command("weapon forge", ANYONE, attacks="7C"),
    command("weapon forge", OWNER, attacks="7C", as_="Ada"),
    command("weapon draw", ANYONE),
    command("weapon draw", OWNER, as_="Ada"),
    *(tap(name, OWNER, drawn) for name in ("pick-card", "pick-slot", "keep-weapon")),
    tap("weapon-reach", OWNER, heirloom),
    command("weapon show", ANYONE, heirloom, weapon="Heirloom"),
    command("weapon list", ANYONE),
    tap("weapons", ANYONE, many_weapons),
    command("weapon equip", ANYONE, weapon="Sabre"),
    command("weapon equip", OWNER, weapon="Sabre", as_="Ada"),
    command("weapon equip", GM, weapon="Sabre", as_="Bandit 1"),
    command("weapon give", OWNER, heirloom, weapon="Heirloom", to="Bo"),
    command("weapon remove", OWNER, heirloom, weapon="Heirloom"),
    command("weapon repair", OWNER, jammed, as_="Ada"),
    tap("repair", OWNER, jammed),
    command("attack", PLAYERS, target="Bandit 1", weapon="Knife"),
    command("attack", OWNER, target="Bandit 1", as_="Ada"),
    command("attack", GM, target="Ada", as_="Bandit 1"),
    command("blast", PLAYERS, targets="Bandit 1", weapon="Dynamite"),
    command("blast", OWNER, targets="Bandit 1", weapon="Dynamite", as_="Ada"),
    command("suppress", PLAYERS, targets="Bandit 1", weapon="Gatling gun"),
    command("suppress", OWNER, targets="Bandit 1", weapon="Gatling gun", as_="Ada"),
    command("weapon shoot", OWNER, typed("ann", "weapon forge", attacks="AS"), targets="Bandit 1", as_="Ada"),
]
