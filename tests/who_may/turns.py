from tests.who_may.fights import tracker
from tests.who_may.rows import ANYONE, GM, OWNER, OWNER_ALONE, command, tap, typed


async def delayed(game):
    await game.run(game.ann, "initiative delay")
    return game.tracker


async def squad(game):
    await game.run(game.gm, "initiative add", name="Trooper", player=game.ann)
    return await tracker(game)


async def nearly_won(game):
    """So that a forecast is soon done."""
    await game.run(game.gm, "hp", who="Bandits", set=1)


async def forecast(game):
    await nearly_won(game)
    return await game.run(game.gm, "initiative odds")


ROWS = [
    command("initiative delay", OWNER),
    tap("step-in", OWNER, typed("ann", "initiative delay")),
    tap("step-in", OWNER, delayed),
    command("initiative nudge", GM, hours=1),
    command("initiative odds", GM, nearly_won),
    tap("forecast", GM, forecast),
    command("initiative odds", GM, against="Dry-Goods Clerk"),
    tap("odds-against", GM, typed("gm", "initiative odds", against="Dry-Goods Clerk")),
    tap("my-squad", OWNER_ALONE, squad),
    command("initiative show", OWNER, squad, full=True),
    command("hp", OWNER, squad, who="Trooper", damage=1),
    command("hp", ANYONE, who="Ada", heal=1),
    command("hp", GM, who="Bandit 1", heal=1),
    command("hp", OWNER, who="Ada", set=5),
]
