"""A disk that will not take an action: a plain refusal, nothing half-saved, and recovery with no restart."""

import asyncio
import errno
import os
import resource
import sqlite3
from contextlib import closing

import pytest

from standin.faults import Fault
from standin.process import until
from tests.process.audit import audit
from tests.process.rig import ANN, GM, control, refusal, said

# Root ignores a file's permissions until it gives up the right to.
AS_ANY_USER = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override") * (os.getuid() == 0)


async def refuses_then_recovers(rig, turn, reason, mend):
    before = rig.game_state()
    tried = [rig.send(ANN, "check"), rig.send(ANN, "blackjack-save")]
    tried.append(rig.discord.tap(GM, turn, control(turn, "next")))
    for exchange in tried:
        assert f"{reason}, so nothing was drawn or saved" in refusal(await said(exchange))
    assert "Initiative was dealt" in (await rig.run(ANN, "history show")).text
    assert rig.game_state() == before

    mend()
    played = [await rig.check(), await said(rig.discord.tap(GM, turn, control(turn, "next")))]
    assert played[1].shown[-1].pinged
    await rig.bot.kill()
    audit(rig.path, played)
    assert all(rig.drawn_by(exchange) is None for exchange in tried)


async def test_a_disk_that_fills_in_the_middle_of_a_write(rig):
    bot = await rig.start()
    turn = await rig.fight()
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    # Room for a page and a half, and an action needs several.
    room = rig.path.with_name("highcard.db-wal").stat().st_size + 6000
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
    await refuses_then_recovers(
        rig, turn, "disk is full or failing", lambda: resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)
    )


@pytest.mark.parametrize(
    ("number", "reason"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "disk is full or failing")]
)
async def test_a_disk_that_takes_no_writes(rig, disk, number, reason):
    await rig.start(**disk.settings)
    turn = await rig.fight()
    disk.fail(number)
    await refuses_then_recovers(rig, turn, reason, disk.mend)


@pytest.mark.parametrize("clean", [True, False], ids=["after a stop", "after a crash"])
async def test_read_only_files(rig, clean):
    def chmod(mode):
        for file in rig.folder.glob("highcard.db*"):
            if file.suffix != ".lock":
                file.chmod(mode)

    await rig.start()
    turn = await rig.fight()
    await (rig.bot.stop() if clean else rig.bot.kill())
    # Permissions bind only when a file is opened.
    chmod(0o400)
    await rig.start(under=AS_ANY_USER)
    await refuses_then_recovers(rig, turn, "database is read-only", lambda: chmod(0o600))


async def test_a_database_locked_by_another_program(rig):
    await rig.start()
    turn = await rig.fight()
    with closing(sqlite3.connect(rig.path, isolation_level=None, timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        # Were each to wait its second for the lock, the last would outlast the test's patience.
        crowd = await asyncio.gather(*(rig.run(ANN, "check", table) for table in rig.tables))
        assert all("locked" in refusal(exchange) for exchange in crowd)
        await refuses_then_recovers(rig, turn, "database is locked", other.rollback)


async def test_a_database_moved_from_under_the_bot(rig):
    await rig.start()
    await rig.check()
    away = rig.path.rename(rig.folder / "away")
    refused = await rig.run(ANN, "check")
    assert "moved or replaced" in refusal(refused) and not rig.path.exists()
    away.rename(rig.path)
    await rig.check()
    assert rig.drawn_by(refused) is None


async def test_a_refusal_does_not_deny_a_step_that_was_saved(rig):
    await rig.start()
    thread = rig.discord.inject(Fault("POST .*/threads", hold=asyncio.Event()))
    start = rig.send(GM, "initiative start")
    await until(lambda: thread.hits)
    with rig.locked():
        thread.hold.set()
        await said(start)
    assert rig.drawn_by(start) is not None
    assert "nothing" not in refusal(start) and "/history show" in start.text
