from tests.who_may.rows import ANYONE, GM, OWNER, command, tap, typed


async def half_empty(game):
    await game.run(game.gm, "table settings", ammunition="counted")
    await game.run(game.ann, "weapon edit", shots_left=3)


ROWS = [
    command("weapon reload", OWNER, half_empty, as_="Ada"),
    command(
        "weapon edit", OWNER, typed("ann", "weapon add", name="Club", stats="1d6"), weapon="Club", shots=3
    ),
    command("weapon edit", OWNER, stats="1d12", as_="Ada"),
    command("weapon edit", GM, stats="1d12", as_="Bandit 1"),
    command("weapon show", GM, as_="Bandit 1"),
    command("weapon compare", ANYONE, first="Sabre", second="Knife"),
    command("weapon compare", GM, first="Sabre", as_="Bandit 1"),
    command("odds", ANYONE, weapon="Sabre", target="Bandit 1"),
    command("odds", OWNER, dc="15", as_="Ada"),
    command("odds", GM, target="Ada", as_="Bandit 1"),
    tap("best-placement", OWNER, typed("ann", "weapon draw")),
]
