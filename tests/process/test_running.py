"""Floods, logs and shards."""

import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from standin.faults import Fault
from standin.launch import loopback
from standin.process import count_events, until
from standin.stand_in import TOKEN
from tests.process.rig import ANN, BEN, CALLBACK, Rig, control, refusal, said


@pytest.mark.parametrize(("settings", "limit"), [({}, 1000), ({"COMMANDS_PER_MINUTE": "5"}, 5)])
async def test_a_flood_slows_only_that_user_at_that_table(rig, settings, limit):
    await rig.start(**settings)
    flood = [rig.send(ANN, "deck show") for _ in range(limit)]
    over = [rig.send(ANN, "check") for _ in range(20)]
    await asyncio.gather(rig.check(BEN), rig.check(ANN, rig.tables[1]), *map(said, flood + over))
    assert all(exchange.shown[0].embeds for exchange in flood)
    assert all(f"over {limit:,} commands a minute" in refusal(exchange) for exchange in over)
    assert rig.sql("SELECT count(*) FROM entries") == [(2,)]


async def test_a_flood_does_not_queue_ahead_of_other_tables(rig, disk):
    await rig.start(**disk.settings)
    flood = [await rig.stalled_check(disk), *(rig.send(ANN, "check") for _ in range(49))]
    other = rig.send(BEN, "check", rig.tables[1])
    await rig.run(BEN, "deck show", rig.tables[2])  # sent last, so the others have arrived
    disk.mend()
    await asyncio.gather(*map(said, [*flood, other]))
    assert rig.sql("SELECT interaction_id FROM entries ORDER BY id")[1] == (other.id,)


@pytest.mark.logs_an_error
async def test_no_token_reaches_the_log_even_at_debug(rig):
    bot = await rig.start(LOG_LEVEL="DEBUG")
    await rig.fight()
    rig.discord.gateway.drop()
    # One error is logged as a line and the other as a traceback, and both quote the request.
    for status, code in ((404, 10062), (400, 50035)):
        exchange = rig.send(ANN, "check")
        quote = f"echo Bot {TOKEN} at /interactions/{exchange.id}/{exchange.event['token']}/callback"
        rig.discord.inject(Fault(f"{CALLBACK}{exchange.id}/", status, code, times=1, text=quote))
    await until(lambda: bot.logged("/check ") == 2)
    await bot.stop()
    assert bot.log.count("echo Bot") >= 2
    assert TOKEN not in bot.log and "interaction-token" not in bot.log


@pytest.mark.logs_an_error
async def test_each_event_is_one_line_of_the_log(rig):
    bot = await rig.start()
    await rig.check()
    rig.discord.inject(Fault(CALLBACK, 403, text="<html>\n" + "<p>Blocked</p>\n" * 500))
    rig.send(ANN, "check")
    await until(lambda: bot.logged("/check ") == 2)
    rig.discord.gateway.is_down = True
    rig.discord.gateway.drop()
    await until(lambda: bot.logged(".*reconnect"))
    await bot.stop()
    assert re.search(rf"INFO /check table={rig.table.id} ok \d+ms", bot.log) and "Blocked" in bot.log
    assert all(re.fullmatch(r"[\d-]+ [\d:]+ [A-Z]+ .{1,500}", line) for line in bot.log.splitlines())


@pytest.mark.logs_an_error
async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(rig):
    bot = await rig.start()
    await rig.check()
    with closing(sqlite3.connect(rig.path, isolation_level=None)) as db:
        # The log entry is written first, so this strikes half-way through an action.
        db.execute("CREATE TRIGGER bug BEFORE UPDATE ON shuffles BEGIN SELECT raise(FAIL, 'gremlins'); END")
        before = rig.game_state()
        failed = await rig.run(ANN, "check")
        assert rig.game_state() == before
        db.execute("DROP TRIGGER bug")
    reference = re.search(r"Reference: (\w{8})$", refusal(failed))[1]
    await until(lambda: "gremlins" in bot.log.partition(f"ERROR unexpected error, reference {reference}")[2])
    assert "gremlins" not in failed.text
    await rig.check()


async def test_two_shards_in_two_processes_keep_their_own_files(rig):
    other = Rig(rig.discord, rig.folder / "other")
    other.folder.mkdir()
    for shard, shard_rig in enumerate((rig, other)):
        await shard_rig.start(SHARD_COUNT="2", SHARD_IDS=str(shard))
    for shard_rig in (rig, other):
        await shard_rig.check()
        await shard_rig.fight()
    for shard_rig in (rig, other):
        assert shard_rig.sql("SELECT id FROM tables") == [(shard_rig.table.id,)]
    assert rig.discord.gateway.identified == [0, 1]
    assert rig.discord.rest.counts["PUT /applications/{app}/commands"] == 1
    await rig.bot.kill()
    await other.check()


async def test_doctor_checks_the_token_beside_a_running_bot(rig):
    await rig.start()
    doctor = await rig.discord.launch("bot", "doctor", folder=rig.folder)
    assert await doctor.exited() == 0, doctor.log
    assert rig.discord.gateway.identified == [0] and TOKEN not in doctor.log


def test_a_traceback_is_no_event_wherever_the_project_is_kept():
    log = (
        "2026-01-01 20:00:00 ERROR unexpected error, reference 0a1b2c3d\n"
        '  File "/check out/stopping/bot/play/checks.py", line 1, in check\n'
        "2026-01-01 20:00:00 INFO /check table=1 ok 4ms\n"
    )
    assert (count_events(log, "/check "), count_events(log, ".*stopping")) == (1, 0)


@pytest.mark.parametrize(
    "address",
    ["http://192.0.2.1", "http://localhost", "http://127.0.0.1@example.invalid", "ws://127.0.0.1", "", "["],
)
def test_the_launcher_takes_only_a_loopback_address(address):
    with pytest.raises(SystemExit, match="not a loopback address"):
        loopback(address)


async def test_a_fresh_process_reads_what_it_has_not_yet_played(rig):
    await rig.start()
    secret = (await rig.run(ANN, "roll", dice="1d1+6", secret=True)).shown[-1]
    await rig.bot.stop()
    await rig.start()
    revealed = await said(rig.discord.tap(ANN, secret, control(secret, "reveal")))
    await until(
        lambda: any(message.embeds and "7" in message.embeds[0]["title"] for message in revealed.shown[1:])
    )
    assert rig.sql("SELECT secret FROM entries WHERE kind = 'roll'") == [(0,)]
