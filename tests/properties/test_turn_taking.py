"""Random play that keeps to one fight's order, which a walk over every command seldom gets far into."""

import os
from contextlib import closing

import pytest

from tests.properties.replies import items_of, tap_name
from tests.properties.walk import Walk

SEEDS = int(os.environ.get("HIGHCARD_SEEDS", "4"))


def _move(walk, thread):
    room, pick, command = walk.room, walk.rng.choice, walk.player.command
    player = pick([room.ann, room.ben])
    character = f"<@{player.id}>"
    anyone = pick([character, "Thug 1", "Thug 2"])
    anywhere = pick([thread, room.channel])
    effect = {"name": pick(["stunned", "dazed", "burning", "shaken"]), "rounds": pick([1, 1, 2])}
    weighted = [
        (10, command(room.gm, thread, "initiative next")),
        (5, command(room.gm, thread, "initiative delay")),
        (1, command(room.gm, thread, "initiative refocus")),
        (2, command(room.gm, thread, "initiative back")),
        (2, command(room.gm, thread, "undo")),
        (2, command(room.gm, thread, "initiative remove", who=character)),
        (4, command(player, thread, "initiative join")),
        (1, command(room.gm, thread, "initiative add", name="Rat", hidden=pick([True, False]))),
        (2, command(room.gm, anywhere, "hp", who=anyone, set=pick([0, 5, 5]))),
        (2, command(room.gm, anywhere, "condition", who=anyone, **effect)),
    ]
    taps = {"step-in": 4, "more": 1}
    for message in list(room.game.env.backend.messages[thread.id].values())[-8:]:
        for item in items_of(message):
            if weight := taps.get(tap_name(item)):
                weighted.append((weight, walk.player.press(room.gm, thread, message, item)))
    weights, moves = zip(*weighted, strict=True)
    return walk.rng.choices(moves, weights)[0]


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_everyone_acts_once_a_round_and_the_turns_message_stays_true(game, seed):
    walk = Walk(game, seed)
    with closing(walk.db):
        await walk.set_up(fight=True)
        (thread,) = walk.room.places_with_fights()
        await walk.run(walk.room.gm, "table settings", initiative="each-round" if seed % 4 == 3 else "kept")
        for _ in range(70):
            await walk.act(_move(walk, thread))
    assert not walk.turns.faults, "\n".join(walk.story)
    assert walk.succeeded.count("initiative next") >= 5
