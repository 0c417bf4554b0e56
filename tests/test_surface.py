"""The public names, and the docs that list them. To accept a change: python -m scripts.describe_commands"""

import re
from pathlib import Path

import pytest

from bot.client import EXTENSIONS
from bot.rules.house import AS_WRITTEN
from bot.ui.help_topics import TOPICS
from bot.ui.taps import every_tap
from scripts.describe_commands import REFERENCE, ROOT, SURFACE, load_commands, reference, surface

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


async def test_the_reference_and_the_snapshot_match_the_command_tree():
    commands = await load_commands()
    assert surface(commands) == SURFACE.read_text("utf-8")
    assert reference(commands) == REFERENCE.read_text("utf-8")


async def test_every_cog_is_loaded_and_every_tap_has_a_handler(game):
    assert {f"cogs.{path.stem}" for path in (ROOT / "cogs").glob("[a-z]*.py")} == set(EXTENSIONS)
    assert set(game.bot.relay.taps) == set(every_tap())


async def test_examples_in_the_docs_and_the_help_are_real_commands():
    options = {
        command.qualified_name: {p.display_name for p in command.parameters}
        for command in await load_commands()
    }
    groups = {name.split()[0] for name in options}
    texts = [page.read_text("utf-8") for page in PAGES] + [write(AS_WRITTEN) for _, write in TOPICS.values()]
    examples = [found for text in texts for found in re.findall(r"`/([a-z][a-z-]*(?: [^`]*)?)`", text)]
    assert len(examples) > 100
    for example in set(examples) - groups:
        names = [name for name in options if f"{example} ".startswith(f"{name} ")]
        assert names, example
        assert set(re.findall(r"(?<= )([a-z0-9-]+):(?! )", example)) <= options[names[0]], example


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)$", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for path, heading in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8")):
        target = Path(page.parent, path) if path else page
        assert target.exists(), path
        assert not heading or heading in anchors_of(target), f"{path}#{heading}"
