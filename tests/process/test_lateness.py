"""Interactions that come late, replies that are lost, and Discord's limits in time."""

import asyncio
import time

import pytest

from standin import payloads
from standin.faults import Fault
from standin.process import until
from tests.process.rig import ANN, BEN, CALLBACK, GM, cards_in, control, said

DAY = 24 * 60 * 60


def public(rig, channel):
    return [message for message in rig.discord.world.history(channel) if not message.private]


def go_back(rig):
    """From here on, each command was typed just over 3 s ago, as a resumed gateway would replay it."""
    rig.discord.world.set_clock(-3.1)
    rig.discord.deadline = 0


async def test_what_discord_showed_as_failed_during_a_drop_is_not_played(rig):
    await rig.start()
    await rig.check()
    discord = rig.discord
    discord.gateway.drop()
    go_back(rig)
    dead = [rig.send(ANN, "check") for _ in range(3)]
    discord.deadline = 60
    late_but_alive = rig.send(BEN, "check")
    await said(late_but_alive)

    assert late_but_alive.deferred and cards_in(late_but_alive.text) == rig.drawn_by(late_but_alive)
    assert [(exchange.rejections, rig.drawn_by(exchange)) for exchange in dead] == [([10062], None)] * 3
    assert len(public(rig, rig.table)) == 2


async def test_a_slow_receipt_does_not_make_expired_commands_look_new(rig):
    await rig.start()
    await rig.run(ANN, "character create", name="Ada", method="manual", scores="10 10 10 10 10 10")
    discord = rig.discord
    discord.inject(Fault(CALLBACK, answer_delay=1.8, times=1))
    await rig.check()
    await until(lambda: rig.bot.logged("/check "))
    go_back(rig)
    dead = [rig.send(ANN, "hp", damage=8) for _ in range(3)]
    await until(lambda: rig.bot.logged("/hp ") == 3)
    assert [(exchange.rejections, rig.drawn_by(exchange)) for exchange in dead] == [([10062], None)] * 3


async def test_a_slow_answer_at_login_does_not_set_the_clock_back(rig):
    rig.discord.inject(Fault("GET /users/@me", answer_delay=1.8, times=1))
    await rig.start()
    go_back(rig)
    dead = rig.send(ANN, "check")
    await until(lambda: rig.bot.logged("/check "))
    assert rig.drawn_by(dead) is None


async def test_a_command_that_lapses_in_the_queue_is_not_played(rig, disk):
    await rig.start(**disk.settings)
    await rig.stalled_check(disk, BEN)
    queued = rig.send(ANN, "check")
    rig.discord.inject(Fault(f"{CALLBACK}{queued.id}/", 404, code=10062))
    await until(lambda: rig.bot.logged(f"could not defer interaction {queued.id}"))
    disk.mend()
    await until(lambda: rig.bot.logged("/check ") == 2)
    assert rig.drawn_by(queued) is None


async def test_a_fast_clock_defers_nothing(rig):
    rig.discord.world.set_clock(-600)
    await rig.start()
    await rig.check()
    assert not (await rig.check()).deferred


async def test_a_channel_lost_under_a_slow_clock_gets_its_whole_grace(rig):
    rig.discord.world.set_clock(40 * DAY)
    await rig.start()
    await rig.check()
    await rig.bot.stop()
    await rig.start()  # so that nothing but the login has told it the time
    rig.discord.gateway.dispatch(rig.table.guild_id, "CHANNEL_DELETE", payloads.channel(rig.table))
    ((gone_at,),) = await until(lambda: rig.sql("SELECT gone_at FROM tables WHERE gone_at"))
    assert gone_at == pytest.approx(time.time() + 40 * DAY, abs=120)


async def test_a_lost_public_result_is_posted_and_a_secret_is_not(rig):
    await rig.start()
    rig.discord.inject(Fault(CALLBACK, 404, code=10062))
    secret, lost = rig.send(ANN, "check", secret=True), rig.send(ANN, "check")
    rig.send(ANN, "deck show")
    await until(lambda: rig.bot.logged("/") == 3)
    (posted,) = rig.discord.world.history(rig.table)
    assert cards_in(posted.text) == rig.drawn_by(lost) and "For Ann" in posted.text
    assert rig.drawn_by(secret)


async def test_a_private_note_never_fills_a_public_deferral(rig, disk):
    await rig.start()
    turn = await rig.fight()
    thread = turn.channel
    await rig.run(GM, "initiative add", thread, name="Lurker", hidden=True)
    await rig.bot.stop()
    await rig.start(**disk.settings)  # with no earlier line to the GM
    rig.discord.inject(Fault("PATCH /webhooks/", 400))
    for done in range(1, 3):  # enough turns to pass the hidden NPC's
        disk.stall()
        slow = rig.send(GM, "initiative next", thread)
        await until(lambda slow=slow: slow.deferred)
        disk.mend()
        await until(lambda done=done: rig.bot.logged("/initiative next") == done)
    await until(lambda: not rig.sql("SELECT 1 FROM fights WHERE controls_step < step"))
    assert not any("Lurker" in message.text for message in public(rig, thread))

    rig.discord.rest.faults.clear()
    visit = await rig.run(GM, "initiative show", thread)
    await until(lambda: any(message.private and "Lurker" in message.text for message in visit.shown))


async def test_a_slow_upload_arrives_and_stays_private(rig):
    await rig.start()
    await rig.run(GM, "table gm")
    slow = rig.discord.inject(Fault("", hold=asyncio.Event(), only_files=True))
    asked = rig.send(GM, "table export")
    await until(lambda: slow.hits)
    assert asked.deferred, "only a deferral outlasts Discord's 3 s"
    slow.hold.set()
    (export,) = (await said(asked)).shown
    assert export.private and export.files


async def test_nothing_waits_behind_a_tracker_that_discord_holds_up(rig):
    await rig.start()
    turn = await rig.fight()
    await until(lambda: rig.sql("SELECT 1 FROM fights WHERE controls_id AND tracker_revision = revision"))
    ((tracker_id,),) = rig.sql("SELECT tracker_id FROM fights")
    held = rig.discord.inject(Fault(f"PATCH .*/{tracker_id}", 429, code=30046, retry_after=600))
    await rig.run(GM, "initiative add", turn.channel, name="Lurker", hidden=True)
    taps = []
    for _ in range(4):
        old = turn
        taps.append(await said(rig.discord.tap(GM, old, control(old, "next"))))
        turn = taps[-1].shown[0]
        await until(lambda: held.hits)
    await until(lambda: not old.controls and any("Lying in wait" in exchange.text for exchange in taps))


async def test_an_old_tracker_is_edited_well_under_the_limit(rig):
    rig.discord.world.set_clock(-2 * 60 * 60)
    await rig.start(program="bot")
    await rig.run(GM, "initiative start")
    (thread,) = rig.discord.world.threads_of(rig.table)
    ((tracker_id,),) = await until(lambda: rig.sql("SELECT tracker_id FROM fights WHERE tracker_id"))
    rig.discord.world.set_clock(0)
    edits, began = rig.discord.inject(Fault(f"PATCH .*/{tracker_id}")), []
    for number in range(3):
        await rig.run(GM, "initiative add", thread, name="ABC"[number])
        await until(lambda number=number: edits.hits > number)
        began.append(time.monotonic())
    assert began[2] - began[0] > 6 and not rig.discord.rest.access.limited


async def test_a_process_that_does_not_lead_fetches_the_commands_and_registers_none(rig):
    await rig.start(SHARD_COUNT="2", SHARD_IDS="1")
    counts = rig.discord.rest.counts
    await until(lambda: counts["GET /applications/{app}/commands"])
    assert counts["PUT /applications/{app}/commands"] == 0
