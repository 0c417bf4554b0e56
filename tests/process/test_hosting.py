"""A host's slips and errands, with the real program: wrong tokens, lost files, restores and deletions."""

import shutil

import discord
import pytest

from bot.cli import MISCONFIGURED
from bot.serve import login_pause
from bot.store import files
from standin.process import until
from standin.world import APPLICATION_ID
from tests.operating.program import ROOT, played, sql
from tests.process.rig import ANN, BEN


async def host_runs(rig, *command, **settings):
    """The exit code and the output of a command."""
    process = await rig.discord.launch("bot", *command, folder=rig.folder, settings=settings)
    return await process.exited(), process.log


async def start_and_back_up(rig):
    bot = await rig.start(BACKUP_FOLDER="backups")
    await until(lambda: bot.logged("backed up"))
    return bot


async def test_a_lost_database_is_refused_until_the_host_chooses(rig):
    played(rig.path)
    await (await start_and_back_up(rig)).stop()
    code, log = await host_runs(rig, "serve", "--fresh")
    assert code == MISCONFIGURED and "Leave it out" in log
    files.remove(rig.path)

    code, line = await rig.refused()
    assert code == MISCONFIGURED and "highcard restore" in line and "serve --fresh" in line
    assert not rig.path.exists()

    await rig.discord.start("bot", "serve", "--fresh", folder=rig.folder, settings={"BACKUP_FOLDER": "off"})
    await rig.discord.processes[-1].stop()
    assert not rig.sql("SELECT * FROM entries")
    assert (await host_runs(rig, "restore"))[0] == 0
    assert rig.sql("SELECT count(*) FROM entries") == [(20,)]


async def test_a_backup_copied_into_place_by_hand_is_shuffled_and_forgets_again(rig):
    await rig.start()
    await rig.check(BEN)
    assert (await host_runs(rig, "backup", "mine.db"))[0] == 0
    code, log = await host_runs(rig, "forget", str(BEN.id))
    assert code == 0 and "has been deleted" in log
    assert not rig.sql("SELECT 1 FROM entries WHERE user_id = ?", BEN.id)
    assert (await host_runs(rig, "backup"))[0] == 0
    await rig.check()
    await rig.bot.kill()

    shutil.copy(rig.folder / "mine.db", rig.path)
    code, line = await rig.refused()
    assert code == MISCONFIGURED and "highcard.db-wal" in line

    files.beside(rig.path, "-wal").unlink()
    await rig.start()
    assert "restored from a backup" in (await rig.check()).text
    assert "restored" not in (await rig.check()).text
    await until(lambda: not rig.sql("SELECT 1 FROM entries WHERE user_id = ?", BEN.id))


async def test_another_applications_token_is_refused_until_the_host_moves(rig):
    sql(played(rig.path), "UPDATE identity SET application_id = 5")
    code, line = await rig.refused()
    assert code == MISCONFIGURED and line.endswith(f"highcard move-to {APPLICATION_ID}")
    assert not rig.discord.world.commands and not rig.discord.gateway.identified
    assert (await host_runs(rig, *line.split()[-2:]))[0] == 0
    await rig.start()
    await rig.check()


@pytest.mark.parametrize(("checks", "on_record"), [(0, 5), (3, None)])
async def test_a_database_with_no_tables_or_no_application_adopts_the_tokens(rig, checks, on_record):
    sql(played(rig.path, checks), "UPDATE identity SET application_id = ?", on_record)
    await rig.start()
    assert rig.sql("SELECT application_id FROM identity") == [(APPLICATION_ID,)]


@pytest.mark.parametrize("is_running", [False, True])
async def test_unserved_tables_are_dropped_on_request_after_a_backup(rig, is_running):
    shards = {"SHARD_COUNT": "2", "SHARD_IDS": "0"}
    sql(played(rig.path), "UPDATE tables SET guild_id = 1 << 22 WHERE id != 2")
    if is_running:
        await rig.start(**shards)
    code, log = await host_runs(rig, "drop-unserved", **shards)
    assert code == 0 and "Tables deleted: 2." in log
    assert rig.sql("SELECT id FROM tables") == rig.sql("SELECT DISTINCT table_id FROM entries") == [(2,)]
    (copy,) = rig.folder.glob("backups/*")
    assert sql(copy, "SELECT count(*) FROM tables") == [(3,)]


async def test_forgetting_while_the_bot_is_stopped_redraws_the_tracker_at_its_start(rig):
    await rig.start()
    await rig.fight()
    thread = rig.discord.world.threads_of(rig.table)[-1]

    def tracker():
        return "".join(message.text for message in rig.discord.world.history(thread) if message.pinned)

    await until(lambda: "Ben" in tracker())
    await rig.bot.stop()
    assert "has been deleted" in (await host_runs(rig, "forget", f"<@{BEN.id}>"))[1]
    assert b"Ben" not in rig.path.read_bytes()
    assert "holds nothing" in (await host_runs(rig, "forget", "123456789012345678"))[1]
    await rig.start()
    await until(lambda: "Ben" not in tracker() and ANN.name in tracker())


async def test_a_backup_that_fails_holds_up_no_table(rig):
    (rig.folder / "backups").write_text("a file, where the folder should be")
    bot = await rig.start(BACKUP_FOLDER="backups")
    await until(lambda: bot.logged("backup put off"))
    await rig.check()


async def test_the_procfile_needs_a_database_path(rig):
    command = (ROOT / "Procfile").read_text().partition("python -m ")[2].split()
    code, log = await host_runs(rig, *command[1:])
    assert code == MISCONFIGURED and "persistent volume" in log and not rig.path.exists()
    await rig.discord.start(*command, folder=rig.folder, settings={"DATABASE_PATH": "highcard.db"})
    await rig.check()


async def test_the_last_of_the_days_logins_is_not_used(rig):
    rig.discord.rest.logins["remaining"] = 1
    bot = await rig.discord.launch("bot", "serve", folder=rig.folder)
    await until(lambda: bot.logged("only 1 of the day's logins are left; waiting 86400 s"))
    assert await bot.stop() == 0 and not rig.discord.gateway.identified


@pytest.mark.parametrize("shards", [1, 5, 64])
def test_a_crash_loop_with_no_back_off_never_uses_up_the_days_logins(shards):
    remaining, seconds_left = 1000, 86_400
    while True:
        limits = discord.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
        )
        seconds_left -= login_pause(limits, shards) + 1
        if seconds_left <= 0:
            break
        remaining -= shards
        assert remaining > 0
    assert remaining < 500
