"""Undo, export and forget-me hold through seeded random play. HIGHCARD_SEEDS plays more seeds.

The `game` fixture judges too: no error, no request past a limit, no lost card.
"""

import os
from contextlib import closing

import pytest

from bot.ui.taps import every_tap
from tests.properties.errands import ERRANDS
from tests.properties.exporting import check_export
from tests.properties.forgetting import check_forgetting
from tests.properties.walk import Walk

SEEDS = int(os.environ.get("HIGHCARD_SEEDS", "6"))
STEPS = 24
# Each errand gets a walk of its own, and one more for every 50 seeds.
_ERRANDS = list(ERRANDS) * (1 + SEEDS // 50)
WALKS = [*((seed, None) for seed in range(SEEDS)), *enumerate(_ERRANDS, 10_000)]


@pytest.mark.parametrize(("seed", "errand"), WALKS)
async def test_undo_export_and_forget_me(game, seed, errand, request):
    walk = Walk(game, seed)
    with closing(walk.db):
        await walk.set_up(fight=bool(errand))
        set_up = len(walk.tried), len(walk.succeeded)
        if errand:
            await walk.step(await ERRANDS[errand](walk))
            assert f"tap {errand}" in walk.succeeded, "\n".join(walk.story)
        await walk.play(STEPS)
        request.node.user_properties += [
            (
                "playable",
                [
                    *(one.qualified_name for one in walk.player.commands),
                    *(f"tap {tap}" for tap in every_tap().values()),
                ],
            ),
            ("tried", walk.tried[set_up[0] :]),
            ("succeeded", walk.succeeded[set_up[1] :]),
        ]
        room = walk.room
        person = walk.rng.choice([room.ann, room.ann, room.ben, room.ben, *room.seats])
        faults = {
            "undo": walk.undo_faults,
            "export": await check_export(walk),
            f"forget-me ({person.name})": await check_forgetting(walk, person),
        }
    print("\n".join(walk.story))
    if lines := [f"{name}: {fault}" for name, found in faults.items() for fault in found]:
        pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.parametrize("seed", range(max(2, SEEDS // 100)))
async def test_careless_play_breaks_nothing(game, seed):
    walk = Walk(game, seed, carelessness=0.5)
    with closing(walk.db):
        await walk.set_up()
        for _ in range(150):
            await walk.act(await walk.player.choose())
            if not walk.db.execute("SELECT 1 FROM tables WHERE id = ?", (game.channel.id,)).fetchone():
                await walk.room.seat_gms()
