"""Starts that must be refused with one plain line, and starts that must not be."""

import errno
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bot.cli import MISCONFIGURED
from bot.store import files
from standin.faults import Fault
from standin.process import until
from standin.world import APPLICATION_ID


def execute(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def not_a_database(path):
    path.write_text("Dear diary, " * 1000)


def torn(path):
    files.migrate(path)
    with path.open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)


def cut_off(path):
    files.migrate(path)
    path.write_bytes(path.read_bytes()[:20_000])


def garbled_schema(path):
    files.migrate(path)
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE npcs", b"CREATE \xff\xfe\xfd\xfc\xfb npcs"))


def foreign(path):
    execute(path, "CREATE TABLE recipes (name)")


def newer(path):
    files.migrate(path)
    execute(path, f"PRAGMA user_version = {len(files.migrations()) + 1}")


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (not_a_database, "is corrupt"),
        (torn, "is corrupt"),
        (cut_off, "is corrupt"),
        (garbled_schema, "is corrupt"),
        (foreign, "another program's database"),
        (newer, "from a newer highcard"),
    ],
)
async def test_a_bad_database_is_refused_and_left_alone(rig, make, why):
    make(rig.path)
    before = rig.path.read_bytes()
    code, line = await rig.refused()
    assert code == MISCONFIGURED and why in line
    assert rig.path.read_bytes() == before
    assert not rig.discord.rest.counts, "it logged in, and logins are rationed"


async def test_a_second_copy_is_refused_by_any_name(rig):
    await rig.start()
    (rig.folder / "alias.db").symlink_to(rig.path)
    code, line = await rig.refused(DATABASE_PATH="alias.db")
    assert code == MISCONFIGURED and "Another copy" in line
    await rig.check()


async def test_a_start_on_a_full_disk_is_worth_trying_again(rig, disk):
    disk.fail(errno.ENOSPC)
    code, line = await rig.refused(**disk.settings)
    assert code != MISCONFIGURED and "disk is full" in line
    await rig.start()
    await rig.check()


async def test_a_kill_in_the_first_start_after_a_restore(rig, disk):
    files.migrate(rig.folder / "old.db")
    files.back_up(rig.folder / "old.db", rig.path)
    disk.stall()
    first = await rig.discord.launch("bot", "serve", folder=rig.folder, settings=disk.settings)
    await until(lambda: "disk stalled" in first.log)
    await first.kill()
    await rig.start()
    await rig.check()


@pytest.mark.parametrize(("token", "why"), [("", "is not set"), ("an.old.token", "Discord rejected")])
async def test_a_missing_or_rejected_token(rig, token, why):
    code, line = await rig.refused(DISCORD_TOKEN=token)
    assert code == MISCONFIGURED and why in line and "DISCORD_TOKEN" in line
    assert "an.old.token" not in line


@pytest.mark.parametrize(("close_code", "why"), [(4004, "DISCORD_TOKEN"), (4011, "SHARD_COUNT")])
async def test_a_login_that_the_gateway_refuses(rig, close_code, why):
    rig.discord.gateway.refuse_with = close_code
    code, line = await rig.refused()
    assert code == MISCONFIGURED and why in line


async def test_a_start_while_discord_is_down_is_worth_trying_again(rig):
    rig.discord.inject(Fault("GET ", 503, text="<html>\nDown\n</html>"))
    code, line = await rig.refused()
    assert code != MISCONFIGURED and "could not be reached" in line


async def test_the_invite_link_asks_for_exactly_what_is_needed(rig):
    bot = await rig.start()
    await until(lambda: bot.logged("invite the bot"))
    (link,) = (urlsplit(word) for word in bot.log.split() if word.startswith("https://"))
    query = parse_qs(link.query)
    assert (link.netloc, link.path) == ("discord.com", "/oauth2/authorize")
    assert query["client_id"] == [str(APPLICATION_ID)] and query["scope"] == ["bot applications.commands"]
    assert {name for name, asked in discord.Permissions(int(query["permissions"][0])) if asked} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "create_public_threads",
        "embed_links",
        "attach_files",
        "read_message_history",
        "pin_messages",
    }
