from tests.who_may.rows import ANYONE, GM, OWNER, command, tap, typed


async def open_hand(game):
    await game.stack("5H 6C 2D")
    return await game.run(game.ann, "blackjack-save")


async def deck_with_open_hand(game):
    await open_hand(game)
    return await game.run(game.ann, "deck show")


ROWS = [
    command("check", ANYONE),
    command("check", ANYONE, secret=True),
    command("check", OWNER, as_="Ada"),
    command("check", GM, as_="Bandit 1"),
    tap("reveal", OWNER, typed("ann", "check", secret=True)),
    tap("reveal", GM, typed("gm", "check", secret=True)),
    command("blackjack-save", ANYONE),
    command("blackjack-save", OWNER, as_="Ada"),
    tap("hit", OWNER, open_hand),
    tap("stand", OWNER, open_hand),
    tap("finish-hand", OWNER, deck_with_open_hand),
    command("ask", GM),
    tap("answer", OWNER, typed("gm", "ask", who="Ada")),
    tap("answer-rest", GM, typed("gm", "ask", who="Ada")),
    command("deck show", ANYONE),
    command("deck draw", ANYONE),
    command("deck shuffle", GM),
    command("deck verify", ANYONE, typed("gm", "deck shuffle")),
    command("odds", ANYONE, dc="10"),
]
