from tests.who_may.rows import ANYONE, GM, PLAYERS, command, tap, typed


async def a_file(game):
    await game.run(game.gm, "initiative end")
    return {"file": ("table.json", game.file_of(await game.run(game.gm, "table export")))}


async def preview(game):
    return await game.run(game.gm, "table import", **await a_file(game))


async def naming_the_stranger(game):
    return {"add": game.dan}


async def unseating_the_gm(game):
    return {"remove": game.gm}


async def seat_request(game):
    await game.run(game.gm, "table gm", remove=game.gm)
    return await game.run(game.cat, "table gm")


async def long_history(game):
    for _ in range(11):
        await game.run(game.ann, "deck draw")
    return await game.run(game.ann, "history show")


async def older_page(game):
    page = await long_history(game)
    await game.tap(game.ann, page, "Older")
    return page


ROWS = [
    command("table gm", ANYONE),
    command("table gm", GM, naming_the_stranger),
    command("table gm", GM, unseating_the_gm),
    tap("grant-seat", PLAYERS - GM, seat_request),
    command("table settings", ANYONE),
    command("table settings", GM, preset="tuned"),
    command("table doctor", ANYONE),
    command("table export", GM),
    command("table import", GM, a_file),
    tap("import", GM, preview),
    tap("cancel-import", GM, preview),
    command("table delete", GM),
    tap("confirm", GM, typed("gm", "table delete")),
    command("undo", GM, typed("ann", "hp", damage=1)),
    command("privacy forget-me", ANYONE),
    command("history show", ANYONE),
    command("history export", ANYONE),
    command("history luck", ANYONE),
    tap("older", ANYONE, long_history),
    tap("newer", ANYONE, older_page),
    command("help", ANYONE),
    tap("help", ANYONE, typed("ann", "help")),
]
