"""SIGTERM: finish what is in flight, and exit 0 within 5 s."""

import asyncio
import signal
import time

import pytest

from standin.faults import Fault
from standin.process import until
from tests.process.audit import audit
from tests.process.rig import ANN, BEN, CALLBACK, cards_in, refusal


async def stops_in_time(bot, number=signal.SIGTERM):
    began = time.monotonic()
    assert await bot.stop(number) == 0
    assert time.monotonic() - began < 5


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_what_is_in_flight_is_finished_and_what_is_new_is_refused(rig, disk, number):
    bot = await rig.start(**disk.settings)
    await rig.check()
    flying = [await rig.stalled_check(disk), *(rig.send(ANN, "check", table) for table in rig.tables[1:10])]
    await rig.run(BEN, "deck show", rig.tables[-1])  # sent last, so the others have arrived

    stopping = asyncio.create_task(stops_in_time(bot, number))
    await until(lambda: bot.logged("stopping"))
    late = await rig.run(BEN, "check")
    disk.mend()
    await stopping

    assert all(cards_in(exchange.text) == rig.drawn_by(exchange) for exchange in flying)
    assert "restarting" in refusal(late) and rig.drawn_by(late) is None
    assert rig.sql("SELECT count(message_id) FROM entries") == [(11,)]
    assert not bot.logged("stop cut short")


async def test_a_queue_too_long_to_finish_is_refused_and_not_played_unseen(rig, disk):
    bot = await rig.start(**disk.settings)
    queue = [await rig.stalled_check(disk), *(rig.send(ANN, "check", table) for table in rig.tables[1:10])]
    await rig.run(BEN, "deck show", rig.tables[-1])

    stopping = asyncio.create_task(stops_in_time(bot))
    await until(lambda: bot.logged(".* refusing") or stopping.done())
    disk.mend()
    await stopping

    played = [exchange for exchange in queue if rig.drawn_by(exchange)]
    assert len(played) == 1 and cards_in(played[0].text)
    assert all("restarting" in refusal(exchange) for exchange in queue if exchange not in played)


async def test_it_stops_though_the_disk_never_answers(rig, disk):
    bot = await rig.start(**disk.settings)
    shown = await rig.check()
    await rig.stalled_check(disk)
    await stops_in_time(bot)
    with rig.wreckage() as copy:
        audit(copy, [shown])


async def test_it_stops_though_discord_never_answers(rig):
    bot = await rig.start()
    silence = rig.discord.inject(Fault(CALLBACK, hold=asyncio.Event()))
    lost = rig.send(ANN, "check")
    await until(lambda: silence.hits)
    await stops_in_time(bot)
    assert rig.drawn_by(lost)


async def test_it_stops_while_still_starting(rig):
    silence = rig.discord.inject(Fault("PUT .*/commands", hold=asyncio.Event()))
    bot = await rig.discord.launch("bot", "serve", folder=rig.folder)
    await until(lambda: silence.hits)
    await stops_in_time(bot)
    assert not bot.logged("stop cut short")
