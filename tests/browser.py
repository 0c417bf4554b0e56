"""Real Chromium, kept off the network, and a driver for the practice table.

async with practice_table() as address, open_table(address, width=390) as table:
    await table.sit("Player 1")
    await table.tap("Deal me in")
    await table.tap("Attack with", "Bandit 1")
    await table.send("/check dc:15")
    print(await table.newest())
    await table.screenshot("check.png")
"""

import asyncio
import os
import re
import shutil
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright, expect

from bot.relay.double_taps import REACTION_SECONDS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


@asynccontextmanager
async def practice_table(folder=None):
    """`highcard practice` as a process of its own. Yields its address."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "practice", "--no-browser"),
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parent.parent)},
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
    finally:
        process.terminate()
        assert await process.wait() == 0


@asynccontextmanager
async def open_page(url, width=1100, height=800, scale=1):
    """Fails if a script on the page does."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        try:
            page = await browser.new_page(
                viewport={"width": width, "height": height}, device_scale_factor=scale
            )
            page.set_default_timeout(PATIENCE)
            errors = []
            page.on("pageerror", lambda error: errors.append(error.stack))
            await page.goto(url)
            await Driver(page).settle()
            yield page
            assert not errors, errors
        finally:
            await browser.close()


@asynccontextmanager
async def open_table(url, width=1100, height=800, scale=1):
    async with open_page(url, width, height, scale) as page:
        yield Driver(page)


class Driver:
    """Each step returns once the page has drawn the bot's first answer. `page` is Playwright's."""

    def __init__(self, page):
        self.page = page
        self.box = page.get_by_label("Command", exact=True)
        self.messages = page.locator("#messages > article")
        self.pins = page.locator("#pinned")
        self.form = page.locator("dialog.form")
        self.slip = page.locator("#slip")
        self._tapped_at = 0

    async def settle(self):
        await self.page.locator("body[aria-busy=false]").wait_for()

    async def sit(self, seat):
        await self.page.get_by_label("Seat", exact=True).select_option(label=seat)
        await self.settle()

    async def go(self, channel):
        await self.page.get_by_role("navigation").get_by_role("button", name=channel, exact=True).last.click()
        await self.settle()

    async def send(self, line, file=None):
        """Returns the page's own complaint about the line, or else an empty text."""
        if file:
            await self.page.locator("#file").set_input_files(file)
        await self.box.fill(line)
        await self.box.press("Enter")
        await self.settle()
        return await self.slip.text_content()

    async def tap(self, label, *picks):
        """The newest button with this label, or menu whose prompt starts with it, and each pick's start."""
        if not picks:  # or the bot would take it for the second half of a double tap
            await asyncio.sleep(self._tapped_at + REACTION_SECONDS - time.monotonic())
        scope = self.form if await self.form.count() else self.page
        menus = scope.locator(".menu").and_(scope.get_by_title(_starting(label)))
        await (menus if picks else scope.get_by_role("button", name=label, exact=True)).last.click()
        await self._pick(picks)
        await self.settle()
        self._tapped_at = time.monotonic()

    async def _pick(self, picks):
        choices = self.page.locator("dialog.list[open]")
        for pick in picks:
            await choices.get_by_role("option", name=_starting(pick)).first.click()
        if picks and await choices.count():
            await choices.get_by_role("button", name="Done").click()

    async def submit(self, answers):
        """Fills in the open form by its labels: a text for a box, a list for a menu."""
        for label, answer in answers.items():
            if isinstance(answer, str):
                await self.form.get_by_label(label, exact=True).fill(answer)
            else:
                await self.form.get_by_label(label, exact=True).click()
                await self._pick(answer)
        await self.tap("Submit")

    async def newest(self, count=1):
        """The words of the last messages. Cards are pictures, so they are left out."""
        return "\n\n".join((await self.messages.all_inner_texts())[-count:])

    async def screenshot(self, path, **options):
        await self.page.evaluate("Promise.allSettled([...document.images].map(one => one.decode()))")
        await self.page.screenshot(path=path, **options)


def _starting(text):
    return re.compile("^" + re.escape(text).replace("/", r"\/"))
