"""Undo, turns, confirmations, export and forget-me hold in seeded random play. HIGHCARD_SEEDS plays more.

The `game` fixture judges too: no error, no request past a limit, no lost card.
"""

import os
from contextlib import closing

import pytest

from bot.ui.taps import every_tap
from tests.properties.errands import ERRANDS
from tests.properties.exporting import check_export
from tests.properties.forgetting import check_forgetting
from tests.properties.replies import items_of
from tests.properties.walk import Walk

SEEDS = int(os.environ.get("HIGHCARD_SEEDS", "6"))
STEPS = 24
# Each errand gets a walk of its own, and one more for every 50 seeds.
_ERRANDS = list(ERRANDS) * (1 + SEEDS // 50)
# Walks in which a forgotten person's powers were once left behind.
_KEPT_SEEDS = {78, 139, 174}
WALKS = [*((seed, None) for seed in sorted({*range(SEEDS), *_KEPT_SEEDS})), *enumerate(_ERRANDS, 10_000)]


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
                    *(command.qualified_name for command in walk.player.commands),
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
            "confirmations": walk.confirmations.faults,
            "turns": walk.turns.faults,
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
    assert not walk.confirmations.faults
    assert not walk.turns.faults, "\n".join(walk.story)


def _questions(room, file):
    """Each question, with those that take the most last."""
    return [
        (room.channel, "npc import", {"text": "Thug: hp 11; Init +1; AC 13"}),
        (room.channel, "npc delete", {"name": "Lookout"}),
        (room.channel, "character delete", {"name": f"<@{room.ben.id}>"}),
        (room.second, "table link", {"to": room.channel}),
        (room.channel, "table import", {"file": file}),
        (room.channel, "table delete", {}),
    ]


@pytest.mark.parametrize("seed", range(max(2, SEEDS // 10)))
async def test_a_late_yes_takes_nothing_unseen(game, seed):
    """Chance answers most questions at once, so here they all wait while play goes on."""
    walk = Walk(game, seed)
    with closing(walk.db):
        room = walk.room
        await walk.set_up(fight=True)
        await walk.run(room.gm, "initiative end", room.places_with_fights()[0])
        await walk.run(room.gm, "npc save", name="Lookout")
        waiting = []
        for place, command, options in _questions(room, await room.some_export()):
            await walk.run(room.gm, command, place, **options)
            if walk.player.unfinished:
                waiting.append((place, walk.player.unfinished[1].id))
                walk.player.withheld.update(item["custom_id"] for item in items_of(walk.player.unfinished[1]))
        for place, message_id in waiting:
            for _ in range(5):
                await walk.act(await walk.player.choose())
            for _ in range(2):  # the second answers the question as it was asked again
                message = game.env.backend.get_message(place.id, message_id)
                if buttons := items_of(message):
                    await walk.act(walk.player.press(room.gm, place, message, buttons[0]))
    story = "\n".join(walk.story)
    assert not walk.confirmations.faults, story
    assert "since you were asked" in story and walk.confirmations.destructive, story
