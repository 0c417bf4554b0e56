from tests.who_may.rows import ANYONE, GM, OWNER, OWNER_ALONE, command, tap, typed

bought = typed("ann", "character create", name="Eve", method="cards")


def dealt(*labels):
    async def prepare(game):
        await game.stack("2H 4C 6D 8S 10H QC")  # one extra point
        draft = await game.run(game.ann, "character create", name="Eve", method="random")
        for label in labels:
            await game.tap(game.ann, draft, label)
        return draft

    return prepare


async def spare(game):
    await game.character(game.ann, "Eve")


async def deleting(game):
    await spare(game)
    return await game.run(game.ann, "character delete", name="Eve")


async def scores_form(game):
    return await game.tap(game.ann, await bought(game), "Type all six")


async def many_characters(game):
    for number in range(11):
        await game.character(game.ann, f"Spare {number}")
    return await game.run(game.ann, "character list")


async def many_npcs(game):
    for number in range(13):
        await game.run(game.gm, "npc save", name=f"Extra {number}")
    return await game.run(game.gm, "npc list")


ROWS = [
    command("character create", ANYONE, name="Eve", method="random"),
    command("character show", ANYONE, name="Ada"),
    command("character edit", OWNER, name="Ada", attack=3),
    command("character use", OWNER_ALONE, spare, name="Ada"),
    command("character list", ANYONE),
    tap("characters", ANYONE, many_characters),
    command("character delete", OWNER, spare, name="Eve"),
    tap("confirm", OWNER_ALONE, deleting),
    tap("decline", OWNER_ALONE, deleting),
    tap("place-card", OWNER, dealt()),
    tap("place-rest", OWNER, dealt()),
    tap("clear", OWNER, dealt("Place the rest in order")),
    tap("raise", OWNER, dealt("Place the rest in order")),
    tap("keep-character", OWNER, dealt("Place the rest in order", "+1 Str")),
    *(tap(name, OWNER, bought) for name in ("buy-spread", "focus", "buy", "type-scores")),
    tap("typed-scores", OWNER, scores_form),
    command("hp", OWNER, who="Ada", damage=1),
    command("hp", GM, who="Bandit 1", damage=1),
    command("hp", GM, who="everyone", damage=1),
    command("npc save", GM, name="Wolf"),
    command("npc list", GM),
    tap("npcs", GM, many_npcs),
    command("npc delete", GM, typed("gm", "npc save", name="Wolf"), name="Wolf"),
]
