import re
import shutil
from types import SimpleNamespace

import pytest

from bot.backup import DAY, back_up
from bot.cli import main
from bot.store import files
from standin.faults import Fault
from standin.stand_in import TOKEN, StandIn
from standin.world import APPLICATION_ID, User
from tests.operating.program import connect, played, sql


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def doctor(discord, tmp_path):
    async def doctor(**settings):
        """The exit code, and each subject's line. Nothing else may be printed."""
        process = await discord.launch("bot", "doctor", folder=tmp_path, settings=settings)
        code = await process.exited(60)
        assert (settings.get("DISCORD_TOKEN") or TOKEN) not in process.log
        lines = process.log.splitlines()
        assert all(line.startswith(("ok  ", "warn", "FAIL")) for line in lines), process.log
        return code, {line.split()[1].rstrip(":"): line for line in lines}

    return doctor


def failed(lines):
    return [subject for subject, line in lines.items() if line.startswith("FAIL")]


async def test_a_new_install_passes_with_an_invite_link_and_no_trace(doctor, discord, tmp_path):
    code, lines = await doctor()
    assert (code, list(lines), failed(lines)) == (0, ["settings", "database", "backups", "token"], [])
    assert f"client_id={APPLICATION_ID}" in lines["token"]
    assert not discord.gateway.identified and not discord.world.commands
    assert not list(tmp_path.iterdir())


async def test_it_is_safe_beside_a_running_bot(doctor, discord, tmp_path):
    (table,) = discord.world.add_guild()
    async with discord.running("bot", "serve", folder=tmp_path):
        code, lines = await doctor()
        assert code == 0 and "is sound" in lines["database"]
        assert "cards left" in (await discord.slash(User(1, "Ann"), table, "check").answered()).text


@pytest.mark.parametrize(
    ("token", "advice"),
    [("", "Put your bot's token"), ("my token", "Copy the token again"), ("an.old.token", "Reset it")],
)
async def test_a_bad_token_says_how_to_mend_it(doctor, token, advice):
    code, lines = await doctor(DISCORD_TOKEN=token)
    assert (code, failed(lines)) == (1, ["token"])
    assert advice in lines["token"]


async def test_an_outage_is_not_blamed_on_the_token(doctor, discord):
    discord.inject(Fault("/users/@me", status=503))
    code, lines = await doctor()
    assert code == 1 and "could not be reached" in lines["token"]


async def test_a_bad_setting_is_named(doctor):
    code, lines = await doctor(SHARD_COUNT="many")
    assert code == 1 and "SHARD_COUNT must be" in lines["settings"]


@pytest.mark.parametrize(
    ("pragma", "advice"),
    [("PRAGMA user_version = 999", "upgrade highcard"), ("PRAGMA application_id = 1", "another program's")],
)
async def test_a_database_that_is_not_ours_fails_alone(doctor, tmp_path, pragma, advice):
    with connect(played(tmp_path / "highcard.db")) as db:
        db.execute(pragma)
    code, lines = await doctor()
    assert (code, failed(lines)) == (1, ["database"])
    assert advice in lines["database"]


@pytest.mark.parametrize(
    ("path", "advice"),
    [
        ("notes", "restore a backup"),
        ("notes/highcard.db", "is not a folder"),
        (".", "Check DATABASE_PATH"),
    ],
    ids=["corrupt", "under a file", "a folder"],
)
async def test_a_bad_path_says_how_to_mend_it(doctor, tmp_path, path, advice):
    (tmp_path / "notes").write_text("not a database " * 100)
    code, lines = await doctor(DATABASE_PATH=path)
    assert code == 1 and advice in lines["database"]
    assert (tmp_path / "notes").read_text() == "not a database " * 100


def test_a_nearly_full_disk_fails(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 * 2**20))
    assert main(["doctor"]) == 1
    assert "FAIL  database: The disk has only 3 MiB free" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("age", "line"),
    [
        (None, "warn  backups: There is none"),
        (3 * 3600, "ok .* 3 hours old"),
        (5 * DAY, "warn .* 5 days old"),
    ],
)
async def test_it_gives_the_last_backups_age(doctor, database, host, wait, age, line):
    if age:
        wait(-age)
        back_up(host)
    code, lines = await doctor()
    assert code == 0 and re.match(line, lines["backups"])


async def test_damage_that_the_quick_check_misses_fails(doctor, database):
    with connect(database) as db:
        db.executescript(
            "PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = replace(sql, 'user_id', 'at')"
            " WHERE name = 'entries_by_user'"
        )
    assert files.inspect(database)
    code, lines = await doctor()
    assert code == 1 and "is corrupt" in lines["database"]


@pytest.mark.parametrize(
    ("portal", "setting"),
    [
        ({"interactions_endpoint_url": "https://example.invalid/"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Requires OAuth2 Code Grant"),
    ],
)
async def test_a_portal_setting_that_stops_commands_fails(doctor, discord, portal, setting):
    discord.rest.portal = portal
    code, lines = await doctor()
    assert (code, failed(lines)) == (1, ["portal"]) and setting in lines["portal"]


async def test_another_applications_token_fails(doctor, database):
    sql(database, "UPDATE identity SET application_id = 5")
    code, lines = await doctor()
    assert (code, failed(lines)) == (1, ["application"])
    assert f"highcard move-to {APPLICATION_ID}" in lines["application"]


async def test_it_names_the_tables_that_are_not_served(doctor, database):
    sql(database, "UPDATE tables SET guild_id = 1 << 22 WHERE id = 2")
    code, lines = await doctor(SHARD_COUNT="2", SHARD_IDS="1")
    assert code == 0 and ": 1, 3. " in lines["shards"] and "highcard drop-unserved" in lines["shards"]
