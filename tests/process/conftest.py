import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.rules.cards import DECK
from bot.ui.card_style import emoji_name
from standin.stand_in import StandIn

pytest.register_assert_rewrite("tests.process.rig", "tests.process.audit")

from tests.process.rig import Disk, Rig  # noqa: E402


@pytest.fixture
async def rig(tmp_path, request):
    """After each test: the bot used no unknown route, and logged no error unless it was meant to."""
    if sys.platform != "linux":
        pytest.skip("the faults are made with Linux's own means")
    # So that a busy machine fails no test by chance, only the tests of Discord's deadline enforce it.
    async with StandIn(deadline=60) as discord:
        for card in DECK:
            discord.world.add_emoji(emoji_name(card))
        yield Rig(discord, tmp_path)
    logs = "\n".join(process.log for process in discord.processes)
    print(logs[-20_000:])
    assert not discord.rest.unknown
    if not request.node.get_closest_marker("logs_an_error"):
        assert " ERROR " not in logs and "Traceback" not in logs


@pytest.fixture(scope="session")
def disk_library(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("the faulty disk needs a C compiler")
    library = tmp_path_factory.mktemp("disk") / "disk.so"
    source = Path(__file__).with_name("disk.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
    return library


@pytest.fixture
def disk(rig, disk_library):
    return Disk(disk_library, rig.folder / "disk-switch")
