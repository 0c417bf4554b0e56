"""The practice table, as a real process in a real browser."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, open_page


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
            await page.locator("#viewer-picker").select_option(label="Player 1")
            await expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=30_000)
            await page.locator("#channel-composer-input").press_sequentially("/check")
            await page.get_by_role("option", name=re.compile("Draw a poker hand")).click()
            await page.get_by_role("button", name="Send").click()
            result = page.locator("#channel-message-list > *", has_text="Player 1 · check")
            await expect(result).to_contain_text(
                re.compile(r"(Success|Failure).*cards left", re.S), timeout=30_000
            )
            await expect(result.locator("img[alt*='card_']").first).to_have_js_property(
                "naturalWidth", 128, timeout=30_000
            )
    finally:
        process.terminate()
        assert await process.wait() == 0
    assert not list(tmp_path.iterdir())
