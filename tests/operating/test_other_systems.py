"""What can be tried of Windows and macOS on any machine."""

import ssl
import subprocess
import sys

import aiohttp
import pytest

from bot.serve import why_offline
from standin.process import until
from standin.stand_in import StandIn
from standin.world import User
from tests.operating.program import environment

LIKE_WINDOWS = """
import asyncio, os, runpy, signal, sys

def lacking(*_):
    raise NotImplementedError

asyncio.SelectorEventLoop.add_signal_handler = lacking
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
for name in ("fork", "getuid", "geteuid", "chown", "sysconf"):
    delattr(os, name)
del signal.SIGHUP, signal.SIGKILL, signal.SIGUSR1
runpy.run_module("bot", run_name="__main__")
"""


async def test_it_plays_and_stops_cleanly_without_what_windows_lacks(tmp_path):
    (tmp_path / "like_windows.py").write_text(LIKE_WINDOWS)
    async with StandIn(deadline=60) as discord:
        (table,) = discord.world.add_guild()
        bot = await discord.start("like_windows", "serve", folder=tmp_path)
        assert "cards left" in (await discord.slash(User(1, "Ann"), table, "check").answered()).text
        await until(lambda: bot.logged("/check"))
        assert await bot.stop() == 0 and bot.logged("stopping") and "Traceback" not in bot.log


def test_no_file_is_read_in_the_systems_own_encoding(tmp_path):
    (tmp_path / ".env").write_text("LOG_LEVEL=INFO", "utf-8")
    code = "import bot.cli, bot.settings, bot.store.files as f; bot.settings.load_settings(); f.migrations()"
    command = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning", "-c", code]
    subprocess.run(command, cwd=tmp_path, env=environment(), check=True)


@pytest.mark.parametrize(
    ("platform", "remedy"), [("darwin", "Install Certificates.command"), ("linux", "ca-certificates")]
)
def test_missing_certificates_are_not_blamed_on_dns(monkeypatch, platform, remedy):
    monkeypatch.setattr(sys, "platform", platform)
    advice = why_offline(aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError()))
    assert remedy in advice and "DNS" not in advice
