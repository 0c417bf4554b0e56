import shutil
from types import SimpleNamespace

import pytest

from bot.cli import main
from standin.faults import Fault
from standin.server import TOKEN, StandIn
from standin.world import APPLICATION_ID, User
from tests.operating.program import connect, played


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
        assert all(line.startswith(("ok  ", "FAIL")) for line in lines), process.log
        return code, {line.split()[1].rstrip(":"): line for line in lines}

    return doctor


def failed(lines):
    return [subject for subject, line in lines.items() if line.startswith("FAIL")]


async def test_a_new_install_passes_with_an_invite_link_and_no_trace(doctor, discord, tmp_path):
    code, lines = await doctor()
    assert (code, list(lines), failed(lines)) == (0, ["settings", "database", "token"], [])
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
    ("sql", "advice"),
    [("PRAGMA user_version = 999", "upgrade highcard"), ("PRAGMA application_id = 1", "another program's")],
)
async def test_a_database_that_is_not_ours_fails_alone(doctor, tmp_path, sql, advice):
    with connect(played(tmp_path / "highcard.db")) as db:
        db.execute(sql)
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
