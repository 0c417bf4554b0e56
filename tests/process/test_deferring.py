"""A slow disk or a long queue: the reply is deferred before Discord's 3 s pass."""

import asyncio

import pytest

from standin.faults import Fault
from standin.process import until
from tests.process.audit import audit
from tests.process.rig import ANN, BEN, CALLBACK, GM, cards_in, control, refusal, said


async def deferred(exchanges):
    await until(lambda: all(exchange.kind or exchange.rejections for exchange in exchanges))
    assert all(exchange.deferred and exchange.seconds_to_acknowledge < 3 for exchange in exchanges)
    # That includes the action whose commit is written but not yet synced.
    assert not any(exchange.answered_at for exchange in exchanges)


def public_words(rig, table):
    return "\n".join(message.text for message in rig.discord.world.history(table) if not message.private)


async def test_behind_a_slow_disk_each_reply_still_reaches_the_right_eyes(rig, disk):
    await rig.start(**disk.settings)
    typed_turn, tapped_turn = await rig.fight(rig.tables[1]), await rig.fight(rig.tables[2])
    hands = rig.tables[3]
    while not (hand := (await rig.run(ANN, "blackjack-save", hands)).shown[0]).controls:
        pass
    open_hand = hand.text

    disk.stall()
    rig.discord.deadline = 3
    public, secret = rig.send(ANN, "check"), rig.send(ANN, "check", rig.tables[4], secret=True)
    refused = rig.send(ANN, "check", rig.tables[5], dc="a mule")
    typed = rig.send(GM, "initiative next", typed_turn.channel)
    tapped = rig.discord.tap(GM, tapped_turn, control(tapped_turn, "next"))
    stranger, stand = (rig.discord.tap(who, hand, control(hand, "stand")) for who in (BEN, ANN))
    everything = [public, secret, refused, typed, tapped, stranger, stand]
    rig.discord.deliver(public)

    suggested = await rig.discord.autocomplete(ANN, rig.table, "check", "dc").answered()
    assert suggested.data["choices"]
    await deferred(everything)
    disk.mend()
    await asyncio.gather(*map(said, everything))
    assert await rig.bot.stop() == 0

    assert not any(exchange.rejections for exchange in everything)
    assert [message.private for message in public.shown] == [False] and cards_in(public.text) == rig.drawn_by(
        public
    )
    assert [message.private for message in secret.shown] == [True] and cards_in(secret.text) == rig.drawn_by(
        secret
    )
    assert refusal(refused) and not public_words(rig, refused.channel)
    assert not public_words(rig, secret.channel)
    assert "Only their player" in refusal(stranger)
    assert stand.shown == [hand] and hand.text != open_hand
    for passed, last in ((typed, typed_turn), (tapped, tapped_turn)):
        (turn,) = passed.shown
        assert not turn.private and sorted(turn.pinged + last.pinged) == [ANN.id, BEN.id]


async def test_a_long_queue_is_deferred_and_then_played_in_order(rig, disk):
    await rig.start(**disk.settings)
    # A first write is synced whatever the settings, and an ordinary commit must be the one to stall.
    await rig.check(at=rig.tables[-1])
    rig.discord.deadline = 3
    queue = [await rig.stalled_check(disk)]
    queue += [rig.send(ANN, "check", table) for table in rig.tables[:20] * 5]
    await deferred(queue)
    disk.mend()
    await asyncio.gather(*map(said, queue))
    audit(rig.path, queue)
    order = rig.sql("SELECT interaction_id FROM entries WHERE table_id = ? ORDER BY id", rig.table.id)
    assert order == [(exchange.id,) for exchange in queue if exchange.channel == rig.table]


@pytest.mark.logs_an_error
async def test_a_deferral_and_a_network_fault_together(rig, disk):
    await rig.start(**disk.settings)
    disk.stall()
    unsure, dropped, spoiled = everything = [rig.send(ANN, "check", table) for table in rig.tables[:3]]
    rig.discord.inject(Fault(f"{CALLBACK}{unsure.id}/", 502, applied=True, times=1))
    rig.discord.inject(Fault(f"{CALLBACK}{dropped.id}/", hang_up=True, applied=True, times=2))
    rig.discord.inject(Fault(f"PATCH .*{spoiled.id}/", 400, code=50035, times=1))
    await deferred(everything)
    disk.mend()
    await until(lambda: rig.bot.logged("/check ") == len(everything))

    assert cards_in(unsure.text) == rig.drawn_by(unsure)
    assert cards_in(dropped.text) == rig.drawn_by(dropped)
    assert "Reference" in refusal(spoiled) and not public_words(rig, spoiled.channel)
