from tests.who_may.rows import OWNER, command, tap

CURE = "Cure: heals 1d8+5, 3/day"


async def with_cure(game):
    await game.run(game.ann, "power add", line=CURE)


async def aimed(game):
    await with_cure(game)
    await game.tap(game.ann, game.controls, "More…", "Cure")
    return game.controls


async def sheet(game):
    await with_cure(game)
    return await game.run(game.ben, "character show", name="Ada")


async def aimed_on_sheet(game):
    shown = await sheet(game)
    await game.tap(game.ann, shown, "Use a power", "Cure")
    return shown


ROWS = [
    command("power add", OWNER, line=CURE, as_="Ada"),
    command("power use", OWNER, with_cure, name="Cure", targets="Bo", as_="Ada"),
    command("power remove", OWNER, with_cure, name="Cure", as_="Ada"),
    tap("power-at", OWNER, aimed),
    tap("sheet-power", OWNER, sheet),
    tap("sheet-power-at", OWNER, aimed_on_sheet),
]
