from tests.who_may.rows import ANYONE, GM, OWNER, command, tap


async def another_table(game):
    other = game.guild.create_text_channel("other")
    await game.run(game.gm, "table gm", at=other)
    return {"to": other}


async def asked(game):
    return await game.run(game.gm, "table link", **await another_table(game))


async def linked(game):
    game.here = game.guild.create_text_channel("annex")
    await game.tap(game.gm, await game.run(game.gm, "table link", to=game.channel), "Link")


async def own_secret(game):
    await game.run(game.ann, "check", secret=True)
    return await game.run(game.ann, "history show")


async def one_side_down(game):
    await game.run(game.gm, "hp", who="Bandits", damage=99)
    return game.controls


ROWS = [
    command("table link", GM, another_table),
    tap("confirm-link", GM, asked),
    tap("cancel-link", GM, asked),
    command("table unlink", GM, linked),
    command("history recap", ANYONE),
    tap("reveal-picked", OWNER, own_secret),
    tap("end-fight", GM, one_side_down),
]
