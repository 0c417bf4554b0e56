from tests.who_may.rows import ANYONE, GM, OWNER, PLAYERS, command, tap, typed

against_ada = typed("gm", "check", using="Bluff", as_="Bandit 1", against="Ada")


async def form(game):
    return await game.tap(game.ann, await against_ada(game), "Other…")


ROWS = [
    command("roll", ANYONE, dice="2d6"),
    command("check", ANYONE, using="Bluff", against="Bandit 1"),
    command("check", GM, using="Bluff", against="Bandit 1", secret=True),
    tap("check-again", ANYONE, typed("ann", "check")),
    tap("oppose", OWNER, against_ada),
    tap("oppose", GM, typed("ann", "check", against="Bandit 1")),
    tap("oppose-with", OWNER, against_ada),
    tap("oppose-other", OWNER, against_ada),
    tap("oppose-typed", OWNER, form),
    tap("oppose-decline", OWNER, against_ada),
    tap("oppose-decline", PLAYERS, typed("ben", "check", against="Ada")),
]
