from tests.commands.test_sheets import fields, send
from tests.who_may.rows import ANYONE, GM, OWNER, OWNER_ALONE, PLAYERS, command, tap, typed

shown = typed("ben", "character show", name="Ada")


async def with_chips(game):
    await game.run(game.ann, "counter", name="Chips", set=3)
    return await shown(game)


def form(label):
    async def prepare(game):
        await game.run(game.gm, "initiative add", name="Wolf")  # what a blank field is filled in with
        return await game.tap(game.ann, await shown(game), label)

    return prepare


async def previewed(game):
    opened = await game.tap(game.ann, await shown(game), "Edit as text")
    return await send(game, game.ann, opened, text=fields(opened)["text"] + "\nGear: rope")


async def text_form(game):
    opened = await game.tap(game.ann, await shown(game), "Edit as text")
    await game.run(game.ann, "character edit", level=2)  # so that the form's text changes something
    return opened


async def refused_form(game):
    return await send(game, game.ann, await game.run(game.ann, "character level"), level="two")


async def to_cat(game):
    return {"to": game.cat}


async def lent(game):
    await game.run(game.ann, "character lend", to=game.ben)


async def lent_and_shown(game):
    await lent(game)
    return await with_chips(game)


async def lent_on(game):
    await lent(game)
    return await to_cat(game)


async def between_fights(game):
    await game.character(game.cat, "Cy")
    return {"at": game.channel}


ROWS = [
    command("character import", ANYONE),
    command("character level", OWNER, name="Ada"),
    command("character lend", OWNER, to_cat, name="Ada"),
    command("character lend", OWNER, lent_on, name="Ada"),
    command("character reclaim", PLAYERS, lent, name="Ada"),
    command("character use", OWNER_ALONE | {"player"}, lent, name="Ada"),
    command("character edit", OWNER, lent, name="Ada", rename="Eve"),
    command("counter", OWNER, name="Chips", who="Ada", add=1),
    command("counter", PLAYERS, lent, name="Chips", who="Ada", add=1),
    command("counter", GM, name="Chips", who="Bandit 1", add=1),
    command("counter", GM, name="Chips", who="players", add=1),
    command("rest", GM, between_fights),
    *(tap(f"sheet-{name}", OWNER, shown) for name in ("roll", "target", "check", "attack", "edit", "text")),
    tap("sheet-whole", ANYONE, shown),
    *(
        tap(f"sheet-{name}", GM, typed("gm", "npc show", name=npc))
        for name in ("whole", "text")
        for npc in ("Bandit 1", "Wolf")
    ),
    tap("sheet-text-typed", OWNER, text_form),
    *(tap(f"sheet-{name}", OWNER_ALONE, previewed) for name in ("save", "amend", "discard")),
    tap("reopen", OWNER_ALONE, refused_form),
    tap("sheet-spend", OWNER, with_chips),
    tap("sheet-spend", PLAYERS, lent_and_shown),
    tap("sheet-checked", OWNER, form("Other check…")),
    tap("sheet-attacked", OWNER, form("Attack…")),
    tap("sheet-edited", OWNER, form("Level and skills")),
]
