from tests.who_may.rows import ANYONE, GM, OWNER, command, tap, typed

sniper = typed("gm", "initiative add", name="Sniper", hidden=True)


async def tracker(game):
    return game.tracker


async def controls(game):
    return game.controls


async def side_fight(game):
    """Another fight, not yet dealt, that nobody has joined."""
    game.here = game.thread()
    await game.run(game.gm, "initiative start")
    await game.run(game.gm, "initiative add", name="Wolf")
    return game.tracker


async def attacked(game):
    await game.stack("9H 8C 2D 4D KS")
    return await game.run(game.ann, "attack", target="Bandit 1")


async def groups_turn(game):
    await game.stack("KS KH 8D 8S 2H")  # next after Ada
    await game.run(game.gm, "initiative add", name="Wolf", count=2, group=True)
    return await game.run(game.gm, "initiative next")


async def crowded(game):
    await game.run(game.gm, "initiative add", name="Rat", count=26, group=True)
    return game.controls


async def gm_view(game):
    await sniper(game)
    return await game.run(game.gm, "initiative show", full=True)


async def list_of_fights(game):
    return await game.run(game.gm, "initiative show", at=game.channel)


async def in_the_channel(game):
    return {"at": game.channel}


ROWS = [
    command("initiative start", GM, in_the_channel),
    command("initiative join", ANYONE, side_fight),
    command("initiative join", OWNER, side_fight, as_="Ada"),
    tap("join", ANYONE, side_fight),
    command("initiative add", GM, name="Wolf"),
    command("initiative deal", GM, side_fight),
    tap("deal", GM, side_fight),
    command("initiative show", ANYONE),
    command("initiative show", GM, full=True),
    tap("gm-view", GM, tracker),
    tap("move-fight", GM, list_of_fights),
    command("initiative next", OWNER),
    command("initiative refocus", OWNER),
    command("initiative back", GM, typed("gm", "initiative next")),
    command("initiative remove", OWNER, who="Ada"),
    command("initiative remove", GM, who="Bandit 1"),
    command("initiative reveal", GM, sniper, who="Sniper"),
    tap("ambush", GM, gm_view),
    command("initiative end", GM),
    command("condition", OWNER, who="Ada", name="prone"),
    command("condition", GM, who="Bandit 1", name="prone"),
    *(tap(name, OWNER, controls) for name in ("fire", "next")),
    tap("again", OWNER, attacked),
    *(tap(name, GM, groups_turn) for name in ("fire", "next")),
    tap("targets", OWNER, crowded),
]
