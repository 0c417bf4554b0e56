"""The real program, a stand-in for it to talk to, and short ways to look at both."""

import json
import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from standin.process import until
from standin.world import User

GM, ANN, BEN = User(11, "Gil", is_admin=True), User(12, "Ann"), User(13, "Ben")
CALLBACK = "POST /interactions/"


def cards_in(text):
    """The cards as drawn. Later lines may name the best of them again."""
    lines = (re.findall(r"\[(\w{2,3})\]", line) for line in text.splitlines())
    return next(filter(None, lines), [])


def control(message, tap):
    return next(item["custom_id"] for item in message.controls if item["custom_id"].startswith(f"hc:{tap}:"))


async def said(exchange):
    """Wait for words. On a busy machine a reply is deferred, and its placeholder goes only after them."""
    await exchange.answered()
    await until(lambda: exchange.text.strip() and all(message.text != "…" for message in exchange.shown))
    return exchange


def refusal(exchange):
    (message,) = exchange.shown
    assert message.private and not message.embeds, message.text
    return message.text


class Disk:
    """The switch of disk.c."""

    def __init__(self, library, switch):
        # LD_PRELOAD would split a path at its spaces.
        folders = os.pathsep.join(filter(None, [str(library.parent), os.environ.get("LD_LIBRARY_PATH")]))
        self.settings = {"LD_PRELOAD": library.name, "LD_LIBRARY_PATH": folders, "FAULTY_DISK": str(switch)}
        self._switch = switch

    def fail(self, errno):
        # Renamed into place, so that the bot never reads half of it.
        draft = self._switch.with_suffix(".new")
        draft.write_text(str(errno))
        draft.replace(self._switch)

    def stall(self):
        self.fail(-1)

    def mend(self):
        self._switch.unlink()


class Rig:
    def __init__(self, discord, folder):
        self.discord, self.folder, self.path = discord, folder, folder / "highcard.db"
        self.tables = discord.world.add_guild(channels=100)
        self.table = self.tables[0]
        self.bot = None

    async def start(self, under=(), program="tests.process.brisk_bot", **settings):
        settings.setdefault("BACKUP_FOLDER", "off")  # or a backup could meet a fault that is meant for play
        self.bot = await self.discord.start(
            program, "serve", folder=self.folder, settings=settings, under=under
        )
        await until(lambda: self.bot.logged("card emoji") or not self.discord.world.emoji)
        return self.bot

    async def refused(self, **settings):
        """The exit code and the one line of a start that must fail."""
        process = await self.discord.launch("bot", "serve", folder=self.folder, settings=settings)
        code = await process.exited()
        lines = [line for line in process.log.splitlines() if " INFO " not in line]
        assert code > 0 and len(lines) == 1, process.log
        return code, lines[0]

    def send(self, who, command, /, at=None, **options):
        return self.discord.slash(who, at or self.table, command, **options)

    async def run(self, who, command, /, at=None, **options):
        return await said(self.send(who, command, at, **options))

    async def check(self, who=ANN, at=None):
        """A check that must work."""
        exchange = await self.run(who, "check", at)
        assert " left · shuffle " in exchange.text and self.drawn_by(exchange), exchange.text
        return exchange

    async def stalled_check(self, disk, who=ANN, at=None):
        """A check that is played, and whose sync then stalls. Whatever is sent next waits behind it."""
        # Earlier checks' links are saved in their own time, and their commit must not be the one to stall.
        await until(lambda: not self.sql("SELECT 1 FROM entries WHERE message_id IS NULL"))
        disk.stall()
        exchange = self.send(who, "check", at)
        await until(lambda: "disk stalled" in self.bot.log)
        return exchange

    async def fight(self, table=None):
        """Ann and Ben in a fight that has been dealt. Gives the message with the turn's controls."""
        table = table or self.table
        await self.run(GM, "initiative start", table)
        thread = self.discord.world.threads_of(table)[-1]
        for who in (ANN, BEN):
            await self.run(who, "initiative join", thread)
        return (await self.run(GM, "initiative deal", thread)).shown[-1]

    def sql(self, query, *values):
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(query, values).fetchall()

    def drawn_by(self, exchange):
        """The cards that the log holds for an interaction, or None if it has no entry."""
        rows = self.sql("SELECT hands FROM entries WHERE interaction_id = ?", exchange.id)
        return [code for _, hand in json.loads(rows[0][0]) for code in hand.split()] if rows else None

    def game_state(self):
        """All but the links to messages, which are saved in their own time."""
        queries = ("id, summary, hands FROM entries", "* FROM shuffles", "* FROM prompts", "* FROM undos")
        return [self.sql(f"SELECT {query}") for query in (*queries, "id, step, state FROM fights")]

    @contextmanager
    def locked(self):
        """Another program holds the write lock."""
        with closing(sqlite3.connect(self.path, isolation_level=None, timeout=30)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def wreckage(self):
        """A copy of a dead bot's files. Opening its own would do the recovery that is its job."""
        with tempfile.TemporaryDirectory() as folder:
            for file in self.folder.glob("highcard.db*"):
                shutil.copy(file, folder)
            yield Path(folder, self.path.name)
