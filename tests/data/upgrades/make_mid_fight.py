"""How mid-fight.sqlite3 and mid-fight.json were made, by the last release of format 1. Never make them again.

python -m tests.data.upgrades.make_mid_fight
"""

import asyncio
import json

from tests.data.upgrades.old_server import DATABASE, MESSAGES, old_server
from tests.staging import staged_game

PAIR, NO_PAIR = "9H 9C 2D 4D KS", "8H 7C 2S 4S KC"
DEAL = "QS QH QD 2C 4S  9S 9H 8D 8C 2S  7S 7H 2D 4C 10S  JS 6H 3D 4H 10C  9D 6S 4D 3C 2H"


async def play(game):
    """Returns the messages whose buttons are still live, by name."""
    gm, ann, ben, cat, dan = game.gm, game.ann, game.ben, game.cat, game.dan
    thread, game.here = game.here, game.channel
    await game.run(gm, "table gm")
    await game.run(gm, "table settings", rounding="nearest")
    await game.character(ann, "Adélaïde", "Gatling gun", hp=20, skills="Ride +4")
    await game.character(ben, "Bo", "Sabre", hp=20)
    await game.run(ben, "weapon add", name="Old Faithful", stats="Revolver")
    await game.run(gm, "npc save", name="Wolf", hp=17, weapon="1d6")
    await game.run(ben, "deck draw", count=3)
    await game.run(gm, "deck shuffle")
    await game.run(ben, "character edit", ac="12")

    game.here = thread
    await game.run(gm, "initiative start", name="High Noon")
    for player in (ann, ben, cat):  # Cat has no character
        await game.tap(player, game.tracker, "Join")
    await game.run(gm, "initiative add", name="Bandit", count=2, hp=30, weapon="Revolver", group=True)
    await game.run(gm, "initiative add", name="Wolf")
    game.rng.tops.append("5S 5H KD 8S 3H")  # after Cat
    await game.run(gm, "initiative add", name="Sniper", weapon="Musket", hidden=True)
    await game.stack(DEAL)
    await game.tap(gm, game.tracker, "Deal")

    # One undo record of every sort.
    await game.stack(f"{PAIR} 2S 9D")
    await game.tap(ann, game.controls, "Attack with", "Bandit 1")
    await game.tap(ann, game.controls, "Attack again")  # a jam
    await game.run(gm, "hp", who="Adélaïde", damage=3)
    await game.run(ann, "character edit", attack=2)
    await game.tap(ann, game.controls, "Next")
    await game.tap(ben, game.controls, "Switch weapon", "Old Faithful")
    await game.run(gm, "condition", who="Bo", name="prone", rounds=2)
    await game.stack(f"{NO_PAIR} {PAIR}")
    answered = await game.run(gm, "ask", who="Bo", dc="10", damage=4, success="none", label="Rockfall")
    await game.tap(ben, answered, "Bo")
    ask = await game.run(gm, "ask", who="Adélaïde, Bo", dc="10", damage=6, label="Gas")

    game.rng.tops.append(PAIR)
    secret = await game.run(gm, "attack", as_="Wolf", target="Bo", secret=True)
    await game.stack("5H 6C 4D")
    hand = await game.run(dan, "blackjack-save", dc="15", at=game.channel)
    draft = await game.run(dan, "character create", name="Di", method="cards", at=game.channel)
    view = await game.tap(gm, game.tracker, "GM view")
    live = {"ask": ask, "secret": secret, "hand": hand, "draft": draft, "view": view, "answered": answered}
    return live | {"tracker": game.tracker, "controls": game.controls}


async def main():
    assert not DATABASE.exists()
    async with staged_game() as stage:
        game = await old_server(stage)
        messages = {name: game.stored(message) for name, message in (await play(game)).items()}
        history = game.file_of(await game.run(game.gm, "history export", format="csv")).decode("utf-8-sig")
        await game.bot.db.close()
        assert game.sql("PRAGMA user_version") == [(1,)]
        game.sql("VACUUM INTO ?", str(DATABASE))
    fields = ("id", "channel_id", "content", "embeds", "components", "flags", "pinned")
    kept = {name: {field: getattr(one, field) for field in fields} for name, one in messages.items()}
    record = {"messages": kept, "history": history.splitlines()}
    MESSAGES.write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
