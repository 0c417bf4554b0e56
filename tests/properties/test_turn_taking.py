"""Random play that keeps to one fight's order, which a walk over every command seldom gets far into."""

import os
from contextlib import closing, suppress
from random import Random

import pytest

from bot.rules.deck import Deck
from bot.rules.errors import Illegal
from bot.rules.fights.back import go_back
from bot.rules.fights.turn_order import current, deal_hands, is_stuck
from bot.rules.fights.turns import delay, pass_turn, refocus, step_in
from bot.rules.harm import set_hp
from tests.properties.replies import items_of, tap_name
from tests.properties.turn_taking import Rounds
from tests.properties.walk import Walk
from tests.rules.arena import begun, give, has, pc

SEEDS = int(os.environ.get("HIGHCARD_SEEDS", "4"))
_POWERS = [
    "Hold: Will 20 negates, held, 1 round",
    "Bolt: 2d6 fire, Reflex 15 half",
    "Cure: heals 9, ends held",
]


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
        (2, command(room.gm, thread, "power use", name=pick(_POWERS), targets=anyone, **{"as": "Thug 1"})),
    ]
    taps = {"step-in": 4, "more": 1, "power-at": 3, "answer-rest": 3}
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
            if "Undone: Initiative was dealt" in walk.story[-1]:
                await walk.act(walk.player.command(walk.room.gm, thread, "initiative deal"))
    assert not walk.turns.faults, "\n".join(walk.story)
    assert walk.succeeded.count("initiative next") >= 5, "\n".join(walk.story)


def _play_by_the_rules(fight, rng, deal_again):
    """Make one move, and return whether it was going back."""
    anyone = rng.choice(fight.combatants + fight.departed)
    move = rng.choices(
        ["next", "delay", "step in", "refocus", "back", "come or go", "fall or rise", "daze"],
        [6, 5, 8, 2, 4, 2, 1, 1],
    )[0]
    if move == "next":
        pass_turn(fight, deal_again=deal_again)
    elif move == "delay":
        delay(fight, deal_again=deal_again)
    elif move == "step in":
        step_in(fight, anyone)
    elif move == "refocus" and (slot := current(fight)):
        refocus(fight, slot)
        pass_turn(fight, deal_again=deal_again)
    elif move == "back":
        go_back(fight)
    elif move == "come or go":
        here, there = (
            (fight.departed, fight.combatants)
            if anyone in fight.departed
            else (fight.combatants, fight.departed)
        )
        here.remove(anyone)
        there.append(anyone)
        anyone.stepping_in = False
    elif move == "fall or rise":
        set_hp(anyone, rng.choice([-1, 5, 5]))
    elif move == "daze" and not has(anyone):
        give(anyone, "dazed", 1)
    return move == "back"


@pytest.mark.parametrize("redealt", [False, True])
def test_everyone_acts_once_a_round_through_many_more_moves_of_the_rules_alone(redealt):
    judged = 0
    for seed in range(15 * SEEDS):
        rng, fight, rounds = Random(seed), begun(*(pc(number) for number in range(1, 5))), Rounds()
        deck = Deck.fresh(rng)

        def deal_again(fight=fight, deck=deck):
            deal_hands(fight.combatants, lambda _: deck)

        for _ in range(80):
            with suppress(Illegal):
                went_back = _play_by_the_rules(fight, rng, deal_again if redealt else None)
                rounds.observe(fight, may_rewind=went_back)
                if is_stuck(fight):
                    pass_turn(fight, deal_again=deal_again if redealt else None)
                    rounds.observe(fight, may_rewind=False)
        assert not rounds.faults, f"seed {seed}"
        judged += rounds.rounds_judged
    assert judged > 30 * SEEDS
