"""The way to each tap that lies too deep for the random player to find. Each ends with the move for it."""

from functools import partial

from tests.commands.test_sheets import fields, send
from tests.properties.player import Move
from tests.properties.replies import items_of, tap_name
from tests.who_may.npcs import PAIR


def _latest(walk, place, name):
    messages = reversed(walk.room.game.env.backend.messages[place.id].values())
    found = [(message, item) for message in messages for item in items_of(message) if tap_name(item) == name]
    assert found, "\n".join([f"nothing offers {name}", *walk.story])
    return found[0]


def _tap(walk, who, place, name):
    return walk.player.press(who, place, *_latest(walk, place, name))


def _thread(walk):
    return walk.room.places_with_fights()[0]


async def _anns_turn(walk):
    room, thread = walk.room, _thread(walk)
    for _ in range(40):
        if room.ann in room.named_in(_latest(walk, thread, "next")[0].content):
            return thread
        await walk.run(room.gm, "initiative next", thread)
    raise AssertionError("Ann's turn never came")


async def _more(walk, thread, choice):
    message, menu = _latest(walk, thread, "more")
    value = next(option["value"] for option in menu["options"] if option["label"].startswith(choice))
    await walk.act(walk.player.press(walk.room.ann, thread, message, menu, [value]))


async def finish_hand(walk):
    room = walk.room
    room.game.rng.tops.append("2S 3D")
    await walk.run(room.gm, "deck shuffle")
    await walk.run(room.ann, "blackjack-save", dc="15")
    await walk.run(room.ann, "deck show")
    return _tap(walk, room.ann, room.channel, "finish-hand")


async def reveal_picked(walk):
    room = walk.room
    await walk.run(room.ann, "check", secret=True)
    await walk.run(room.ann, "history show")
    return _tap(walk, room.ann, room.channel, "reveal-picked")


async def move_fight(walk):
    room = walk.room
    await walk.run(room.gm, "initiative show")
    return _tap(walk, room.gm, room.channel, "move-fight")


async def refocus(walk):
    """Only a message from before More… has the button."""
    thread = await _anns_turn(walk)
    message, button = _latest(walk, thread, "next")
    button["custom_id"] = button["custom_id"].replace("next", "refocus")
    return walk.player.press(walk.room.ann, thread, message, button)


async def switch(walk):
    ann, thread = walk.room.ann, await _anns_turn(walk)
    for weapon in ("Bow", "Knife", "Sabre", "Musket", "Carbine"):
        await walk.run(ann, "weapon equip", thread, weapon=weapon)
    await _more(walk, thread, "Another weapon")
    return _tap(walk, ann, thread, "switch")


async def cut(walk):
    ann, thread = walk.room.ann, await _anns_turn(walk)
    await walk.run(ann, "weapon forge", thread, attacks="3C", hit="JH", range="3D", name="Pike")
    await walk.run(ann, "weapon equip", thread, weapon="Pike")
    await _more(walk, thread, "Adjacent")
    return _tap(walk, ann, thread, "cut")


async def cancel_import(walk):
    room = walk.room
    await walk.run(room.gm, "initiative end", _thread(walk))
    await walk.run(room.gm, "table import", file=await room.some_export())
    return _tap(walk, room.gm, room.channel, "cancel-import")


async def grant_seat(walk):
    room = walk.room
    for gm in (room.gm, room.judge):
        await walk.run(room.judge, "table gm", remove=gm)
    await walk.run(room.gm, "table gm")
    await walk.act(_tap(walk, room.ann, room.channel, "grant-seat"))
    # The judge must be a GM again, and stay one, before it can undo anything.
    await room.seat_gms()
    walk.ledger.drop()
    return walk.player.command(room.ann, room.channel, "check")


async def paste_which(walk):
    room = walk.room
    await walk.run(room.gm, "npc import", text=PAIR)
    await walk.act(_tap(walk, room.gm, room.channel, "paste-which"))
    return _tap(walk, room.gm, room.channel, "paste-keep")


async def sheet_save(walk):
    room = walk.room
    await walk.run(room.ann, "character show")
    await walk.act(_tap(walk, room.ann, room.channel, "sheet-text"))
    opener, form = walk.player.form
    text = fields(form)["text"].replace("Weapons", "Weapons\nClub: melee, 1d6") + "\nGear: rope"
    submit = partial(send, room.game, room.ann, form, text=text)
    await walk.act(Move("tap sheet-text-typed", room.ann, opener.place, text, submit))
    return _tap(walk, room.ann, room.channel, "sheet-save")


async def my_squad(walk):
    room, thread = walk.room, _thread(walk)
    await walk.run(room.gm, "initiative add", thread, name="Trooper", player=room.ann)
    return _tap(walk, room.ann, thread, "my-squad")


async def power_at(walk):
    room, thread = walk.room, await _anns_turn(walk)
    name = room.new_name(room.ann)
    await walk.run(room.gm, "table settings", saves="blackjack")
    await walk.run(room.ann, "power add", thread, line=f"{name}: 1d6 fire, Reflex 20 half, shaken, 5 minutes")
    await _more(walk, thread, name)
    message, menu = _latest(walk, thread, "power-at")
    return walk.player.press(room.ann, thread, message, menu, ["party", "enemies"])


async def sheet_power_at(walk):
    room = walk.room
    name = room.new_name()
    await walk.run(room.ann, "power add", line=f"{name}: area, +1 attacks, 4 temporary hp, 1 hour, 2/day")
    await walk.run(room.ann, "character show")
    message, menu = _latest(walk, room.channel, "sheet-power")
    value = next(option["value"] for option in menu["options"] if option["label"].startswith(name))
    await walk.act(walk.player.press(room.ann, room.channel, message, menu, [value]))
    message, menu = _latest(walk, room.channel, "sheet-power-at")
    return walk.player.press(room.ann, room.channel, message, menu, ["party"])


ERRANDS = {
    errand.__name__.replace("_", "-"): errand
    for errand in (
        finish_hand,
        reveal_picked,
        move_fight,
        refocus,
        switch,
        cut,
        cancel_import,
        grant_seat,
        paste_which,
        sheet_save,
        my_squad,
        power_at,
        sheet_power_at,
    )
}
