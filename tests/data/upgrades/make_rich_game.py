"""How rich-game.sqlite3 and rich-game.json were made, by the last release of format 2. Never make them again.

python -m tests.data.upgrades.make_rich_game
"""

import asyncio
import json

from tests.data.upgrades.drawing import draws
from tests.data.upgrades.old_server import ANNEX, RICH_DATABASE, RICH_RECORD, next_id, old_server
from tests.staging import staged_game

KNIGHT = """\
Human Fighter 7; HD 7d10+14; hp 60; Init +1; AC 19; Base Atk +7; Fort +7, Ref +3, Will +3
Full Atk greatsword +12/+7 melee (2d6+7/19-20) or longbow +8/+3 ranged (1d8/x3)
Str 18, Dex 12, Con 14, Int 10, Wis 12, Cha 8
Skills: Listen +3, Ride +9; Feats: Cleave"""
HOUND = """Slag Hound
CR 5; HD 6d8+30; hp 90; Init +1; AC 14; Base Atk +4; DR 2/silver; Fort +9, Ref +4, Will +3
Full Atk 2 claws +9 melee (1d4+5) and bite +4 melee (1d6+2 plus 1d6 fire)
Str 20, Dex 12, Con 20, Int 3, Wis 12, Cha 6; Skills: Listen +6"""
DEAL = "QS QH QD 2C 4S  9S 9H 8D 8C 2S  7S 7H 2D 4C 10S  JS 6H 3D 4H 10C  9D 6S 4D 3C 2H"
ATTACKS = [
    ("Dame Orla", "greatsword", "Slag Hound"),
    ("Dame Orla", "longbow", "Slag Hound"),
    ("Bo", "Sabre", "Outlaw 1"),
    ("Bo", "Old Faithful", "Outlaw 1"),
    ("Slag Hound", None, "Dame Orla"),
    ("Slag Hound", None, "Bo"),
    ("Outlaw 1", None, "Bo"),
    ("Outlaw 2", None, "Dame Orla"),
]


async def play(game):
    """Returns the messages whose buttons are still live, by name."""
    gm, ann, ben, cat = game.gm, game.ann, game.ben, game.cat
    thread, game.here = game.here, game.channel
    await game.run(gm, "table gm")
    await game.tap(ann, await game.run(ann, "character import", text=KNIGHT, name="Dame Orla"), "Keep")
    await game.character(ben, "Bo", "Sabre", scores="14 16 12 10 10 10", hp=50, level=6, base_attack=6)
    await game.run(ben, "weapon add", name="Old Faithful", stats="Revolver", to_hit=1)
    await game.run(ben, "counter", name="Fate chips", set=2, max=3, refill=True)
    await game.run(ben, "character lend", to=cat)
    await game.tap(gm, await game.run(gm, "npc import", text=HOUND), "Keep")
    with next_id(game.env.backend, ANNEX):
        annex = game.guild.create_text_channel("annex")
    await game.env.settle()
    await game.tap(gm, await game.run(gm, "table link", to=game.channel, at=annex), "Link")
    await game.run(ann, "roll", dice="4d6kh3", label="Loot", at=annex)
    # A printed attack did not follow this, and the upgrade must not make it.
    await game.run(ann, "character edit", strength=20, base_attack=8)

    game.here = thread
    await game.run(gm, "initiative start", name="High Noon")
    await game.tap(ann, game.tracker, "Join")
    await game.tap(cat, game.tracker, "Join")
    await game.run(gm, "initiative add", name="Slag Hound")
    await game.run(gm, "initiative add", name="Outlaw", count=2, hp=40, group=True)
    await game.stack(DEAL)
    await game.tap(gm, game.tracker, "Deal")
    await game.run(gm, "condition", who="Dame Orla", name="cursed", attacks=-2, saves=-1, rounds=3)
    await game.run(gm, "condition", who="Bo", name="prone")
    await game.run(gm, "condition", who="Slag Hound", name="burning", damage=3, ac=-1, checks=-2)
    await game.run(gm, "condition", who="Outlaw 1", name="marked")
    await game.run(gm, "condition", who="Outlaw 2", name="sickened")
    await game.stack("9H 9C 2D 4D KS 2S 3C  8H 8C 3D 5D QS 2H")
    await game.tap(ann, game.controls, "ttack with", "Slag Hound")
    ask = await game.run(gm, "ask", who="Dame Orla, Bo", dc="10", damage=6, label="Gas")
    return {"ask": ask, "tracker": game.tracker, "controls": game.controls}


async def main():
    assert not RICH_DATABASE.exists()
    async with staged_game() as stage:
        game = await old_server(stage)
        stored = {name: game.snapshot(message) for name, message in (await play(game)).items()}
        history = game.file_of(await game.run(game.gm, "history export", format="csv")).decode("utf-8-sig")
        assert game.sql("PRAGMA user_version") == [(2,)]
        game.sql("VACUUM INTO ?", str(RICH_DATABASE))
        drawn = await draws(game, ATTACKS)
    fields = ("id", "channel_id", "content", "embeds", "components", "flags", "pinned")
    messages = {
        name: {field: getattr(message, field) for field in fields} for name, message in stored.items()
    }
    record = {"messages": messages, "history": history.splitlines(), "draws": drawn}
    RICH_RECORD.write_text(json.dumps(record, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
