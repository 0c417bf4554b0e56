from tests.properties.replies import inputs_of
from tests.who_may.rows import GM, command, tap, typed

WOLF = "Wolf: hp 11; Init +1; AC 13; Atk bite +3 melee (1d6+1)"
PAIR = "\tPup\tWolf\nHit Dice:\t1d8 (4 hp)\t2d8 (9 hp)\nInitiative:\t+1\t+2\nArmor Class:\t11\t13"

pasted = typed("gm", "npc import", text=WOLF)


async def paste_form(game):
    shown = await game.run(game.gm, "npc import")
    next(field for field in inputs_of(shown._interaction.modal) if field["custom_id"] == "text")["value"] = (
        WOLF
    )
    return shown


async def name_form(game):
    shown = await game.tap(game.gm, await pasted(game), "Rename")
    shown._interaction.source_message_id = (
        None  # or the simulator would refuse the others before the bot could
    )
    return shown


ROWS = [
    command("npc import", GM, text=WOLF),
    command("npc show", GM, name="Bandit 1"),
    command("npc show", GM, name="Timber Wolf"),
    command("npc edit", GM, name="Bandits", hp=40),
    command("npc edit", GM, name="Timber Wolf", hp=40),
    tap("pasted", GM, paste_form),
    tap("paste-which", GM, typed("gm", "npc import", text=PAIR)),
    *(tap(name, GM, pasted) for name in ("paste-name", "paste-keep", "paste-discard")),
    tap("paste-named", GM, name_form),
]
