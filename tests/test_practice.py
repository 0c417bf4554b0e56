"""The practice table, as a real process in a real browser."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.practice_typing import read_command
from bot.rules.errors import Invalid
from tests.browser import CHROMIUM, open_page

PATIENCE = 60_000


@pytest.mark.skipif(CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH")
async def test_a_player_types_check_and_sees_card_art(tmp_path):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "practice", "--no-browser"),
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parent.parent)},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        url = re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
        async with open_page(url) as page:
            box, messages = page.locator("#channel-composer-input"), page.locator("#channel-message-list > *")
            async with page.expect_response(lambda response: response.request.method == "POST"):
                await page.locator("#viewer-picker").select_option(label="Player 1")
            await page.wait_for_timeout(1000)  # changing seats clears the box, a moment after the answer

            await box.press_sequentially("/check")
            await page.get_by_role("option", name=re.compile("Draw a poker hand")).click()
            await page.get_by_role("button", name="Send").click()
            picked = messages.filter(has_text="Player 1 · check")
            await expect(picked).to_contain_text(
                re.compile("(Success|Failure).*cards left", re.S), timeout=PATIENCE
            )
            await expect(picked.locator("img[alt*='card_']").first).to_have_js_property(
                "naturalWidth", 128, timeout=PATIENCE
            )

            await box.press_sequentially("/check dc:15 label:Typed whole")
            await box.press("Enter")
            await expect(messages.filter(has_text="Player 1 · Typed whole")).to_contain_text(
                "cards left", timeout=PATIENCE
            )
    finally:
        process.terminate()
        assert await process.wait() == 0
    assert not list(tmp_path.iterdir())


async def test_reading_a_command_typed_whole(game):
    def read(line):
        return read_command(line, game.bot.tree, [game.ann])

    assert read("/deck show") == ("deck show", {})
    assert read("/Attack  weapon:2d6+1 19-20/x2 AC: two pair bonus:+3 burst:True") == (
        "attack",
        {"weapon": "2d6+1 19-20/x2", "ac": "two pair", "bonus": 3, "burst": True},
    )
    assert read("/table gm add:@ann") == ("table gm", {"add": game.ann})
    for line, cause in [("/check 15", "takes: dc"), ("/chek", "not a command"), ("/check bonus:x", "bonus")]:
        with pytest.raises(Invalid, match=cause):
            read(line)
